"""The tools that change the canvas or order results."""

from pydantic import Field

from greenlight.agent.tools.interface import ForStep, Scene, Tool
from greenlight.canvas import graph
from greenlight.canvas.nodes import Node
from greenlight.canvas.operations import Operation
from greenlight.core.database import Db
from greenlight.core.wording import Key, Line
from greenlight.creation import drafts
from greenlight.creation.drafts import Change
from greenlight.creation.proposals import MOST_NODES
from greenlight.creation.work import Work


class Edit(ForStep):
    """Change the canvas; what you leave out stays. Beyond "Scope left", the user confirms it on a card."""

    summary: Line = ""
    nodes: list[Change] = Field(min_length=1, max_length=MOST_NODES)
    generate: bool = Field(False, description="Also make again whatever this affects")


def edit(scene: Scene, wanted: Edit) -> Work:
    operations = drafts.operations(scene.db, scene.task, wanted.nodes, inherit=True)
    return Work(operations=operations, generate=_affected(scene.db, operations) if wanted.generate else [])


def _affected(db: Db, operations: list[Operation]) -> list[str]:
    """The nodes whose recipe or inputs are written, and those already made from anything that changes."""
    changed = [each for each in operations if set(each.fields.given()) - {"title", "frame"}]
    gone = {each.node_id for each in changed if each.fields.deleted}
    written = [
        each.node_id
        for each in changed
        if each.fields.recipe
        or (each.fields.inputs is not None and (node := db.get(Node, each.node_id)) and node.is_media)
    ]
    following = graph.downstream_ids(db, [each.node_id for each in changed], strictly=True) - gone
    made = (node for node in graph.upstream(db, following) if node.id in following and not node.deleted)
    return list(dict.fromkeys([*written, *(node.id for node in made if node.take and node.take.basis)]))


class Generate(ForStep):
    """Make nodes from their saved recipes, and wait. Whatever is paid goes on a cost card first."""

    ids: list[Key] = Field(min_length=1, max_length=MOST_NODES)


def generate(scene: Scene, wanted: Generate) -> Work:
    return Work(generate=list(dict.fromkeys(drafts.node_named(scene.db, scene.task, each).id for each in wanted.ids)))


EDIT = Tool("write", Edit, edit)
GENERATE = Tool("spend", Generate, generate)
