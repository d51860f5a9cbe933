"""Which files a hand-over holds, and where each lies."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from greenlight.assets.intake import Asset, suffix_for
from greenlight.canvas import storyboards
from greenlight.canvas.nodes import NOT_HERE, Node
from greenlight.core.errors import NotFound
from greenlight.core.wording import Language, Words
from greenlight.handover import formats, shot_sheet
from greenlight.handover.naming import Paths, subtitles_of
from greenlight.handover.provenance import Making

SOURCES = Words(en="sources", zh="原始素材")
KEY_FRAMES = Words(en="key frames", zh="关键帧")


@dataclass(frozen=True)
class File:
    path: str
    # An asset that has a node is that node's chosen take.
    content: bytes | Asset
    node: Node | None


def selected(nodes: list[Node], node_ids: Collection[str]) -> list[Node]:
    """None means all. A group brings its members, and the key frames and cuts of its shots wherever they stand."""
    if not (wanted := set(node_ids)):
        return nodes
    if wanted - {node.id for node in nodes}:
        raise NotFound(*NOT_HERE)
    members = [node for node in nodes if node.group_id in wanted]
    shots = {node.id for node in members if node.shot.number}
    wanted |= {each.id for node in members for each in [node, *(node.key_frames if node.id in shots else [])]}
    wanted |= {node.id for node in nodes if node.recipe.cut and any(e.source_id in shots for e in node.live_edges)}
    return [node for node in nodes if node.id in wanted]


class Contents:
    def __init__(self, paths: Paths, assets: dict[str, Asset], makings: dict[str, Making], language: Language) -> None:
        self.files: list[File] = []
        self._paths, self._assets, self._makings, self._language = paths, assets, makings, language
        self._sources = paths.folder(SOURCES.say(language))
        self._placed: set[str] = set()

    def add(self, nodes: list[Node], groups: dict[str, Node]) -> None:
        shots, here = defaultdict(list), {node.id for node in nodes}
        for node in nodes:
            if node.shot.number and node.group_id in groups:
                shots[node.group_id].append(node)
        for group_id, members in shots.items():
            self._storyboard(groups[group_id], storyboards.rows(members), here)
        scripts = dict.fromkeys(node.shot.script for node in nodes)
        for node in nodes:
            if node.take and node.id not in self._placed:
                self._take(node, "" if node.take.basis else self._sources, node.name, node.shot.number)
            elif node.kind == "text" and node.text.strip():
                self.files.append(File(self._paths.file("", node.name, "md"), node.text.encode(), node))
        for script in (self._assets[each] for each in scripts if each in self._assets):
            path = self._paths.file(self._sources, script.name, suffix_for(script.media_type))
            self.files.append(File(path, script, None))

    def _storyboard(self, group: Node, rows: list[storyboards.Row], here: set[str]) -> None:
        """In the order of their names, the folder's files play as the film. Stills that a clip replaces lie apart."""
        folder, listed = self._paths.folder(group.name), []
        apart = f"{folder}{KEY_FRAMES.say(self._language)}/"
        for row in rows:
            made = {node.id: node for node in [*row.nodes, *row.lead.key_frames] if node.take and node.id in here}
            paths = []
            for node in made.values():
                if node.kind == "audio" or node.take is row.take:
                    paths.append(self._take(node, folder, row.lead.name, row.number).removeprefix(folder))
                elif node.id not in self._placed and node.take and (node.take.basis or node.shot.number):
                    self._take(node, folder if node.kind == "video" else apart, node.name, row.number)
            listed.append((row, paths))
        path = self._paths.file(folder, shot_sheet.TITLE.say(self._language), "xlsx")
        self.files.append(File(path, shot_sheet.xlsx(listed, self._language), group))

    def _take(self, node: Node, folder: str, title: str, shot: int) -> str:
        assert node.take
        asset, making = self._assets[node.take.asset_id], self._makings.get(node.take.id)
        path = self._paths.file(folder, title, suffix_for(asset.media_type), shot=shot)
        self._placed.add(node.id)
        self.files.append(File(path, asset, node))
        if making and "srt" in formats.offered(asset.kind, making.request):
            self.files.append(File(subtitles_of(path), formats.converted(asset, making.request, "srt"), node))
        return path
