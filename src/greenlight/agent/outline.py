"""The canvas in words, for the model."""

import json

from sqlalchemy import Select, func, select

from greenlight.canvas.nodes import Edge, Node
from greenlight.core import events
from greenlight.core.transaction import Db

# However large the canvas, only this many nodes are listed unasked.
LISTED = 30
GLIMPSE = 80


def line(node: Node) -> str:
    parts = [node.short_id, node.kind, _quoted(node.title)]
    if node.shot.number:
        parts.append(f"shot {node.shot.number}")
    if node.kind == "subject":
        pictures = ", ".join(each.short_id for each in node.portraits) or "none"
        return " ".join([*parts, _quoted(node.text) if node.text else "(no description)", f"pictures: {pictures}"])
    if node.kind in ("text", "fact"):
        parts.append(_quoted(node.text) if node.text else "empty")
    elif node.recipe.cut:
        parts.append(f"{node.ratio} cut of {len(node.live_edges)} inputs")
    elif layout := node.recipe.layout:
        parts.append(f"{layout.composition} poster {layout.pixels or node.ratio} {_quoted(layout.headline)}")
    elif node.is_configured:
        parts.append(f"{'says' if node.kind == 'audio' else f'{node.ratio} prompt'} {_quoted(node.prompt)}")
    if node.recipe.duration:
        parts.append(f"{node.recipe.duration} s")
    if take := node.take:
        stale = ", stale" if take.basis and take.basis != node.basis() else ""
        which = f", take {node.take_number} of {len(node.takes)}" if len(node.takes) > 1 else ""
        parts.append(f"({'made' if take.basis else 'uploaded'} {take.asset.measures}{which}{stale})")
    elif node.is_media:
        parts.append("(not made yet)" if node.is_configured else "(to be configured)")
    if node.live_edges and not node.recipe.cut:
        parts.append("from " + ", ".join(map(_input, node.live_edges)))
    return " ".join(parts)


def _input(edge: Edge) -> str:
    # Whatever their role, these two join the prompt.
    if edge.source.kind in ("subject", "text"):
        return f"{edge.source.kind} {edge.source.short_id}"
    return f"{edge.source.short_id} as {edge.role}" + (f" (image {edge.slot})" if edge.slot else "")


def in_full(node: Node) -> str:
    parts = [
        f"{line(node)} at {node.frame.x:.0f},{node.frame.y:.0f}",
        node.recipe.model_dump_json(exclude_defaults=True) if node.is_media else node.text,
        ", ".join(edge.source.short_id for edge in node.live_edges) if node.recipe.cut else "",
        node.shot.model_dump_json(exclude_defaults=True, exclude={"script"}) if node.shot.number else "",
        *(each.en for each in (node.take.findings if node.take else [])),
    ]
    return "\n".join(filter(None, parts))


def newest(db: Db, canvas_id: str, selected: list[str]) -> list[Node]:
    """The selected nodes come first in the competition for a place, then those that were changed last."""

    def query(id: str, numbers: list[int], changed: list[str]) -> Select[Node]:
        order = Node.number.in_(numbers).desc(), Node.id.in_(changed).desc(), Node.number.desc()
        return select(Node).where(Node.canvas_id == id, ~Node.deleted).order_by(*order).limit(LISTED)

    numbers = [int(short_id[1:]) for short_id in selected]
    found = db.plain.rows(query, canvas_id, numbers, list(events.last_subjects(db, canvas_id, LISTED)))
    return sorted(found, key=lambda node: node.number)


def summary(db: Db, canvas_id: str, listed: list[Node]) -> str:
    total = db.value(lambda id: select(func.count(Node.id)).where(Node.canvas_id == id, ~Node.deleted), canvas_id) or 0
    more = [f"… and {total - len(listed)} other nodes: read canvas, with find."] if total > len(listed) else []
    return "\n".join([*map(line, listed), *more]) or "Empty."


def _quoted(text: str) -> str:
    return json.dumps(text[:GLIMPSE] + ("…" if len(text) > GLIMPSE else ""), ensure_ascii=False)
