"""A character, product or place follows every prompt that names it."""

import re

from sqlalchemy import select

from greenlight.canvas import graph
from greenlight.canvas.nodes import Node
from greenlight.canvas.recipes import Input
from greenlight.core.database import Db
from greenlight.core.matching import on_its_own, plain


def subjects(db: Db, canvas_id: str) -> list[Node]:
    found = db.all(select(Node).where(Node.canvas_id == canvas_id, Node.kind == "subject", ~Node.deleted))
    return [node for node in found if node.title.strip()]


def recast(db: Db, node: Node, earlier_prompt: str, cast: list[Node]) -> list[Input]:
    """Only a name that has come or gone changes anything, so a link that someone made or removed stays so."""
    before, now = (_named(prompt, cast) for prompt in (earlier_prompt, node.recipe.prompt or ""))
    kept = [each for each in node.inputs if each.node_id in now or each.node_id not in before]
    new = [each for each in now if each not in before and all(each != one.node_id for one in kept)]
    # A subject's own portrait names it too.
    made_from_it = graph.downstream_ids(db, [node.id]) if new else set()
    return [*kept, *(Input(node_id=each) for each in new if each not in made_from_it)]


def _named(prompt: str, cast: list[Node]) -> list[str]:
    """Longer names are tried first: "Ann's mother" does not name Ann."""
    by_name = {"".join(plain(each.title).split()): each.id for each in cast}
    names = sorted((plain(each.title) for each in cast), key=len, reverse=True)
    found = re.findall("|".join(map(on_its_own, names)), plain(prompt))
    return list(dict.fromkeys(by_name["".join(name.split())] for name in found))
