"""The tools that change the canvas or order results."""

from pydantic import Field

from greenlight.agent.tools.interface import ForStep, Scene, Tool
from greenlight.core.wording import Key, Line
from greenlight.creation import drafts
from greenlight.creation.drafts import Change
from greenlight.creation.proposals import MOST_NODES
from greenlight.creation.work import Work, affected


class Edit(ForStep):
    """Change the canvas. What you leave out stays, in a recipe or layout too; "" clears words. Unless a proposal allowed it, the user confirms on a card."""  # noqa: E501

    summary: Line = ""
    nodes: list[Change] = Field(min_length=1, max_length=MOST_NODES)
    generate: bool = Field(False, description="Also make what is new, changed or left stale")


def edit(scene: Scene, wanted: Edit) -> Work:
    operations = drafts.operations(scene.db, scene.task, wanted.nodes, inherit=True)
    made = affected(scene.db, scene.task.canvas_id, operations) if wanted.generate else []
    return Work(operations=operations, generate=made)


class Generate(ForStep):
    """Make nodes from their saved recipes, and wait. Whatever is paid goes on a cost card first."""

    ids: list[Key] = Field(min_length=1, max_length=MOST_NODES)


def generate(scene: Scene, wanted: Generate) -> Work:
    return Work(generate=list(dict.fromkeys(drafts.node_named(scene.db, scene.task, each).id for each in wanted.ids)))


EDIT = Tool("write", Edit, edit)
GENERATE = Tool("spend", Generate, generate)
