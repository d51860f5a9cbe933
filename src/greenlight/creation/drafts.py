"""How the model describes nodes, by short ids and keys, and the operations that those descriptions stand for."""

import re
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from pydantic import BaseModel, Field
from sqlalchemy import select

from greenlight.canvas.nodes import Node, NodeKind
from greenlight.canvas.operations import MAX_INPUTS, Create, Fields, Operation, Update
from greenlight.canvas.recipes import Input, Recipe, Role
from greenlight.core.database import Db
from greenlight.core.errors import Problem
from greenlight.core.ids import digest
from greenlight.core.wording import Line, Prose
from greenlight.creation import conversations
from greenlight.creation.conversations import Task
from greenlight.creation.messages import Attachment


class Source(BaseModel, extra="forbid"):
    id: str
    role: Role = "reference"


class Draft(BaseModel, extra="forbid"):
    id: str = Field(
        min_length=1, max_length=60, description="An existing node (n12), or your own key (poster-a) for a new one"
    )
    kind: NodeKind | None = Field(None, description="For a new node")
    title: Line | None = None
    text: Prose | None = None
    attachment: str | None = Field(None, description="Fills a new node with that file (a1)")
    recipe: Recipe | None = None
    inputs: list[Source] | None = Field(None, max_length=MAX_INPUTS, description="All of them, by node id or key")
    delete: bool = False


def node_id(db: Db, task: Task, name: str) -> str:
    """A key always names the same node within its task, which is why it can be created only once."""
    if match := re.fullmatch(r"n(\d{1,9})", name):
        found = db.scalar(select(Node.id).where(Node.canvas_id == task.canvas_id, Node.number == int(match[1])))
        if not found:
            raise Problem(f"There is no node {name}. For a new node, use a key of your own, such as poster-a.")
        return found
    if is_attachment(name):
        raise Problem(f"{name} is an attachment, not a node. Add a node with attachment {name}, and use its key.")
    return digest(task.id, name)


def is_attachment(name: str) -> bool:
    return bool(re.fullmatch(r"a\d+", name))


def node_named(db: Db, task: Task, name: str) -> Node:
    node = db.get(Node, node_id(db, task, name))
    if not node or node.deleted:
        raise Problem(f"There is no node {name} on the canvas.")
    return node


def attachment_named(db: Db, task: Task, name: str) -> Attachment:
    attached = conversations.attachments(db, task.conversation_id)
    if name not in attached:
        raise Problem(f"There is no attachment {name}. Attached: {', '.join(attached) or 'nothing'}.")
    return attached[name]


def operations(db: Db, task: Task, drafts: Sequence[Draft]) -> list[Operation]:
    by_id = {node_id(db, task, draft.id): draft for draft in drafts}
    if len(by_id) < len(drafts):
        raise Problem("Each node may be listed once.")
    inputs = {each: _inputs(db, task, draft, by_id) for each, draft in by_id.items()}
    needs = {each: [source.node_id for source in sources or []] for each, sources in inputs.items()}
    try:
        order = [each for each in TopologicalSorter(needs).static_order() if each in by_id]
    except CycleError:
        raise Problem("These inputs form a circle.") from None
    return [each for at in order if (each := _operation(db, task, at, by_id[at], inputs[at]))]


def _inputs(db: Db, task: Task, draft: Draft, listed: dict[str, Draft]) -> list[Input] | None:
    if draft.inputs is None:
        return None
    inputs = []
    for source in draft.inputs:
        found = node_id(db, task, source.id)
        inputs.append(Input(node_id=found if found in listed else node_named(db, task, source.id).id, role=source.role))
    return inputs


def _operation(db: Db, task: Task, target_id: str, draft: Draft, inputs: list[Input] | None) -> Operation | None:
    fields = Fields(title=draft.title, text=draft.text, recipe=draft.recipe, inputs=inputs)
    node = db.get(Node, target_id)
    if not node:
        attachment = attachment_named(db, task, draft.attachment) if draft.attachment else None
        kind = draft.kind or (attachment.kind if attachment else None)
        if not kind or draft.delete:
            raise Problem(f"There is no node {draft.id}. To create it, give its kind.")
        asset_id = attachment.asset_id if attachment else None
        return Create(op="create", node_id=target_id, kind=kind, asset_id=asset_id, fields=fields)
    if node.deleted:
        raise Problem(f"{draft.id} has been deleted. A new node needs a new key.")
    if draft.kind not in (None, node.kind) or (draft.attachment and not _shows(db, task, node, draft.attachment)):
        raise Problem(f"{draft.id} exists already, as {node.short_id}. A new node needs a new key.")
    if draft.delete:
        # Every version is named, so that nothing typed after this moment is deleted unseen.
        base = {name: node.versions.get(name, "") for name in ("title", "text", "recipe", "inputs", "deleted")}
        return Update(op="update", node_id=node.id, fields=Fields(deleted=True), base=base)
    fields.recipe = draft.recipe and _merged(node.recipe, draft.recipe)
    changed = {name: value for name, value in fields.given().items() if value != getattr(node, name)}
    base = {name: node.versions.get(name, "") for name in changed}
    return Update(op="update", node_id=node.id, fields=Fields.model_validate(changed), base=base) if changed else None


def _shows(db: Db, task: Task, node: Node, attachment: str) -> bool:
    return node.kind == "text" or attachment_named(db, task, attachment).asset_id in [t.asset_id for t in node.takes]


def _merged(old: Recipe, new: Recipe) -> Recipe:
    """What the model leaves out stays, except that a prompt and a layout replace each other."""
    kept = old.model_copy(update={"prompt": None, "layout": None}) if new.prompt or new.layout else old
    return kept.model_copy(update={name: value for name, value in new if value is not None})
