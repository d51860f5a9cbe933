"""From a canvas to a snapshot, and from a snapshot to a new canvas. Cards, quotes, jobs and the ledger stay behind."""

from collections import defaultdict
from collections.abc import Mapping

from sqlalchemy import select

from greenlight.assets import intake
from greenlight.assets.intake import Asset
from greenlight.canvas import batches, boards, sheets
from greenlight.canvas.nodes import Canvas, Node, Take, copied_take_id, first_take_id
from greenlight.canvas.operations import Fields, KeptTake, Restore
from greenlight.core.ids import digest, new_id
from greenlight.core.transaction import Db
from greenlight.creation import sources
from greenlight.generation.runs import Run
from greenlight.generation.siblings import ALL_SIZES
from greenlight.handover import history, provenance
from greenlight.handover.provenance import CopiedMaking, CopiedOverheads
from greenlight.handover.snapshots import VERSION, SavedFile, SavedNode, SavedTake, Snapshot

# A batch names all its nodes in one query.
NODES_IN_A_BATCH = 1000

# By the ids that the snapshot uses.
Assets = Mapping[str, Asset]


def duplicate(db: Db, source_id: str, canvas_id: str, name: str) -> Canvas:
    source = db.require(Canvas, source_id)
    if copy := db.find(Canvas, canvas_id):
        return copy
    snapshot, assets = capture(db, source)
    snapshot.name = name
    return restore(db, canvas_id, snapshot, assets)


def capture(db: Db, canvas: Canvas) -> tuple[Snapshot, Assets]:
    nodes, takes, talks = sheets.on_canvas(db, canvas.id), _takes(db, canvas.id), history.saved(db, canvas.id)
    kept = [take for node in nodes for take in takes[node.id]]
    used = {take.asset_id for take in kept} | {node.shot.script for node in nodes}
    used |= {each.asset_id for take in kept if take.making for each in take.making.request.references}
    used |= {each for talk in talks for message in talk.messages for each in message.asset_ids}
    assets, agents_texts = intake.by_id(db, used), sources.agents_texts(db, canvas.id)
    groups = {node.id for node in nodes if node.kind == "group"}
    runs = set(db.all(select(Run.id).where(Run.canvas_id == canvas.id)))
    snapshot = Snapshot(
        format="greenlight-canvas",
        version=VERSION,
        name=canvas.name,
        files=[SavedFile.model_validate(each, from_attributes=True) for each in assets.values()],
        nodes=[_saved(node, takes[node.id], groups, runs, by_agent=node.id in agents_texts) for node in nodes],
        conversations=talks,
        overheads=provenance.overheads(db, canvas.id),
    )
    return snapshot, assets


def _takes(db: Db, canvas_id: str) -> defaultdict[str, list[SavedTake]]:
    found, makings = defaultdict(list), provenance.makings(db, canvas_id)
    query = select(Take.node_id, *(getattr(Take, name) for name in KeptTake.model_fields))
    for row in db.execute(query.where(Take.canvas_id == canvas_id).order_by(Take.created_at)).mappings():
        found[row["node_id"]].append(
            SavedTake.model_validate({**row, "id": first_take_id(row["id"]), "making": makings.get(row["id"])})
        )
    return found


def _saved(node: Node, takes: list[SavedTake], groups: set[str], runs: set[str], *, by_agent: bool) -> SavedNode:
    return SavedNode(
        **{name: getattr(node, name) for name in ("id", "number", "kind", "title", "text", "inputs", "frame")},
        by_agent=by_agent,
        edited=any(by not in runs for name, by in node.versions.items() if name in ("recipe", "inputs")),
        recipe=node.recipe if node.is_media else None,
        shot=node.shot if node.is_media else None,
        group_id=node.group_id if node.group_id in groups else None,
        take_id=node.take_id and first_take_id(node.take_id),
        takes=takes,
    )


def restore(db: Db, canvas_id: str, snapshot: Snapshot, assets: Assets) -> Canvas:
    canvas, ids = boards.save(db, canvas_id, snapshot.name), _node_ids(snapshot, canvas_id)
    operations = [_operation(node, canvas_id, ids, assets) for node in snapshot.sources_first()]
    for start in range(0, len(operations), NODES_IN_A_BATCH):
        batches.apply(db, canvas_id, new_id(), operations[start : start + NODES_IN_A_BATCH])
    for take in (take for node in snapshot.nodes for take in node.takes):
        if making := take.making:
            # The hash too: it is a key to the file store, and must name no file but one that came along.
            making.request.references = [
                each.model_copy(update={"asset_id": (asset := assets[each.asset_id]).id, "sha256": asset.sha256})
                for each in making.request.references
            ]
            db.add(CopiedMaking(take_id=copied_take_id(take.id, canvas_id), making=making))
    db.add(CopiedOverheads(canvas_id=canvas_id, overheads=snapshot.overheads))
    for talk in snapshot.conversations:
        history.restore(db, canvas_id, talk, assets)
    return canvas


def _node_ids(snapshot: Snapshot, canvas_id: str) -> dict[str, str]:
    """A poster finds its other sizes by their ids, which follow from its own."""
    ids: dict[str, str] = {}
    for node in sorted(snapshot.nodes, key=lambda node: node.number):
        own = ids.setdefault(node.id, digest(canvas_id, node.id))
        for ratio in ALL_SIZES if node.kind == "image" else ():
            ids.setdefault(digest(node.id, ratio), digest(own, ratio))
    return ids


def _operation(node: SavedNode, canvas_id: str, ids: dict[str, str], assets: Assets) -> Restore:
    fields = Fields(title=node.title, text=node.text, recipe=node.recipe, frame=node.frame)
    fields.inputs = [each.model_copy(update={"node_id": ids[each.node_id]}) for each in node.inputs]
    fields.group_id = ids[node.group_id] if node.group_id else None
    fields.take_id = copied_take_id(node.take_id, canvas_id) if node.take_id else None
    if shot := node.shot:
        script = assets[shot.script].id if shot.script in assets else ids.get(shot.script, "")
        fields.shot = shot.model_copy(update={"script": script})
    takes = [
        KeptTake(**dict(take) | {"id": copied_take_id(take.id, canvas_id), "asset_id": assets[take.asset_id].id})
        for take in node.takes
    ]
    return Restore(
        op="create",
        node_id=ids[node.id],
        kind=node.kind,
        fields=fields,
        number=node.number,
        by_agent=node.by_agent,
        edited=node.edited,
        takes=takes,
    )
