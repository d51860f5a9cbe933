"""Gets the user's decision on an open card: from --yes where that may give it, and otherwise by asking."""

import re
from typing import Any, NamedTuple

from greenlight.api.views.cards import CardView, QuestionsView, QuoteView
from greenlight.cli import console
from greenlight.cli.cards import amounts
from greenlight.cli.console import say
from greenlight.creation.questions import Answer, Question

YES = ("y", "yes", "是", "好", "批准")
NO = ("n", "no", "否", "不", "拒绝")


class Decision(NamedTuple):
    action: str
    body: dict[str, Any] | None = None


def decide(card: CardView, *, yes: bool) -> Decision:
    """Raises EOFError when it takes a person and there is none."""
    if isinstance(card, QuestionsView):
        answers = {
            each.key: _answer(each, yes=yes).model_dump() for each in card.questions if each.key not in card.answers
        }
        return Decision("answer", {"answers": answers})
    if isinstance(card, QuoteView):
        if card.void:
            console.note(card.void.say(console.language))
            return Decision("requote", {})
        total = amounts(card.total)
        return _confirm(say(f"Spend {total}? [y/n] ", f"确认花费 {total}？[y/n] "), takes_changes=False)
    if yes and card.only_adds:
        console.note(say("Approved by --yes.", "已按 --yes 批准。"))
        return Decision("approve")
    return _confirm(say("Approve? [y/n, or say what to change] ", "是否批准？[y/n，或直接写下要改什么] "))


def _confirm(prompt: str, *, takes_changes: bool = True) -> Decision:
    while True:
        typed = _ask(prompt)
        if typed.casefold() in YES:
            return Decision("approve")
        if typed.casefold() in NO:
            return Decision("decline", {})
        if typed and takes_changes:
            return Decision("decline", {"changes": typed})


def _answer(question: Question, *, yes: bool) -> Answer:
    if yes and not question.fact:
        return Answer(delegated=True)
    # Letters, since a number could be a price.
    labels = {chr(ord("a") + at): option.label for at, option in enumerate(question.options)}
    hints = [say("a letter, or your own words", "选项字母，或直接输入")] if labels else []
    hints += [] if question.fact else [say("Enter: you decide", "回车：由你决定")]
    while True:
        typed = _ask(f"{question.text} ({'; '.join(hints)}) " if hints else f"{question.text} ")
        picks = re.split(r"[\s,，]+", typed.lower())
        if all(pick in labels for pick in picks) and (len(picks) == 1 or question.type == "multiple"):
            return Answer(choices=[labels[pick] for pick in picks])
        if typed or not question.fact:
            return Answer(text=typed, delegated=not typed)


def _ask(prompt: str) -> str:
    if not console.can_ask():
        raise EOFError
    return console.ask(prompt)


def wants_retry() -> bool:
    try:
        return _confirm(say("Retry? [y/n] ", "重试？[y/n] "), takes_changes=False).action == "approve"
    except EOFError:
        return False
