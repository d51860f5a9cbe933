"""Free nodes that follow from others: a poster in its other sizes, and the cut of a group of shots."""

from greenlight.canvas import storyboards
from greenlight.canvas.nodes import Node
from greenlight.canvas.operations import Create, Fields, Operation, Update
from greenlight.canvas.recipes import Input, Recipe
from greenlight.core.database import Db
from greenlight.core.errors import Problem
from greenlight.core.ids import digest
from greenlight.core.wording import language_of
from greenlight.media.posters.layout import Ratio

ALL_SIZES: tuple[Ratio, ...] = ("1:1", "3:4", "4:5", "9:16", "16:9")
NAME_LENGTH = 180


def all_sizes(db: Db, poster: Node) -> list[Operation]:
    if not poster.recipe.layout:
        raise Problem("Only a typeset poster comes in other sizes for free.", "只有排版海报可以免费生成其他尺寸。")
    layout = poster.recipe.layout.model_copy(update={"pixels": None})
    return [
        _sibling(db, poster, ratio, Fields(recipe=Recipe(layout=layout, ratio=ratio), inputs=poster.inputs))
        for ratio in ALL_SIZES
        if ratio != poster.ratio or poster.recipe.layout.pixels
    ]


def cut_of(db: Db, group: Node) -> list[Operation]:
    if not (shots := storyboards.rows(storyboards.members(db, group.id))):
        raise Problem("This group has no shots to cut.", "这个分组里没有可剪辑的镜头。")
    inputs = [Input(node_id=node.id) for row in shots for node in row.nodes]
    if cut := storyboards.cut_of(db, group.id):
        # Music or a title card that was added to it stays.
        inputs = [*cut.inputs, *(each for each in inputs if all(each.node_id != e.node_id for e in cut.inputs))]
        return [Update(op="update", node_id=cut.id, fields=Fields(inputs=inputs), base=cut.versions)]
    name = "成片" if language_of(group.name + shots[0].lead.name) == "zh" else "cut"
    return [_sibling(db, group, name, Fields(recipe=Recipe(cut="captions", ratio=shots[0].lead.ratio), inputs=inputs))]


def _sibling(db: Db, origin: Node, name: str, fields: Fields) -> Operation:
    """Asking again brings the same node up to date."""
    if node := db.get(Node, node_id := digest(origin.id, name)):
        fields.deleted = False
        return Update(op="update", node_id=node_id, fields=fields, base=node.versions)
    fields.title = f"{origin.name[:NAME_LENGTH]} · {name}"
    return Create(op="create", node_id=node_id, kind="video" if origin.kind == "group" else "image", fields=fields)
