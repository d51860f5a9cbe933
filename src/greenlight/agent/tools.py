"""The model's tools. One that waits, writes or spends only describes what it wants: the dispatcher decides."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, Field

from greenlight.agent import outline
from greenlight.assets.intake import Asset
from greenlight.canvas import nodes
from greenlight.core.database import Db
from greenlight.core.errors import Problem
from greenlight.creation import drafts, plans, proposals
from greenlight.creation.cards import Proposal
from greenlight.creation.conversations import Task
from greenlight.creation.drafts import Draft
from greenlight.creation.plans import Step
from greenlight.creation.proposals import ProposedNode
from greenlight.creation.questions import MOST_QUESTIONS, Question, Questions
from greenlight.creation.work import Work

PAGE_CHARACTERS = 8000
MOST_NODES = 100

ToolEffect = Literal["read", "note", "wait", "write", "spend"]


@dataclass(frozen=True)
class Scene:
    db: Db
    task: Task
    reply_id: str
    reply_text: str


class Arguments(BaseModel, extra="forbid"):
    pass


class ForStep(Arguments):
    step: str | None = Field(None, max_length=60, description="Key of the plan step that this serves")


@dataclass(frozen=True)
class Tool:
    effect: ToolEffect
    arguments: type[Arguments]
    # Returns text if it reads or notes, a card's content if it waits, and work if it writes or spends.
    run: Callable[[Scene, Any], str | Questions | Proposal | Work]


class Read(Arguments):
    """Read a node in full (n12), an attached text (a1), or the list of all nodes (canvas)."""

    id: str
    page: int = Field(1, ge=1)


def read(scene: Scene, wanted: Read) -> str:
    db, task = scene.db, scene.task
    if wanted.id == "canvas":
        text = "\n".join(map(outline.line, nodes.on_canvas(db, task.canvas_id)))
    elif drafts.is_attachment(wanted.id):
        text = db.require(Asset, drafts.attachment_named(db, task, wanted.id).asset_id).text()
    else:
        text = outline.in_full(drafts.node_named(db, task, wanted.id))
    pages = max(1, -(-len(text) // PAGE_CHARACTERS))
    if wanted.page > pages:
        raise Problem(f"{wanted.id} has {pages} page(s).")
    return f"Page {wanted.page} of {pages}\n{text[(wanted.page - 1) * PAGE_CHARACTERS : wanted.page * PAGE_CHARACTERS]}"


class Plan(Arguments):
    """Set or revise the plan, for work of several steps. The program marks the steps' states."""

    steps: list[Step] | None = Field(None, max_length=20, description="The whole plan, in order")
    reason: str = Field("", max_length=300, description="Why it changes, in one sentence")
    delivered: str | None = Field(None, description="Key of a step whose result is the text of this very reply")


def plan(scene: Scene, wanted: Plan) -> str:
    if wanted.steps is not None:
        plans.revise(scene.db, scene.task, wanted.steps, wanted.reason)
    if wanted.delivered:
        if not scene.reply_text.strip():
            raise Problem("This reply has no text, so it delivers nothing. Write the text beside the call.")
        plans.deliver(scene.db, scene.task, wanted.delivered, scene.reply_id)
    return "Saved."


class Ask(ForStep):
    """Show a card of questions and wait. Each also takes a free answer."""

    questions: list[Question] = Field(min_length=1, max_length=MOST_QUESTIONS)


def ask(scene: Scene, wanted: Ask) -> Questions:
    if len({question.key for question in wanted.questions}) < len(wanted.questions):
        raise Problem("Each question needs a key of its own.")
    names = [option.picture for question in wanted.questions for option in question.options if option.picture]
    return Questions(questions=wanted.questions, pictures={name: _picture(scene, name) for name in names})


def _picture(scene: Scene, name: str) -> str:
    if drafts.is_attachment(name):
        if (attachment := drafts.attachment_named(scene.db, scene.task, name)).kind == "image":
            return attachment.asset_id
    elif take := drafts.node_named(scene.db, scene.task, name).take:
        return take.asset_id
    raise Problem(f"{name} has no picture to show.")


class Propose(ForStep):
    """Show a proposal and wait. Approval applies its nodes and quotes those marked generate, with no further call."""

    title: str = Field(min_length=1, max_length=200)
    content: str = Field(max_length=50_000, description="Markdown: the goal, the idea, and any gaps or assumptions")
    nodes: list[ProposedNode] = Field(max_length=MOST_NODES)
    generate_step: str | None = Field(None, max_length=60, description="Key of the step that the generating serves")


def propose(scene: Scene, wanted: Propose) -> Proposal:
    return proposals.draw_up(scene.db, scene.task, wanted.title, wanted.content, wanted.nodes, wanted.generate_step)


class Edit(ForStep):
    """Change the canvas. Inside the approved scope it is done at once; otherwise the user is asked to confirm."""

    summary: str = Field("", max_length=300)
    nodes: list[Draft] = Field(min_length=1, max_length=MOST_NODES)


def edit(scene: Scene, wanted: Edit) -> Work:
    return Work(operations=drafts.operations(scene.db, scene.task, wanted.nodes))


class Generate(ForStep):
    """Make image nodes from their saved recipes, and wait. Whatever is paid goes on a cost card first."""

    ids: list[str] = Field(min_length=1, max_length=MOST_NODES)


def generate(scene: Scene, wanted: Generate) -> Work:
    return Work(generate=list(dict.fromkeys(drafts.node_named(scene.db, scene.task, each).id for each in wanted.ids)))


TOOLS = {
    "read": Tool("read", Read, read),
    "plan": Tool("note", Plan, plan),
    "ask": Tool("wait", Ask, ask),
    "propose": Tool("wait", Propose, propose),
    "edit": Tool("write", Edit, edit),
    "generate": Tool("spend", Generate, generate),
}
