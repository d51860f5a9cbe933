"""What a batch brings with it: subjects follow prompts, speech follows dialogue, and recipes follow their facts."""

import re
from collections.abc import Iterator

from sqlalchemy import Text, cast, or_, select

from greenlight.canvas import graph
from greenlight.canvas.nodes import Node
from greenlight.canvas.operations import Fields
from greenlight.canvas.recipes import FACTS, Input
from greenlight.core.database import Db
from greenlight.core.matching import on_its_own, plain


def of(db: Db, canvas_id: str, before: dict[Node, Fields]) -> Iterator[tuple[Node, Fields]]:
    """`before` has, for each node that was written, what those fields had been."""
    yield from _recast(db, canvas_id, before)
    for node, old in before.items():
        if old.inputs is not None and not old.recipe:
            had = {str(each.role): db.require(Node, each.node_id).text for each in old.inputs if each.role in FACTS}
            if (recipe := node.recipe.relinked(had, node.facts)) != node.recipe:
                yield node, Fields(recipe=recipe)
        if old.shot and node.shot.dialogue not in ("", old.shot.dialogue) and node.group_id:
            for speech in _saying(db, node, old.shot.dialogue):
                if speech not in before or not before[speech].recipe:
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
    earlier = {node: old.recipe.prompt or "" for node, old in before.items() if old.recipe}
    renamed = {
        node.id for node, old in before.items() if node.kind == "subject" and old.title not in (None, node.title)
    }
    here = select(Node).where(Node.canvas_id == canvas_id, ~Node.deleted)
    subjects = db.all(here.where(Node.kind == "subject")) if earlier or renamed else []
    if not (subjects := [each for each in subjects if plain(each.title).strip()]):
        return
    if names := [each.title.strip() for each in subjects if each.id in renamed]:
        naming = or_(*(cast(Node.recipe, Text).icontains(name, autoescape=True) for name in names))
        earlier = {node: node.recipe.prompt or "" for node in db.all(here.where(naming))} | earlier
    for node, prompt in earlier.items():
        had, now = set(_named(prompt, subjects)) - renamed, _named(node.recipe.prompt or "", subjects)
        inputs = [each for each in node.inputs if each.node_id in now or each.node_id not in had]
        if new := [each for each in now if each not in had and all(each != one.node_id for one in inputs)]:
            # A subject's own portrait names it too.
            made_from_it = graph.downstream_ids(db, [node.id])
            inputs += [Input(node_id=each) for each in new if each not in made_from_it]
        if inputs != node.inputs and node.kind != "audio":
            yield node, Fields(inputs=inputs)


def _named(prompt: str, subjects: list[Node]) -> list[str]:
    """Longer names are tried first: "Ann's mother" does not name Ann."""
    by_name = {"".join(plain(each.title).split()): each.id for each in subjects}
    names = sorted((plain(each.title) for each in subjects), key=len, reverse=True)
    found = re.findall("|".join(map(on_its_own, names)), plain(prompt))
    return list(dict.fromkeys(by_name["".join(name.split())] for name in found))
