"""How the model describes nodes, by short ids and keys, and the operations that those descriptions stand for."""

import re
from collections.abc import Sequence
from functools import cache, partial
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from pydantic import BaseModel, Field, ValidationError
from sqlalchemy import select

from greenlight.canvas import storyboards
from greenlight.canvas.nodes import FARTHEST, Frame, Node
from greenlight.canvas.operations import Create, Fields, Operation, Update
from greenlight.canvas.recipes import FACTS, MAX_INPUTS, Input, Recipe, Role, Shot, Specs
from greenlight.core.errors import Problem
from greenlight.core.ids import digest
from greenlight.core.transaction import Db
from greenlight.core.wording import Key, Line, Prose
from greenlight.creation import brief, conversations, facts, scope, shots
from greenlight.creation.conversations import Task
from greenlight.creation.messages import Attachment
from greenlight.creation.shots import Script, ShotDraft
from greenlight.media.posters.layout import Composition, Layout


class Link(BaseModel, extra="forbid"):
    id: Key
    role: Role = "reference"


class Draft(BaseModel, extra="forbid"):
    id: Key = Field(description="An existing node (n12), or your own key (poster-a) for a new one")
    kind: Literal["text", "image", "video", "audio", "subject"] | None = None
    title: Line | None = None
    text: Prose | None = None
    attachment: Key | None = Field(None, description="Fills a new node with that file (a1)")
    recipe: Recipe | None = None
    inputs: list[Link] | None = Field(None, max_length=MAX_INPUTS, description="All of them, by id or key")
    shot: ShotDraft | None = None
    delete: bool = False


class LayoutChange(Layout):
    # Only the fields that are given count, so these defaults are never used.
    composition: Composition = "plain"
    headline: str = ""


class RecipeChange(Recipe):
    layout: LayoutChange | None = None


class Change(Draft):
    # The model has these two schemas already, and they would add a tenth to every request.
    recipe: RecipeChange | None = Field(None, description="As in propose", json_schema_extra={"repeated": True})
    shot: ShotDraft | None = Field(None, description="As in propose", json_schema_extra={"repeated": True})
    take: int | None = Field(None, ge=1, description="Chooses that take")
    move: list[int] | None = Field(
        None, min_length=2, max_length=2, description="By [right, down]; negative for left, up. A node is 320 wide"
    )


def node_id(db: Db, task: Task, name: str) -> str:
    """A key always names the same node within its task, which is why it can be created only once."""
    if match := re.fullmatch(r"n(\d{1,9})", name):
        found = db.value(
            lambda id, number: select(Node.id).where(Node.canvas_id == id, Node.number == number),
            task.canvas_id,
            int(match[1]),
        )
        if not found:
            raise Problem(f"There is no node {name}. For a new node, use a key of your own, such as poster-a.")
        return found
    if is_attachment(name):
        raise Problem(f"{name} is an attachment, not a node. Add a node with attachment {name}, and use its key.")
    return digest(task.id, name)


def is_attachment(name: str) -> bool:
    return bool(re.fullmatch(r"a\d+", name))


def node_named(db: Db, task: Task, name: str) -> Node:
    node = db.plain.find(Node, node_id(db, task, name))
    if not node or node.deleted:
        raise Problem(f"There is no node {name} on the canvas.")
    return node


def attachment_named(db: Db, task: Task, name: str) -> Attachment:
    attached = conversations.attachments(db, task.conversation_id)
    if name not in attached:
        raise Problem(f"There is no attachment {name}. Attached: {', '.join(attached) or 'nothing'}.")
    return attached[name]


def script_named(db: Db, task: Task, name: str) -> Script:
    script_id = attachment_named(db, task, name).asset_id if is_attachment(name) else node_named(db, task, name).id
    return script_id, storyboards.script_lines(db, script_id)


def operations(db: Db, task: Task, drafts: Sequence[Draft], *, inherit: bool = False) -> list[Operation]:
    """With `inherit`, a node that was approved for later has whatever its draft leaves out."""
    by_id = {node_id(db, task, draft.id): draft for draft in drafts}
    if len(by_id) < len(drafts):
        raise Problem("Each node may be listed once.")
    approved = scope.creations(db, task) if inherit else {}
    defaults = brief.default_specs(db, task)
    found: list[Operation] = []
    scripts = cache(partial(script_named, db, task))
    for target_id, draft in by_id.items():
        node = db.find(Node, target_id)
        fields = Fields(title=draft.title, text=draft.text, recipe=draft.recipe, inputs=_inputs(db, task, draft, by_id))
        if draft.shot:
            planned = approved[target_id].fields.shot if target_id in approved else None
            fields.shot = shots.merged(node.shot if node else planned or Shot(), draft.shot, scripts)
        if node:
            found.append(_update(db, task, node, draft, fields))
        else:
            found.append(_create(db, task, target_id, draft, fields, approved.get(target_id), defaults))
    found += [*facts.lift(db, task, found), *shots.gather(db, task, found)]
    later = [target_id for target_id, draft in by_id.items() if getattr(draft, "later", False)]
    found += shots.fill_cuts(db, task, found, later)
    return _in_order([each for operation in found if (each := _only_changes(db, operation))])


