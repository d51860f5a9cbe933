"""Stands where the chat model would, with the same tools. It makes posters from labelled lines, and nothing else."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_args

from pydantic import ValidationError

from greenlight.agent.context import Context
from greenlight.agent.guided import hearing, reading
from greenlight.agent.guided.script import LABELS, LINES
from greenlight.canvas.recipes import ratios_in
from greenlight.core.errors import Problem
from greenlight.core.ids import new_id
from greenlight.core.wording import Words
from greenlight.creation.cards import Card, Proposal
from greenlight.creation.conversations import GIST_LENGTH
from greenlight.creation.messages import Call, Replied, Report, Said
from greenlight.creation.questions import MOST_QUESTIONS
from greenlight.media.posters import render
from greenlight.media.posters.layout import COMPOSITIONS, WORDS, Layout, Ratio

USUAL_COUNT = 2
MOST_PHOTO_OPTIONS = 11

Json = dict[str, Any]


@dataclass(frozen=True)
class GuidedPlanner:
    # Why a member has no chat model.
    because: Words | None = None

    async def reply(self, context: Context, on_text: Callable[[str], None]) -> tuple[Replied, None]:
        return _Step(context).decide(self.because), None


class _Step:
    def __init__(self, context: Context) -> None:
        self.context, self.heard, self.photos = context, hearing.hear(context), hearing.photos(context)
        self.values = self.heard.values
        self.cards = [] if self.heard.is_new_job else context.cards
        self.round = 1 + sum(isinstance(card.content, Proposal) and card.state == "approved" for card in self.cards)

    def line(self, key: str, **values: object) -> str:
        return LINES[key].say(self.heard.language).format(**values)

    def label(self, key: str) -> str:
        return LABELS[key].say(self.heard.language)

    def decide(self, because: Words | None) -> Replied:
        reported = [body.card_id for body in self.context.news if isinstance(body, Report)]
        decided = next((card for card in self.context.cards if reported[-1:] == [card.id]), None)
        said = any(isinstance(body, Said) for body in self.context.news)
        state = decided.state if decided else None
        # Answers may come with a message, which does not hold them up.
        if self.heard.is_useful or state == "answered" or (state == "changes_requested" and not said):
            questions = list(filter(None, [self.ask_photo(), *map(self.ask_words, WORDS), self.ask_ratio()]))
            if questions:
                return self.call("ask", {"questions": questions[:MOST_QUESTIONS], "step": f"details-{self.round}"})
            return self.call("propose", self.proposal())
        if said:
            waiting = any(card.state == "open" for card in self.cards)
            why = because.say(self.heard.language) if because else self.line("not_connected")
            return Replied(text=self.line("use_the_card" if waiting else "needs_a_model", why=why))
        if reported:
            return Replied(text=self.outcome(decided))
        calls = [call for body in self.context.history if isinstance(body, Replied) for call in body.calls]
        reason = next((call.problem.say(self.heard.language) for call in reversed(calls) if call.problem), "")
        return Replied(text=self.line("cannot", reason=reason))

    def outcome(self, card: Card | None) -> str:
        jobs = self.context.outcomes.get(card.id) if card else None
        if not jobs:
            return self.line("declined")
        failures = [f"- {title}: {problem.say(self.heard.language)}" for title, problem in jobs if problem]
        made = len(jobs) - len(failures)
        return "\n".join([self.line("partly_made" if failures else "made", made=made, ordered=len(jobs)), *failures])

    def call(self, tool: str, arguments: Json) -> Replied:
        calls: Json = {"task": {"action": "start"}} if self.heard.is_new_job else {}
        if noted := self.heard.noted:
            fields = [
                {"key": key, "label": self.label(key), "value": value, "quote": value or self.heard.quote}
                for key, value in noted.items()
            ]
            calls["note"] = {"fields": fields}
        served = [card.step for card in self.cards if card.step and (card.state != "superseded" or card.answers)]
        keys = dict.fromkeys([*served, arguments["step"], f"propose-{self.round}", f"make-{self.round}"])
        steps = [{"key": key, "title": self.line(f"step_{key.partition('-')[0]}")} for key in keys]
        calls |= {"plan": {"steps": steps, "reason": self.line("replanned") if self.cards else ""}, tool: arguments}
        remarks = [self.line("cut", name=name, most=GIST_LENGTH) for name in self.heard.cut]
        remarks += [self.line("unread", lines=" / ".join(self.heard.unread)[:300])] if self.heard.unread else []
        return Replied(
            text="\n\n".join(remarks),
            calls=[
                Call(id=f"call_{new_id()[:24]}", name=name, arguments=json.dumps(given, ensure_ascii=False))
                for name, given in calls.items()
            ],
        )

    def question(self, key: str, text: str, kind: str, options: list[Any], again: str = "") -> Json:
        return {"key": key, "label": self.label(key), "text": text, "type": kind, "options": options, "fact": True} | {
            "again": again or (self.line("unusable") if key in self.values else "")
        }

    def photo(self) -> str | None:
        """Empty where the user wants none."""
        named = self.values.get("photo")
        if (
            named
            and reading.means_none("photo", named)
            and ("photo" in self.heard.noted or not self.context.said.pictures)
        ):
            return ""
        # By its label on the card, or just the number or the name in that.
        fitting = [each for label, each in self.photos.items() if named in (label, *label.split(". ", 1))]
        return next(iter(fitting or (self.photos.values() if len(self.photos) == 1 else [])), None)

    def ask_photo(self) -> Json | None:
        if self.photo() is not None:
            return None
        options = [{"label": label, "picture": each} for label, each in self.photos.items()][-MOST_PHOTO_OPTIONS:]
        text = self.line("which_photo" if options else "no_photo_yet")
        return self.question("photo", text, "asset", [*options, {"label": self.line("no_photo")}])

    def ask_words(self, name: str) -> Json | None:
        """Asks for a headline or price that is missing, and again for any words that cannot be typeset."""
        options = [{"label": self.line("no_price")}] if name == "price" else []
        if name not in self.values:
            return self.question(name, self.line(name), "text", options) if name in ("headline", "price") else None
        words: Json = {"composition": next(iter(COMPOSITIONS)), "headline": "-", name: self.values[name]}
        try:
            render.check(Layout(**words))
        except ValidationError as error:
            reason = self.line("too_long", most=error.errors()[0].get("ctx", {}).get("max_length"))
        except Problem as problem:
            reason = problem.words.say(self.heard.language)
        else:
            return None
        return self.question(name, self.line("again", label=self.label(name).lower()), "text", options, reason)

    def ask_ratio(self) -> Json | None:
        if self.ratio():
            return None
        options = [{"label": ratio} for ratio in get_args(Ratio)]
        return self.question("ratio", self.line("ratio", ratio=self.values["ratio"][:40]), "single", options)

    def ratio(self) -> Ratio | None:
        found = ratios_in(self.values.get("ratio", "3:4"))
        return found[0] if len(found) == 1 else None

    def proposal(self) -> Json:
        count = reading.as_count(self.values.get("count", "")) or USUAL_COUNT
        words = {name: self.values[name] for name in WORDS if not reading.means_none(name, self.values.get(name, ""))}
        words["headline"] = self.values["headline"]
        nodes: list[Json] = []
        if (photo := self.photo()) and photo.startswith("a"):
            nodes.append({"id": f"photo-{self.round}", "attachment": photo, "purpose": self.line("photo_purpose")})
            photo = nodes[0]["id"]
        for letter, composition in zip("ABCDEFGHIJKL"[:count], COMPOSITIONS, strict=False):
            poster = {
                "id": f"poster-{letter}-{self.round}",
                "kind": "image",
                "title": self.line("poster", name=letter + (str(self.round) if self.round > 1 else "")),
                "purpose": COMPOSITIONS[composition].say(self.heard.language),
                "recipe": {"layout": {"composition": composition, **words}, "ratio": self.ratio()},
                "inputs": [{"id": photo, "role": "product"}] if photo else [],
                "generate": True,
            }
            nodes.append(poster)
        made = min(count, len(COMPOSITIONS))
        return {
            "title": self.line("one_poster" if made == 1 else "posters", count=made, headline=words["headline"]),
            "content": self.line("idea" if photo else "idea_without_photo"),
            "gaps": [self.line("fewer", asked=count, made=made)] if made < count else [],
            "nodes": nodes,
            "step": f"propose-{self.round}",
            "generate_step": f"make-{self.round}",
        }
