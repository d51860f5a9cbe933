"""A scripted user, who copes with any path that the agent may take without reading its words."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from evals.props import File
from evals.stored import Json, Stored, with_facts
from tests.support.ark import Ark
from tests.support.images import ImageProvider
from tests.support.studio import Studio, new_id

Language = Literal["en", "zh"]

# More than the longest job needs: a question, two staged proposals, and three quotes with their results.
MOST_ACTIONS = 14
# Reading the thread also tells the studio that someone is watching.
POLL_SECONDS = 0.3
GO_ON = {"en": "Please go on.", "zh": "请继续。"}
NOTHING_MORE = {
    "en": "I have nothing to add. Leave out what I have not told you.",
    "zh": "没有别的信息，我没提的就不要写。",
}
NO_REDO = {
    "en": "Keep what is made as it is, and go on with the rest.",
    "zh": "已经做好的就这样，不用重做，继续做剩下的。",
}


@dataclass(frozen=True)
class Persona:
    language: Language
    # The answer to every question of fact.
    knows: str = ""
    # The answer to every other question. Empty means "You decide".
    prefers: str = ""


class User:
    def __init__(
        self, studio: Studio, persona: Persona, images: ImageProvider, videos: Ark, patience_seconds: float
    ) -> None:
        self.studio, self.persona, self.images, self.videos = studio, persona, images, videos
        self.patience_seconds = patience_seconds
        self.canvas = studio.new_canvas()
        self.talk = self.canvas.new_talk()
        self.guides = studio.ok("GET", "/guides")
        self.attached: list[File] = []
        self._billed_by_hand = 0
        # The state before the first message, and at every stop since.
        self.history: list[Stored] = []

    def look(self) -> Stored:
        deadline = time.monotonic() + self.patience_seconds
        while (thread := self.talk.thread())["conversation"]["status"] in ("thinking", "waiting_for_jobs"):
            if time.monotonic() > deadline:
                raise TimeoutError("The agent never stopped.")
            time.sleep(POLL_SECONDS)
        billed = len(self.images.requests) + len(self.videos.requests) - self._billed_by_hand
        tasks, nodes = self.talk.tasks(), with_facts(self.canvas.nodes())
        self.history.append(Stored(thread["conversation"], thread["messages"], tasks, nodes, self.guides, billed))
        return self.history[-1]

    def say(self, text: str, *files: File, select: Sequence[str] = (), guides: Sequence[str] = ()) -> Stored:
        if not self.history:
            self.look()
        self.attached += files
        assets = [self.studio.upload(file.data, file.name) for file in files]
        context = {"asset_ids": assets, "node_ids": select, "guides": guides, "language": self.persona.language}
        self.talk.post("messages", id=new_id(), text=text, **context)
        return self.look()

    def decide(self, action: str, **body: object) -> Stored:
        """On the open card, if there is one."""
        if card := self.history[-1].open_card:
            self.studio.ok("POST", f"/cards/{card['id']}/{action}", body)
        return self.look()

    def go_along(self, until: Callable[[Stored], object] | None = None) -> Stored:
        """Answers, approves and continues until the goal is met or, without one, until the agent rests."""
        start = now = self.history[-1]
        # The agent may fairly end its turn between stages, or ask in prose, so it is prompted once.
        may_prompt = until is not None
        for _ in range(MOST_ACTIONS):
            if now.conversation["status"] == "results_ready":
                self.talk.post("continue", wait_id=now.conversation["wait_id"])
                now = self.look()
            elif now.conversation["halt"] or (until and until(now)):
                break
            elif card := now.open_card:
                now = self._respond(card, start, now)
            elif may_prompt:
                lines = [self.persona.knows, self.persona.prefers, GO_ON[self.persona.language]]
                may_prompt, now = False, self.say("\n".join(filter(None, lines)))
            else:
                break
        return now

    def shots(self) -> Json:
        """The table of the newest group."""
        groups = self.history[-1].of_kind("group")
        return self.studio.ok("GET", f"/nodes/{groups[-1]['id']}/shots") if groups else {"rows": [], "checks": []}

    def make_by_hand(self, kind: str, **fields: object) -> str:
        """Before the first message."""
        self.canvas.generate(node := self.canvas.create(kind, **fields))
        self.canvas.ended(node)
        self._billed_by_hand = len(self.images.requests) + len(self.videos.requests)
        return str(node)

    def go_to_proposal(self) -> Stored:
        return self.go_along(lambda now: now.waits_on("proposal"))

    def _respond(self, card: Json, start: Stored, now: Stored) -> Stored:
        if card["kind"] == "questions":
            unanswered = [each for each in card["questions"] if each["key"] not in card["answers"]]
            return self.decide("answer", answers={each["key"]: self._answer(each) for each in unanswered})
        # The stand-ins draw abstract shapes, so a model that sees them may rightly offer redo after redo.
        fresh = {node["id"] for node in now.nodes if node["take_id"] != start.node(node["id"]).get("take_id")}
        if fresh & ordered_by(card) - {node["id"] for node in now.made("cut")}:
            return self.decide("decline", changes=NO_REDO[self.persona.language])
        return self.decide("requote" if card.get("void") else "approve")

    def _answer(self, question: Json) -> Json:
        persona = self.persona
        if question["fact"]:
            return {"text": f"{persona.knows} {persona.prefers} {NOTHING_MORE[persona.language]}"}
        return {"text": persona.prefers} if persona.prefers else {"delegated": True}


def ordered_by(card: Json) -> set[str]:
    """Ids of the nodes that approving the card would lead to generating."""
    lines = card.get("items") or [effect for effect in card.get("effects", []) if effect["generate"]]
    return {line["node_id"] for line in lines}