def _only_changes(db: Db, operation: Operation) -> Operation | None:
    if isinstance(operation, Create) or operation.fields.deleted:
        return operation
    node = db.require(Node, operation.node_id)
    changed = {name: value for name, value in operation.fields.given().items() if value != getattr(node, name)}
    base = {name: node.versions.get(name, "") for name in changed}
    return Update(op="update", node_id=node.id, fields=Fields.model_validate(changed), base=base) if changed else None


def _in_order(operations: list[Operation]) -> list[Operation]:
    by_id = {each.node_id: each for each in operations}
    needs = {
        at: [each.fields.group_id or "", *(link.node_id for link in each.fields.inputs or [])]
        for at, each in by_id.items()
    }
    try:
        order = [at for at in TopologicalSorter(needs).static_order() if at in by_id]
    except CycleError:
        raise Problem("These inputs form a circle.") from None
    # A storyboard comes after what its shots are made from, and so is placed under that.
    late = {each.fields.group_id for each in operations if each.fields.group_id}
    for at in order:
        if late.intersection(needs[at]):
            late.add(at)
    return [by_id[at] for at in sorted(order, key=lambda at: at in late)]


def _inputs(db: Db, task: Task, draft: Draft, listed: dict[str, Draft]) -> list[Input] | None:
    if draft.inputs is None:
        return None
    inputs = []
    for link in draft.inputs:
        found = node_id(db, task, link.id)
        inputs.append(Input(node_id=found if found in listed else node_named(db, task, link.id).id, role=link.role))
    return inputs


def _create(
    db: Db, task: Task, target_id: str, draft: Draft, fields: Fields, approved: Create | None, defaults: Specs
) -> Create:
    attachment = attachment_named(db, task, draft.attachment) if draft.attachment else None
    origin = attachment or approved
    kind = draft.kind or (origin.kind if origin else None)
    if not kind or draft.delete:
        raise Problem(f"There is no node {draft.id}. To create it, give its kind.")
    asset_id = origin.asset_id if origin else None
    inherited = approved.fields if approved else Fields()
    if kind in ("image", "video", "audio") and not asset_id:
        basis = inherited.recipe or Recipe()
        if not approved and kind != "audio":
            basis = basis.merged(defaults)
        fields.recipe = _merged(basis, fields.recipe or Recipe())
    elif fields.recipe:
        fields.recipe = _merged(Recipe(), fields.recipe)
    if fields.inputs is not None:
        fields.inputs = [*(each for each in inherited.inputs or [] if each.role in FACTS), *fields.inputs]
    return Create(op="create", node_id=target_id, kind=kind, asset_id=asset_id, fields=inherited.under(fields))


def _update(db: Db, task: Task, node: Node, draft: Draft, fields: Fields) -> Update:
    if node.deleted:
        raise Problem(f"{draft.id} has been deleted. A new node needs a new key.")
    # The model has no kind for a fact, which it cannot create.
    is_same_kind = draft.kind in (None, "text" if node.kind == "fact" else node.kind)
    if not is_same_kind or (draft.attachment and not _shows(db, task, node, draft.attachment)):
        raise Problem(f"{draft.id} exists already, as {node.short_id}. A new node needs a new key.")
    if draft.delete:
        # Every version is named, so that nothing typed after this moment is deleted unseen.
        base = {name: node.versions.get(name, "") for name in ("title", "text", "recipe", "inputs", "shot", "deleted")}
        return Update(op="update", node_id=node.id, fields=Fields(deleted=True), base=base)
    fields.recipe = draft.recipe and _merged(node.recipe, draft.recipe)
    if fields.inputs is not None:
        had = {each.node_id: each.slot for each in node.inputs}
        # A new prompt counts a new list of pictures from 1. An old one keeps meaning the same pictures.
        has_new_prompt = draft.recipe and draft.recipe.prompt
        if not has_new_prompt or list(had) == [each.node_id for each in fields.inputs]:
            fields.inputs = [each.model_copy(update={"slot": had.get(each.node_id)}) for each in fields.inputs]
    if isinstance(draft, Change):
        fields.frame = _moved(node.frame, *draft.move) if draft.move else None
        if draft.take and draft.take > len(node.takes):
            raise Problem(f"{node.short_id} has {len(node.takes)} take(s).")
        fields.take_id = node.takes[draft.take - 1].id if draft.take else None
    return Update(op="update", node_id=node.id, fields=fields, base={})


def _merged(old: Recipe, new: Recipe) -> Recipe:
    """What the new one leaves out stays, within the layout and its style too."""
    recipe = old.merged(new)
    if new.layout:
        had, given = old.layout.model_dump() if old.layout else {}, new.layout.model_dump(exclude_unset=True)
        style = (had.get("style") or {}) | (given.get("style") or {})
        try:
            recipe.layout = Layout.model_validate(had | given | {"style": style or None})
        except ValidationError as error:
            fault = error.errors()[0]
            raise Problem(f"layout.{fault['loc'][0]}: {fault['msg']}") from None
    return recipe


def _shows(db: Db, task: Task, node: Node, attachment: str) -> bool:
    return node.kind == "text" or attachment_named(db, task, attachment).asset_id in [t.asset_id for t in node.takes]


def _moved(frame: Frame, right: int, down: int) -> Frame:
    if max(abs(right), abs(down)) > FARTHEST or max(abs(frame.x + right), abs(frame.y + down)) > FARTHEST:
        raise Problem("That is off the canvas.")
    return frame.model_copy(update={"x": frame.x + right, "y": frame.y + down})
