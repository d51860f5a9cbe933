"""Keeps the model from inventing: a fact must be in the user's words, and any other number that is not is marked."""

import re

from sqlalchemy import Text, cast, select

from greenlight.canvas.nodes import Node
from greenlight.canvas.operations import Fields
from greenlight.canvas.recipes import FACTS
from greenlight.core.errors import Problem
from greenlight.core.matching import NUMBER, numbers, occurs, plain
from greenlight.core.transaction import Db
from greenlight.creation import brief, prices, sources
from greenlight.creation.conversations import Task
from greenlight.creation.work import Effect

# Words to be drawn are quoted. The rest of a prompt has numbers such as 35 mm.
_LETTERING = re.compile(r"""["「『](.*?)["」』]|(?<!\w)'(.*?)'(?!\w)""", re.S)
# In a shot list, or outside a prompt's quotes, only a sum or a share is a claim.
_AMOUNT = re.compile(rf"[$¥€£]\s*(?:{NUMBER})|(?:{NUMBER})\s*[%折元]")


def check(db: Db, task: Task, effects: list[Effect]) -> None:
    facts = [each for each in effects if each.kind == "fact" and each.after.text]
    claimed = [(each, found) for each in effects if each.kind != "fact" and (found := _new_numbers(each))]
    if not facts and not claimed:
        return
    said = _said(db, task)
    for effect in facts:
        if not occurs(value := effect.after.text or "", said):
            if not occurs(prices.SIGN.sub("", value), said):
                raise Problem(
                    f"“{value}” is not in the user's words. Write a price, offer or date exactly as they did, "
                    "leave it out, or ask."
                )
            # The amount is theirs. The currency is the model's guess, unless they have used it somewhere.
            effect.unsourced = prices.unused_signs(value, said)
    known = numbers(said) if claimed else {}
    for effect, found in claimed:
        effect.unsourced = [written for value, written in found.items() if value not in known]
    # A poster may put its own sign on the amount of a fact.
    values = [each.after.text for each in facts]
    for effect, _ in claimed:
        if (recipe := effect.after.recipe) and recipe.layout and recipe.layout.price not in values:
            effect.unsourced += prices.unused_signs(recipe.layout.price, said)


def _new_numbers(effect: Effect) -> dict[str, str]:
    before = numbers(_copy(effect, effect.before))
    return {value: written for value, written in numbers(_copy(effect, effect.after)).items() if value not in before}


def _copy(effect: Effect, fields: Fields) -> str:
    """The words that an audience will read or hear."""
    written = plain(fields.text or (fields.recipe and fields.recipe.prompt) or "")
    parts = [*_AMOUNT.findall(written), fields.shot.dialogue if fields.shot else ""]
    if (recipe := fields.recipe) and (recipe.layout or effect.kind == "audio"):
        parts += recipe.wording
    elif recipe:
        parts += map("".join, _LETTERING.findall(plain(recipe.prompt or "")))
    return " | ".join(parts)


def _said(db: Db, task: Task) -> str:
    """What is on the canvas as a fact or on a poster has been typed or approved by the user."""
    here = select(Node).where(Node.canvas_id == task.canvas_id, ~Node.deleted)
    facts = db.all(here.with_only_columns(Node.text).where(Node.kind == "fact"))
    posters = db.all(here.with_only_columns(Node.recipe).where(cast(Node.recipe, Text).contains('"layout":{')))
    edited = [field.value for field in brief.current(db, task).values() if field.source.kind == "edit"]
    typed = [getattr(recipe.layout, name, "") for recipe in posters for name in FACTS]
    return " | ".join([*edited, *facts, *typed, *(text for _, _, text in sources.writings(db, task))])
