"""A hand-over: the chosen takes with their manifest and its summary."""

from collections.abc import Collection

from greenlight.assets import intake
from greenlight.canvas import graph, sheets
from greenlight.canvas.nodes import Canvas
from greenlight.core.tables import now
from greenlight.core.transaction import Db
from greenlight.core.wording import Language
from greenlight.creation import sources
from greenlight.handover import contents, manifest, provenance, summary
from greenlight.handover.manifest import Manifest, Named
from greenlight.handover.naming import Paths
from greenlight.handover.zipping import Files


def files(db: Db, canvas: Canvas, title: str, node_ids: Collection[str], language: Language) -> Files:
    everything, makings = sheets.on_canvas(db, canvas.id), provenance.makings(db, canvas.id)
    nodes = contents.selected(everything, node_ids)
    takes = [node.take for node in nodes if node.take]
    used = {each.asset_id for take in takes if take.id in makings for each in makings[take.id].request.references}
    assets = intake.by_id(db, used | {take.asset_id for take in takes} | {node.shot.script for node in nodes})

    paths = Paths()
    summary_path = paths.file("", summary.TITLE.say(language), "txt")
    held = contents.Contents(paths, assets, makings, language)
    held.add(nodes, {node.id: node for node in everything if node.kind == "group"})
    stale, agents_texts = graph.stale_ids(everything), sources.agents_texts(db, canvas.id)
    record = Manifest(
        canvas=title,
        created_at=now(),
        files=manifest.listed(held.files, makings, assets, stale, agents_texts, language),
        costs=manifest.costs(nodes, makings, provenance.overheads(db, canvas.id)),
        not_made=[Named.of(node) for node in nodes if node.is_media and not node.take],
    )
    return {
        summary_path: summary.text(record, language),
        "manifest.json": record.model_dump_json(indent=2).encode(),
        **{file.path: file.content for file in held.files},
    }
