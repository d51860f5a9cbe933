"""The gate for writes: every change to a canvas is a batch that applies whole or not at all, and once."""

from collections.abc import Sequence

from pydantic import BaseModel
from sqlalchemy import select
from sqlalchemy.orm import Mapped, mapped_column

from greenlight.canvas import consequences
from greenlight.canvas.editor import Editor
from greenlight.canvas.nodes import Canvas, Edge, Node, Versions
from greenlight.canvas.operations import Create, Fields, Operation, Restore, Update
from greenlight.canvas.recipes import Recipe
from greenlight.core.errors import Conflict
from greenlight.core.ids import digest
from greenlight.core.tables import OnCanvas, Typed
from greenlight.core.transaction import Db


class Inverse(BaseModel):
    """Values to put back, with the versions that they had, for as long as those that replaced them stand."""

    node_id: str
    fields: Fields
    versions: Versions
    replaced_by: Versions


class Batch(OnCanvas):
    __tablename__ = "batches"

    digest: Mapped[str]
    # What undoes it or, while it is undone, what does it again.
    inverses: Mapped[list[Inverse]] = mapped_column(Typed(list[Inverse]), deferred=True)
    undone: Mapped[bool] = mapped_column(default=False)


def apply(db: Db, canvas_id: str, batch_id: str, operations: Sequence[Operation]) -> Batch:
    db.require(Canvas, canvas_id)
    content = digest(canvas_id, operations)
    if batch := db.find(Batch, batch_id):
        if batch.digest != content:
            raise Conflict("That batch id has been used for other changes.")
        return batch
    inverses = _carry_out(db, canvas_id, batch_id, operations)
    return db.insert(Batch(id=batch_id, canvas_id=canvas_id, digest=content, inverses=inverses))


def _carry_out(db: Db, canvas_id: str, batch_id: str, operations: Sequence[Operation]) -> list[Inverse]:
    """Writes the operations, then what follows from them, and gives what would undo it all."""
    editor, inverses = Editor(db, canvas_id, operations), []
    before: dict[Node, Fields] = {}
    for operation in operations:
        if isinstance(operation, Create):
            node, fields = editor.create(operation, batch_id), Fields(deleted=False)
            before[node] = Fields(title="", recipe=Recipe() if operation.fields.recipe else None)
        else:
            node, fields = editor.find(operation.node_id), operation.fields
            _check_base(node, operation, batch_id)
        inverse = _write(editor, node, fields, dict.fromkeys(fields.given(), batch_id))
        inverses.append(inverse)
        before[node] = inverse.fields.under(before.get(node))
        if isinstance(operation, Restore):
            del before[node]  # What followed from it has been copied too, or was taken back.
    for node, fields in consequences.of(db, canvas_id, before):
        if node.created_by == batch_id:
            editor.write(node, fields)  # As part of its creation.
        else:
            inverses.append(_write(editor, node, fields, dict.fromkeys(fields.given(), batch_id)))
    return inverses


def undo(db: Db, batch_id: str, *, undone: bool = True) -> Batch:
    """Puts back each field that nothing has written since. With `undone` false, it takes that back in turn."""
    batch = db.require(Batch, batch_id)
    if batch.undone == undone:
        return batch
    updates = [Update(op="update", node_id=each.node_id, fields=each.fields, base={}) for each in batch.inverses]
    editor, inverses = Editor(db, batch.canvas_id, updates), []
    for inverse in reversed(batch.inverses):
        node = editor.find(inverse.node_id)
        given = inverse.fields.given()
        values = {
            name: value for name, value in given.items() if node.versions.get(name) == inverse.replaced_by.get(name)
        }
        if not (undone and values.get("deleted") and _has_gained(db, node, batch)):
            inverses.append(_write(editor, node, Fields.model_validate(values), inverse.versions))
    batch.inverses, batch.undone = inverses, undone
    return batch


def _check_base(node: Node, update: Update, batch_id: str) -> None:
    if node.deleted and update.fields.deleted is None:
        raise Conflict(f"“{node.name}” has been deleted.", f"“{node.name}”已被删除。")
    for name in {*update.fields.given(), *update.base}:
        if node.versions.get(name, "") not in (update.base.get(name, ""), batch_id):
            raise Conflict(f"“{node.name}” has been changed in the meantime.", f"“{node.name}”在此期间已被修改。")


def _write(editor: Editor, node: Node, fields: Fields, versions: Versions) -> Inverse:
    written = fields.given()
    before = Fields.model_validate({name: getattr(node, name) for name in written})
    old = {name: version for name, version in node.versions.items() if name in written}
    new = {name: version for name, version in versions.items() if name in written}
    editor.write(node, fields)
    node.versions = {name: version for name, version in node.versions.items() if name not in written} | new
    return Inverse(node_id=node.id, fields=before, versions=old, replaced_by=new)


def _has_gained(db: Db, node: Node, batch: Batch) -> bool:
    """A new node stays if it has since been edited, paid for, or is an input or the group of something that stays."""
    edited = any(by != batch.id for name, by in node.versions.items() if name != "frame")
    needs_it = Node.id.in_(select(Edge.target_id).where(Edge.source_id == node.id))
    users = select(Node.id).where(Node.group_id == node.id if node.kind == "group" else needs_it, ~Node.deleted)
    return edited or any(take.paid for take in node.takes) or db.scalar(users.limit(1)) is not None
