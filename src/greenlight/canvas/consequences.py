"""What a batch brings with it: subjects follow prompts, speech follows dialogue, and recipes follow their facts."""

import re
from collections.abc import Iterator

from sqlalchemy import Text, cast, or_, select

from greenlight.canvas import graph
from greenlight.canvas.nodes import Node
from greenlight.canvas.operations import Fields
from greenlight.canvas.recipes import FACTS, Input
from greenlight.core.matching import on_its_own, plain
from greenlight.core.transaction import Db


def of(db: Db, canvas_id: str, before: dict[Node, Fields]) -> Iterator[tuple[Node, Fields]]:
    """`before` has, for each node that was written, what those fields had been."""
    yield from _recast(db, canvas_id, before)
    for node, old in before.items():
        yield from _relinked(db, node, old)
        yield from _redubbed(db, node, before)


def _relinked(db: Db, node: Node, old: Fields) -> Iterator[tuple[Node, Fields]]:
    if old.inputs is None or old.recipe:
        return
    had = {str(each.role): db.require(Node, each.node_id).text for each in old.inputs if each.role in FACTS}
    if (recipe := node.recipe.relinked(had, node.facts)) != node.recipe:
        yield node, Fields(recipe=recipe)


def _redubbed(db: Db, node: Node, before: dict[Node, Fields]) -> Iterator[tuple[Node, Fields]]:
    was = before[node].shot
    if not was or node.shot.dialogue in ("", was.dialogue) or not node.group_id:
        return
    for speech in _saying(db, node, was.dialogue):
        is_rewritten = speech in before and before[speech].recipe
        if not is_rewritten:
            yield speech, Fields(recipe=speech.recipe.model_copy(update={"prompt": node.shot.dialogue}))


def _saying(db: Db, node: Node, dialogue: str) -> list[Node]:
    """The speech of its shot that says these words. Where none were written, its only speech was its dialogue."""
    sounds = db.all(select(Node).where(Node.group_id == node.group_id, Node.kind == "audio", ~Node.deleted))
    speech = [each for each in sounds if each.shot.number == node.shot.number]
    if not dialogue and len(speech) == 1:
        return [each for each in speech if each.recipe.prompt and not each.recipe.marks]
    return [each for each in speech if each.recipe.prompt == dialogue]


def _recast(db: Db, canvas_id: str, before: dict[Node, Fields]) -> Iterator[tuple[Node, Fields]]:
    """Only a name that has come or gone changes anything, so a link that someone made or removed stays so."""
    old_prompts = {node: old.recipe.prompt or "" for node, old in before.items() if old.recipe}
    renamed = {
        node.id for node, old in before.items() if node.kind == "subject" and old.title not in (None, node.title)
    }
    if not old_prompts and not renamed:
        return
    here = select(Node).where(Node.canvas_id == canvas_id, ~Node.deleted)
    subjects = [each for each in db.all(here.where(Node.kind == "subject")) if plain(each.title).strip()]
    if not subjects:
        return
    if new_names := [each.title.strip() for each in subjects if each.id in renamed]:
        naming = or_(*(cast(Node.recipe, Text).icontains(name, autoescape=True) for name in new_names))
        old_prompts = {node: node.recipe.prompt or "" for node in db.all(here.where(naming))} | old_prompts
    for node, old_prompt in old_prompts.items():
        named_before = set(_named(old_prompt, subjects)) - renamed
        inputs = _inputs_naming(db, node, named_before, _named(node.recipe.prompt or "", subjects))
        if inputs != node.inputs and node.kind != "audio":
            yield node, Fields(inputs=inputs)


def _inputs_naming(db: Db, node: Node, named_before: set[str], named_now: list[str]) -> list[Input]:
    dropped = named_before.difference(named_now)
    kept = [each for each in node.inputs if each.node_id not in dropped]
    known = named_before | {each.node_id for each in kept}
    gained = [each for each in named_now if each not in known]
    # A subject's own portrait names it too.
    made_from_it = graph.downstream_ids(db, [node.id]) if gained else set()
    return kept + [Input(node_id=each) for each in gained if each not in made_from_it]


def _named(prompt: str, subjects: list[Node]) -> list[str]:
    """Longer names are tried first: "Ann's mother" does not name Ann."""
    by_name = {"".join(plain(each.title).split()): each.id for each in subjects}
    names = sorted((plain(each.title) for each in subjects), key=len, reverse=True)
    found = re.findall("|".join(map(on_its_own, names)), plain(prompt))
    return list(dict.fromkeys(by_name["".join(name.split())] for name in found))
