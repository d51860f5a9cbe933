"""A node's prompt as it is sent."""

import re

from greenlight.canvas.nodes import Edge, Node
from greenlight.core.errors import Problem
from greenlight.core.wording import Words, language_of

# Not a ratio, size or share, and not a word that merely ends in 图.
_MENTION = re.compile(r"((?:\b(?:image|reference)|(?<![构地插截制绘])图片?)\s*#?)(\d{1,2})(?![\da-z%]|[:：.×]\d)", re.I)
# The APIs have no field for these roles.
_ROLES = {
    "product": Words(en="Image {} shows the product.", zh="图{}是商品。"),
    "character": Words(en="Image {} shows a character.", zh="图{}是角色。"),
    "style": Words(en="Image {} shows the style only.", zh="图{}只作风格参考。"),
}


def pictures(node: Node) -> list[Edge]:
    """In the order in which they are sent."""
    return sorted((edge for edge in node.live_edges if edge.slot), key=lambda edge: edge.slot or 0)


def as_sent(node: Node) -> str:
    """A model counts the pictures that it gets, so each mention of a slot becomes that picture's place."""
    edges = pictures(node)
    places = {edge.slot: place for place, edge in enumerate(edges, 1)}

    def renumber(mention: re.Match[str]) -> str:
        if int(mention[2]) not in places:
            raise Problem(
                f"The prompt of “{node.name}” speaks of “{mention[0]}”, but no picture has that number.",
                f"“{node.name}”的提示词提到了“{mention[0]}”，但没有这个编号的参考图。",
            )
        return f"{mention[1]}{places[int(mention[2])]}"

    language = language_of(node.prompt)
    roles = [_ROLES[edge.role].say(language).format(at) for at, edge in enumerate(edges, 1) if edge.role in _ROLES]
    return "\n\n".join(filter(None, [_MENTION.sub(renumber, node.prompt), " ".join(roles)]))
