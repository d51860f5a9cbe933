"""What the model may write in the brief. It offers a quote; the program decides how certain that makes the value."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from greenlight.canvas.recipes import FACTS
from greenlight.core.errors import Problem
from greenlight.core.matching import occurs
from greenlight.core.transaction import Db
from greenlight.core.wording import Key, Line, Sentence
from greenlight.creation import brief, cards, sources
from greenlight.creation.brief import DELIVERABLE, BriefField, Certainty, Source
from greenlight.creation.cards import Proposal
from greenlight.creation.conversations import Task
from greenlight.creation.questions import Given, Question, Questions
from greenlight.media.posters.layout import Layout


class Note(BaseModel, extra="forbid", str_strip_whitespace=True):
    key: Key = Field(
        description="goal, count, ratio, duration, assets, price, offer, date, a question's key, or your own"
    )
    label: Line = ""
    value: Sentence = Field("", description="Empty, with a quote, removes it")
    quote: Sentence = Field(
        "", description="The exact words behind it, from a message, answer or file; none for your own idea"
    )
    fact: bool = Field(False, description="A price, claim or the like: the value must stand in the quote")
    delegated: bool = Field(False, description="The quote leaves this choice to you")


def note(db: Db, task: Task, wanted: Note) -> Certainty:
    old = brief.latest(db, task).get(wanted.key)
    card = cards.open_card(db, task.conversation_id)
    asked = card.content.questions if card and isinstance(card.content, Questions) else []
    question = next((each for each in asked if each.key == wanted.key), None)
    fact = wanted.fact or wanted.key in FACTS or bool(old and old.fact) or bool(question and question.fact)
    if (
        old
        and old.is_set
        and old.value == wanted.value
        and not question
        and (old.certainty != "suggested" or not wanted.quote)
    ):
        return old.certainty
    certainty, source = _weigh(db, task, wanted, old, fact)
    label = wanted.label or (question.label if question else "")
    brief.write(db, task, wanted.key, label, wanted.value, certainty, source, fact=fact)
    if card and question and source.kind == "message":
        given = Given(text=wanted.value, delegated=certainty == "delegated", message_id=source.message_id)
        card.answers = card.answers | {question.key: given}
        if all(each.key in card.answers for each in asked):
            card.state = "answered"
    elif card:
        new_goal = wanted.key == "goal" and bool(old and old.value) and source.kind == "message"
        if (
            card.content.contradicts(wanted.key, wanted.value)
            if isinstance(card.content, Proposal)
            else asked and new_goal
        ):
            card.state = "superseded"
    return certainty


def _weigh(db: Db, task: Task, wanted: Note, old: BriefField | None, fact: bool) -> tuple[Certainty, Source]:
    key = wanted.key
    if not wanted.quote:
        if old and wanted.value and not wanted.delegated and _trims(old, wanted.value):
            return "stated", old.source
        if fact or wanted.delegated:
            raise Problem(f"{key} needs a quote of the user's own words. If there are none, ask.")
        if old and old.certainty == "delegated":
            return "delegated", old.source
        if old and old.certainty != "suggested":
            raise Problem(f"{key} is the user's (“{old.value}”). Changing it needs a quote of their new words.")
        return "suggested", Source(kind="agent")
    fact_value = wanted.value if fact and not wanted.delegated else ""
    if fact_value and not occurs(fact_value, wanted.quote):
        raise Problem(f"{key} is a fact, so its value must stand in the quote, as the user wrote it.")
    if not (found := sources.find(db, task, wanted.quote, fact_value)):
        raise Problem(f"The quote for {key} is not in the user's messages or files. Copy one unbroken passage exactly.")
    source, written_at = found
    if old and old.certainty == "confirmed" and written_at <= old.created_at and not _trims(old, wanted.value):
        way = "Cut it down to a part of that, empty it, or leave it" if _trims(old, "") else "Leave it"
        raise Problem(f"The user has since confirmed {key} as “{old.value}”, and has no newer words on it. {way}.")
    if wanted.delegated:
        if fact or key in DELIVERABLE:
            raise Problem(f"{key} is a fact or the deliverable, which cannot be left to you. Ask.")
        if source.kind not in ("message", "card"):
            raise Problem("A file cannot leave a choice to you. Only the user's own message can.")
        return "delegated", source
    return "stated", source


def _trims(old: BriefField, value: str) -> bool:
    """An answer typed on a card may be cut down to the value in it, if any. The next proposal shows what was kept."""
    return old.is_typed_answer and (not value or occurs(value, old.value))


def trim_answers(db: Db, task: Task, layouts: Sequence[Layout]) -> None:
    """Where the proposed posters all take the same part of a typed answer as their fact, that part is its value."""
    for key, field in brief.current(db, task).items() if layouts else ():
        values = {getattr(layout, key).strip() for layout in layouts} - {""} if key in FACTS else set()
        if len(values) == 1 and not field.node_id and (value := values.pop()) != field.value and _trims(field, value):
            brief.write(db, task, key, field.label, value, "stated", field.source)


def check_unknown(db: Db, task: Task, questions: list[Question]) -> None:
    """Nothing that the user has given is asked again without a reason."""
    known = brief.current(db, task)
    for question in questions:
        field = known.get(question.key)
        if field and field.certainty != "suggested" and not question.again:
            said = field.value or "left to you"
            raise Problem(f"{question.key} is known ({said}). Drop the question, or say in `again` why it is back.")
        question.fact |= question.key in (*FACTS, *DELIVERABLE) or bool(field and field.fact)
