"""A node's prompt and pictures as they are sent."""

import re
from dataclasses import dataclass
from itertools import zip_longest

from greenlight.canvas.nodes import Node
from greenlight.canvas.recipes import FRAMES, Role, fill
from greenlight.core.errors import Problem
from greenlight.core.wording import Words, language_of
from greenlight.generation.requests import Reference

# Not a ratio, size or share, and not a word that merely ends in 图.
_MENTION = re.compile(r"((?:\b(?:image|reference)|(?<![构地插截制绘])图片?)\s*#?)(\d{1,2})(?![\da-z%]|[:：.×]\d)", re.I)
# The APIs have no field for these roles.
_ROLES = {
    "product": Words(en="Image {} shows the product.", zh="图{}是商品。"),
    "character": Words(en="Image {} shows a character.", zh="图{}是角色。"),
    "scene": Words(en="Image {} shows the setting.", zh="图{}是场景。"),
    "logo": Words(en="Image {} shows the logo.", zh="图{}是标志。"),
    "style": Words(en="Image {} shows the style only.", zh="图{}只作风格参考。"),
}
_NAMED = Words(en="Image {} shows {}.", zh="图{}是{}。")


@dataclass(frozen=True)
class Picture:
    source: Node
    role: Role
    slot: int | None = None
    # Of the character, product or place that it shows.
    name: str = ""

    @property
    def reference(self) -> Reference:
        if take := self.source.take:
            return Reference(role=self.role, asset_id=take.asset_id, sha256=take.asset.sha256)
        return Reference(role=self.role, asset_id="", sha256="")


def pictures(node: Node, room: int) -> list[Picture]:
    """In the order in which they are sent. Each subject brings one, and more while there is room."""
    edges = [edge for edge in node.live_edges if edge.source.kind in ("image", "video")]
    own = [Picture(edge.source, edge.role, edge.slot) for edge in sorted(edges, key=lambda edge: edge.slot or 0)]
    # A frame shows the subjects already, and no model takes references beside one.
    if any(each.role in FRAMES for each in own):
        return own
    linked = {edge.source_id for edge in edges}
    portraits = [
        [Picture(each, edge.role, name=edge.source.title) for each in edge.source.portraits if each.id not in linked]
        for edge in node.live_edges
    ]
    in_turns = [each for turn in zip_longest(*portraits) for each in turn if each]
    return own + in_turns[: max(room - len(own), sum(map(bool, portraits)))]


def as_sent(node: Node, sent: list[Picture]) -> str:
    """A model counts the pictures that it gets, so each mention of a slot becomes that picture's place."""
    places = {each.slot: place for place, each in enumerate(sent, 1)}

    def renumber(mention: re.Match[str]) -> str:
        if int(mention[2]) not in places:
            raise Problem(
                f"The prompt of “{node.name}” speaks of “{mention[0]}”, but no picture has that number.",
                f"“{node.name}”的提示词提到了“{mention[0]}”，但没有这个编号的参考图。",
            )
        return f"{mention[1]}{places[int(mention[2])]}"

    if node.kind == "audio":
        return fill(node.prompt, node.facts)
    language, subjects = language_of(node.prompt), (edge.source for edge in node.live_edges)
    told = [(_NAMED if each.name else _ROLES.get(each.role), at, each.name) for at, each in enumerate(sent, 1)]
    parts = [
        fill(_MENTION.sub(renumber, node.prompt), node.facts),
        "\n".join(f"{each.title}: {each.text}" for each in subjects if each.kind == "subject" and each.text.strip()),
        " ".join(words.say(language).format(at, name) for words, at, name in told if words),
    ]
    return "\n\n".join(filter(None, parts))
