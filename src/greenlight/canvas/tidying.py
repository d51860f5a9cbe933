"""Arranges nodes in a grid that keeps their reading order, with what is made to the right of its inputs."""

import math
from collections import defaultdict
from collections.abc import Iterable
from graphlib import TopologicalSorter
from typing import TypeVar

from greenlight.canvas.nodes import Frame, Node
from greenlight.canvas.operations import Fields, Update
from greenlight.canvas.placement import GAP, INPUT_GAP

T = TypeVar("T")

# Lines are no longer than this, however long a chain of inputs is.
MOST_COLUMNS = 8


def tidy(nodes: list[Node], chosen_ids: set[str]) -> list[Update]:
    """A chosen group moves as one, with its members. With nothing chosen, everything is arranged."""
    groups = {node.id for node in nodes if node.kind == "group" and (node.id in chosen_ids or not chosen_ids)}
    units = [node for node in nodes if (node.id in chosen_ids or not chosen_ids) and node.group_id not in groups]
    if not units:
        return []
    left, y = min(node.frame.x for node in units), min(node.frame.y for node in units)
    shifts: dict[str, tuple[float, float]] = {}
    for columns in _bands(units):
        x, bottom, gap = left, y, INPUT_GAP if any(node.live_edges for each in columns for node in each) else GAP
        for column in columns:
            top = y
            for node in column:
                shifts[node.id] = (x - node.frame.x, top - node.frame.y)
                top += node.frame.height + GAP
            x, bottom = x + max(node.frame.width for node in column) + gap, max(bottom, top)
        y = bottom
    moved = [(node, shift) for node in nodes if any(shift := shifts.get(node.id) or shifts.get(node.group_id, (0, 0)))]
    return [_move(node, *shift) for node, shift in moved]


def in_reading_order(nodes: Iterable[Node]) -> list[Node]:
    return sorted(nodes, key=lambda node: (round(node.frame.y / (2 * GAP)), node.frame.x))


def _bands(units: list[Node]) -> list[list[list[Node]]]:
    """Each band is a line of columns: one family of connected nodes, or a row of unconnected ones."""
    units = in_reading_order(units)
    ids = {node.id for node in units}
    sources = {node.id: [edge.source_id for edge in node.live_edges if edge.source_id in ids] for node in units}
    depth: dict[str, int] = {}
    for node_id in TopologicalSorter(sources).static_order():
        depth[node_id] = max((depth[each] + 1 for each in sources[node_id]), default=0)
    family = _families(sources)
    layers: defaultdict[str, defaultdict[int, list[Node]]] = defaultdict(lambda: defaultdict(list))
    for node in units:
        layers[family[node.id]][depth[node.id]].append(node)
    bands, loose = [], []
    for layer in layers.values():
        if len(layer) == 1:
            loose.append(layer[0])
            continue
        height = max(3, math.isqrt(sum(map(len, layer.values()))))
        columns = [part for at in sorted(layer) for part in _split(layer[at], height)]
        bands += _split(columns, max(MOST_COLUMNS, height))
    return bands + _split(loose, math.ceil(math.sqrt(len(loose) * 1.3)) or 1)


def _families(sources: dict[str, list[str]]) -> dict[str, str]:
    neighbours = defaultdict(list)
    for node_id, inputs in sources.items():
        for each in inputs:
            neighbours[node_id].append(each)
            neighbours[each].append(node_id)
    family: dict[str, str] = {}
    for first in sources:
        pending = [first]
        while pending:
            if (node_id := pending.pop()) not in family:
                family[node_id] = first
                pending += neighbours[node_id]
    return family


def _split(items: list[T], length: int) -> list[list[T]]:
    return [items[at : at + length] for at in range(0, len(items), length)]


def _move(node: Node, right: float, down: float) -> Update:
    frame = Frame.nearest(node.frame.x + right, node.frame.y + down, node.frame.width, node.frame.height)
    return Update(
        op="update", node_id=node.id, fields=Fields(frame=frame), base={"frame": node.versions.get("frame", "")}
    )
