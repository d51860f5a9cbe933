"""The gate for writes: every change to a canvas is a batch that applies whole or not at all, and once."""

from collections.abc import Sequence
from fractions import Fraction

from pydantic import BaseModel
from sqlalchemy import func, select
from sqlalchemy.orm import Mapped, mapped_column

from greenlight.assets.intake import Asset
from greenlight.canvas import graph
from greenlight.canvas.nodes import Canvas, Edge, Node, Take, Versions
from greenlight.canvas.operations import Create, Fields, Operation, Update
from greenlight.canvas.placement import Placer
from greenlight.canvas.recipes import Recipe
from greenlight.core.database import Db
from greenlight.core.errors import Conflict, NotFound, Problem
from greenlight.core.ids import digest, new_id
from greenlight.core.tables import OnCanvas, Typed
from greenlight.core.wording import MAX_PROSE

TEXT_ASPECT = 1.6


class Inverse(BaseModel):
    node_id: str
    fields: Fields
    versions: Versions


class Batch(OnCanvas):
    __tablename__ = "batches"

    digest: Mapped[str]
    inverses: Mapped[list[Inverse]] = mapped_column(Typed(list[Inverse]))
    undone: Mapped[bool] = mapped_column(default=False)


def apply(db: Db, canvas_id: str, batch_id: str, operations: Sequence[Operation]) -> Batch:
    db.require(Canvas, canvas_id)
    content = digest(canvas_id, operations)
    if batch := db.get(Batch, batch_id):
        if batch.digest != content:
            raise Conflict("That batch id has been used for other changes.")
        return batch
    placer = Placer(db, canvas_id)
    inverses = [
        _create(db, canvas_id, batch_id, operation, placer)
        if isinstance(operation, Create)
        else _update(db, canvas_id, batch_id, operation)
        for operation in operations
    ]
    return db.insert(Batch(id=batch_id, canvas_id=canvas_id, digest=content, inverses=inverses))


def undo(db: Db, batch_id: str) -> Batch:
    """Puts back each field that nothing has written since."""
    batch = db.require(Batch, batch_id)
    batch.undone = True
    for inverse in reversed(batch.inverses):
        node = db.require(Node, inverse.node_id)
        values = {name: value for name, value in inverse.fields.given().items() if node.versions.get(name) == batch.id}
        if values.get("deleted") and _has_gained(db, node, batch):
            continue
        _write(db, node, Fields.model_validate(values))
        kept = {name: version for name, version in node.versions.items() if name not in values}
        node.versions = kept | {name: version for name, version in inverse.versions.items() if name in values}
    return batch


def _has_gained(db: Db, node: Node, batch: Batch) -> bool:
    """A new node stays if it has since been edited, paid for, or made an input of something that stays."""
    edited = any(by != batch.id for name, by in node.versions.items() if name != "frame")
    users = select(Node.id).join(Edge, Edge.target_id == Node.id).where(Edge.source_id == node.id, ~Node.deleted)
    return edited or any(take.paid for take in node.takes) or db.scalar(users.limit(1)) is not None


def find(db: Db, canvas_id: str, node_id: str) -> Node:
    node = db.get(Node, node_id)
    if not node or node.canvas_id != canvas_id:
        raise NotFound("That node is not on this canvas.", "这张画布上没有这个节点。")
    return node


def _create(db: Db, canvas_id: str, batch_id: str, create: Create, placer: Placer) -> Inverse:
    if db.get(Node, create.node_id):
        raise Conflict("That node exists already.", "这个节点已经存在。")
    fields = create.fields
    asset = db.require(Asset, create.asset_id) if create.asset_id else None
    if asset and asset.kind != create.kind:
        raise Problem(f"{asset.name} is {asset.kind}, so it cannot fill a node of kind {create.kind}.")
    inputs = [find(db, canvas_id, each.node_id).frame for each in fields.inputs or []]
    number = db.scalar(select(func.max(Node.number)).where(Node.canvas_id == canvas_id)) or 0
    node = Node(
        id=create.node_id,
        canvas_id=canvas_id,
        number=number + 1,
        kind=create.kind,
        title=asset.name if asset else "",
        frame=fields.frame or placer.place(_aspect(create, asset), inputs),
        versions={"deleted": batch_id},
        edges=[],
        takes=[],
    )
    if asset and asset.kind != "text":
        node.add_take(Take(id=new_id(), asset=asset), choose=True)
    elif asset:
        node.text = asset.text()
        if len(node.text) > MAX_PROSE:
            raise Problem(
                f"{asset.name} has more than the {MAX_PROSE:,} characters that a node holds. Attach it in the chat.",
                f"{asset.name} 超过了单个节点的 {MAX_PROSE:,} 字上限，请改为在对话中附上。",
            )
    _write(db, db.insert(node), fields)
    return Inverse(node_id=node.id, fields=Fields(deleted=True), versions={})


def _aspect(create: Create, asset: Asset | None) -> float:
    if asset and asset.width and asset.height:
        return asset.width / asset.height
    if create.kind == "text":
        return TEXT_ASPECT
    return float(Fraction((create.fields.recipe or Recipe()).ratio_for(create.kind).replace(":", "/")))


def _update(db: Db, canvas_id: str, batch_id: str, update: Update) -> Inverse:
    node = find(db, canvas_id, update.node_id)
    written = update.fields.given()
    if node.deleted and update.fields.deleted is None:
        raise Conflict(f"“{node.name}” has been deleted.", f"“{node.name}”已被删除。")
    for name in {*written, *update.base}:
        if node.versions.get(name, "") not in (update.base.get(name, ""), batch_id):
            raise Conflict(f"“{node.name}” has been changed in the meantime.", f"“{node.name}”在此期间已被修改。")
    before = Fields.model_validate({name: getattr(node, name) for name in written})
    inverse = Inverse(node_id=node.id, fields=before, versions=node.versions)
    _write(db, node, update.fields)
    node.versions = node.versions | dict.fromkeys(written, batch_id)
    return inverse


def _write(db: Db, node: Node, fields: Fields) -> None:
    if (node.kind == "text" and fields.recipe) or (node.kind != "text" and fields.text):
        raise Problem("Only a text node has text, and only a picture or clip has a recipe.")
    if fields.take_id is not None and fields.take_id not in [take.id for take in node.takes]:
        raise NotFound("That take is not this node's.", "这个版本不属于该节点。")
    if fields.inputs:
        sources = {find(db, node.canvas_id, each.node_id).id for each in fields.inputs}
        if len(sources) < len(fields.inputs):
            raise Problem("Those nodes are connected already.", "这两个节点已经相连。")
        if sources & graph.downstream_ids(db, [node.id]):
            raise Problem(f"“{node.name}” cannot be made from itself.", f"“{node.name}”不能以自身作为输入。")
    for name, value in fields.given().items():
        setattr(node, name, value)
    db.flush()
