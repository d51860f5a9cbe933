"""Stands where the chat model would, with the same tools. It makes posters from labelled lines, and nothing else."""

import json
from collections.abc import Callable
from itertools import takewhile
from typing import Any, get_args

from pydantic import ValidationError

from greenlight.agent.context import Context
from greenlight.agent.guided import reading
from greenlight.agent.guided.order import PosterOrder, gather
from greenlight.agent.guided.script import LABELS, LINES
from greenlight.core.errors import Problem
from greenlight.core.ids import new_id
from greenlight.creation.cards import Card
from greenlight.creation.messages import Call, Replied, Report, Said
from greenlight.media.posters import render
from greenlight.media.posters.layout import COMPOSITIONS, Layout, Ratio

USUAL_COUNT = 2
MOST_PHOTO_OPTIONS = 11

Json = dict[str, Any]


class GuidedPlanner:
    async def reply(self, context: Context, on_text: Callable[[str], None]) -> Replied:
        return _Step(context).decide()


class _Step:
    def __init__(self, context: Context) -> None:
        self.context, self.order = context, gather(context)

    def line(self, key: str, **values: object) -> str:
        return LINES[key].say(self.order.language).format(**values)

    def decide(self) -> Replied:
        history = [body for body in reversed(self.context.history) if isinstance(body, Said | Report | Replied)]
        news = takewhile(lambda body: not isinstance(body, Replied), history)
        # The user's words come before the results that arrive with them.
        last = next((body for body in news if isinstance(body, Said)), history[0])
        if isinstance(last, Replied):
            failure = next((call.result.removeprefix("Error: ") for call in last.calls if call.failed), "")
            return Replied(text=self.line("cannot", reason=failure))
        if isinstance(last, Report) and not (card := self.context.cards[last.card_id]).answers:
            return Replied(text=self.outcome(card))
        if not self.order.has_news:
            waiting = any(card.state == "open" for card in self.context.cards.values())
            return Replied(text=self.line("use_the_card" if waiting else "needs_a_model"))
        if questions := list(filter(None, [self.ask_photo(), *map(self.ask_words, LABELS), self.ask_ratio()])):
            return self.call("ask", {"questions": questions[:6], "step": self.key("details")})
        return self.call("propose", self.proposal())

    def outcome(self, card: Card) -> str:
        jobs = card.quote.jobs if card.quote else []
        if not jobs:
            return self.line("declined")
        failures = [f"- {job.item.title}: {job.problem.say(self.order.language)}" for job in jobs if job.problem]
        made = len(jobs) - len(failures)
        return "\n".join([self.line("partly_made" if failures else "made", made=made, ordered=len(jobs)), *failures])

    def key(self, name: str) -> str:
        return f"{name}-{self.order.approved + 1}"

    def call(self, tool: str, arguments: Json) -> Replied:
        served = [card.step for card in self.context.cards.values() if card.step and card.state != "superseded"]
        keys = dict.fromkeys([*served, arguments["step"], self.key("propose"), self.key("make")])
        steps = [{"key": key, "title": self.line(f"step_{key.partition('-')[0]}")} for key in keys]
        calls = {"plan": {"steps": steps}, tool: arguments}
        return Replied(
            text=self.line("unread", lines=" / ".join(self.order.unread)[:300]) if self.order.unread else "",
            calls=[
                Call(id=f"call_{new_id()[:24]}", name=name, arguments=json.dumps(given, ensure_ascii=False))
                for name, given in calls.items()
            ],
        )

    def ask_photo(self) -> Json | None:
        photos = self.order.photos
        if photos is not None and len(photos) <= 1:
            return None
        latest = list((photos or {}).items())[-MOST_PHOTO_OPTIONS:]
        options = [{"label": f"{at}. {name[:100]}", "picture": each} for at, (each, name) in enumerate(latest, 1)]
        text = self.line("which_photo" if photos else "no_photo_yet")
        return _question("photo", text, "asset", [*options, {"label": self.line("no_photo")}])

    def ask_words(self, name: str) -> Json | None:
        """Asks for a headline or price that is missing, and again for any words that cannot be typeset."""
        options = [{"label": self.line("no_price")}] if name == "price" else []
        if name not in self.order.values:
            return _question(name, self.line(name), "text", options) if name in ("headline", "price") else None
        words: Json = {"composition": next(iter(COMPOSITIONS)), "headline": "-", name: self.order.values[name]}
        try:
            render.check(Layout(**words), "3:4")
        except ValidationError as error:
            reason = self.line("too_long", most=error.errors()[0].get("ctx", {}).get("max_length"))
        except Problem as problem:
            reason = problem.words.say(self.order.language)
        else:
            return None
        text = self.line("again", label=LABELS[name].say(self.order.language), reason=reason)
        return _question(name, text, "text", options)

    def ask_ratio(self) -> Json | None:
        if _ratio(self.order) in get_args(Ratio):
            return None
        text = self.line("ratio", ratio=self.order.values["ratio"][:40])
        return _question("ratio", text, "single", [{"label": ratio} for ratio in get_args(Ratio)])

    def proposal(self) -> Json:
        order = self.order
        count = order.count or USUAL_COUNT
        words = {name: order.values[name] for name in LABELS if order.values.get(name)}
        nodes: list[Json] = []
        inputs = []
        for photo in order.photos or {}:
            if photo.startswith("a"):
                nodes.append({"id": f"photo-{photo}", "attachment": photo, "purpose": self.line("photo_purpose")})
            inputs.append({"id": nodes[0]["id"] if nodes else photo, "role": "product"})
        for letter, composition in zip("ABCDEFGHIJKL"[:count], COMPOSITIONS, strict=False):
            round_ = order.approved + 1
            nodes.append(
                {
                    "id": self.key(f"poster-{letter}"),
                    "kind": "image",
                    "title": self.line("poster", name=letter + (str(round_) if round_ > 1 else "")),
                    "purpose": COMPOSITIONS[composition].say(order.language),
                    "recipe": {"layout": {"composition": composition, **words}, "ratio": _ratio(order)},
                    "inputs": inputs,
                    "generate": True,
                }
            )
        made = min(count, len(COMPOSITIONS))
        content = [self.line("idea" if order.photos else "idea_without_photo")]
        content += [self.line("fewer", asked=count, made=made)] if made < count else []
        return {
            "title": self.line("one_poster" if made == 1 else "posters", count=made, headline=words["headline"]),
            "content": "\n\n".join(content),
            "nodes": nodes,
            "step": self.key("propose"),
            "generate_step": self.key("make"),
        }


def _ratio(order: PosterOrder) -> str:
    return reading.as_ratio(order.values.get("ratio", "3:4"))


def _question(key: str, text: str, kind: str, options: list[Any]) -> Json:
    return {"key": key, "text": text, "type": kind, "options": options, "fact": True}
