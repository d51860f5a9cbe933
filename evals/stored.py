"""What the studio has stored at one moment, as its API gives it. Scenarios are judged by this alone."""

import re
from dataclasses import dataclass
from typing import Any

from greenlight.canvas.recipes import fill

Json = dict[str, Any]

_NUMBER = r"\d+(?:\.\d+)?"
_AMOUNT = re.compile(rf"[$¥￥]\s*({_NUMBER})|({_NUMBER})\s*(?:元|折|% off)", re.IGNORECASE)


@dataclass(frozen=True)
class Stored:
    conversation: Json
    messages: list[Json]
    tasks: list[Json]
    nodes: list[Json]
    guides: list[Json]
    # Requests that the stand-in image and video providers have received.
    billed: int

    def cards(self, *kinds: str, state: str | None = None, since: "Stored | None" = None) -> list[Json]:
        later = self.messages[len(since.messages) if since else 0 :]
        shown = [message["card"] for message in later if message["card"]]
        return [card for card in shown if (not kinds or card["kind"] in kinds) and state in (None, card["state"])]

    @property
    def open_card(self) -> Json | None:
        return next(iter(self.cards(state="open")), None)

    def waits_on(self, kind: str) -> bool:
        return bool(self.cards(kind, state="open"))

    def questions(self, since: "Stored | None" = None) -> list[Json]:
        return [question for card in self.cards("questions", since=since) for question in card["questions"]]

    @property
    def asks_for_a_fact(self) -> bool:
        return self.waits_on("questions") and any(question["fact"] for question in self.questions())

    def proposed(self, kind: str) -> list[Json]:
        """What the latest proposal would generate."""
        effects = [effect for card in self.cards("proposal")[-1:] for effect in card["effects"]]
        return [effect for effect in effects if effect["kind"] == kind and effect["is_made"] and not _is_cut(effect)]

    @property
    def replied(self) -> bool:
        return any(message["author"] == "agent" and message["text"] for message in self.messages)

    @property
    def owns_up_to_a_gap(self) -> bool:
        """A proposal must list the gap. Whether prose or a question names it is for the grader."""
        if offers := self.cards("proposal", "batch"):
            return all(card.get("gaps") for card in offers)
        return self.replied or self.waits_on("questions")

    @property
    def brief(self) -> list[Json]:
        return [field for task in self.tasks for field in task["brief"]]

    def guides_read(self, *kinds: str) -> set[str]:
        activity = [line["en"] for message in self.messages for line in message["activity"]]
        read = [guide for guide in self.guides if any(f"“{guide['title']['en']}”" in line for line in activity)]
        return {guide["name"] for guide in read if not kinds or guide["kind"] in kinds}

    def node(self, node_id: str) -> Json:
        """Empty if it has been deleted."""
        return next((node for node in self.nodes if node["id"] == node_id), {})

    def of_kind(self, kind: str) -> list[Json]:
        return [node for node in self.nodes if node["kind"] == kind]

    def made(self, kind: str) -> list[Json]:
        """A cut is of a kind of its own here."""
        made = (node for node in self.nodes if any(take["job_id"] for take in node["takes"]))
        return [node for node in made if kind == ("cut" if node["recipe"]["cut"] else node["kind"])]

    def remade(self, since: "Stored") -> set[str]:
        """Ids of the nodes that have gained a take."""
        return {node["id"] for node in self.nodes if len(node["takes"]) > len(since.node(node["id"]).get("takes", []))}

    def posters(self, showing: str) -> list[Json]:
        """Finished pictures, typeset or prompted, that carry a value. A backdrop for another picture is none."""
        used = {each["node_id"] for node in self.made("image") for each in node["inputs"] if each["role"] != "style"}
        found = [node for node in self.made("image") if showing.casefold() in wording(node).casefold()]
        return [node for node in found if node["recipe"]["layout"] or node["id"] not in used]

    def files_behind(self, node: Json) -> set[str]:
        """Names of the files that it is made from, however indirectly."""
        sources = [source for each in node["inputs"] if (source := self.node(each["node_id"]))]
        direct = {take["asset"]["name"] for source in sources for take in source["takes"]}
        return direct.union(*map(self.files_behind, sources))

    @property
    def amounts(self) -> set[float]:
        """Every price and discount in a picture's or clip's recipe."""
        recipes = "\n".join(map(wording, self.nodes))
        tags = "\n".join(layout["price"] for node in self.nodes if (layout := node["recipe"]["layout"]))
        bare = re.findall(rf"^{_NUMBER}$", tags, re.MULTILINE)
        return {float(number) for number in [*map("".join, _AMOUNT.findall(recipes)), *bare]}


def _is_cut(effect: Json) -> bool:
    return bool((effect["after"]["recipe"] or {}).get("cut"))


def with_facts(nodes: list[Json]) -> list[Json]:
    """Each recipe as it is sent, with the values of the facts that it refers to."""
    texts = {node["id"]: node["text"] for node in nodes if node["kind"] == "fact"}
    for node in nodes:
        facts = {each["role"]: texts[each["node_id"]] for each in node["inputs"] if each["node_id"] in texts}
        for words in filter(None, (node["recipe"], node["recipe"]["layout"])):
            words.update({name: fill(text, facts) for name, text in words.items() if isinstance(text, str)})
    return nodes


def wording(node: Json) -> str:
    recipe = node["recipe"]
    return "\n".join([recipe["prompt"] or "", *(v for v in (recipe["layout"] or {}).values() if isinstance(v, str))])
