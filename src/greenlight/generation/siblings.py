"""Free nodes that follow from others: a poster in its other sizes, and the cut of a group of shots."""

from sqlalchemy import select

from greenlight.canvas import batches, storyboards
from greenlight.canvas.batches import Batch
from greenlight.canvas.nodes import Node
from greenlight.canvas.operations import Create, Fields, Operation, Update
from greenlight.canvas.recipes import MAX_INPUTS, Input, Recipe
from greenlight.core.errors import Problem
from greenlight.core.ids import digest
from greenlight.core.transaction import Db
from greenlight.core.wording import language_of
from greenlight.generation import runs
from greenlight.generation.runs import Run
from greenlight.generation.wishes import Wish
from greenlight.media.posters.layout import Ratio

ALL_SIZES: tuple[Ratio, ...] = ("1:1", "3:4", "4:5", "9:16", "16:9")
NAME_LENGTH = 180


def make_all_sizes(db: Db, poster: Node, run_id: str) -> None:
    if not poster.recipe.layout:
        raise Problem("Only a typeset poster comes in other sizes for free.", "只有排版海报可以免费生成其他尺寸。")
    layout = poster.recipe.layout.model_copy(update={"pixels": None})
    ratios = [ratio for ratio in ALL_SIZES if ratio != poster.ratio or poster.recipe.layout.pixels]
    copies = {ratio: Fields(recipe=Recipe(layout=layout, ratio=ratio), inputs=poster.inputs) for ratio in ratios}
    _make(db, poster.canvas_id, run_id, [_sibling(db, poster, ratio, fields) for ratio, fields in copies.items()])


def make_cut(db: Db, group: Node, run_id: str) -> None:
    if not (shots := storyboards.rows(storyboards.members(db, group.id))):
        raise Problem("This group has no shots to cut.", "这个分组里没有可剪辑的镜头。")
    # Music or a title card that was added to the cut stays.
    had = cut.inputs if (cut := storyboards.cut_of(db, group.id)) else []
    taken_out = _taken_out(db, cut) if cut else set()
    new = {node.id: Input(node_id=node.id) for row in shots for node in row.nodes if node.id not in taken_out}
    if len(inputs := list(({each.node_id: each for each in had} | new).values())) > MAX_INPUTS:
        raise Problem(f"A cut takes {MAX_INPUTS} inputs at most.", f"一条剪辑最多有 {MAX_INPUTS} 个输入。")
    operation: Operation
    if cut:
        operation = Update.of(cut, Fields(inputs=inputs))
    else:
        name = "成片" if language_of(group.name + shots[0].lead.name) == "zh" else "cut"
        recipe = Recipe(cut="captions", ratio=shots[0].lead.ratio)
        operation = _sibling(db, group, name, Fields(recipe=recipe, inputs=inputs))
    _make(db, group.canvas_id, run_id, [operation])


def _taken_out(db: Db, cut: Node) -> set[str]:
    """Speech that was there when the cut's inputs were last chosen, and is not among them."""
    chosen_at = db.require(Batch, cut.versions.get("inputs") or cut.created_by).created_at
    speech = select(Node.id).where(Node.canvas_id == cut.canvas_id, Node.kind == "audio", Node.created_at < chosen_at)
    return set(db.scalars(speech)) - {each.node_id for each in cut.inputs}


def _make(db: Db, canvas_id: str, run_id: str, operations: list[Operation]) -> None:
    """The batch has the run's id."""
    if not db.find(Run, run_id):
        batches.apply(db, canvas_id, run_id, operations)
        runs.start(db, canvas_id, run_id, [Wish(node_id=each.node_id) for each in operations])


def _sibling(db: Db, origin: Node, name: str, fields: Fields) -> Operation:
    """Asking again brings the same node up to date, unless someone has given it changes of its own."""
    if node := db.find(Node, node_id := digest(origin.id, name)):
        edited = any((by := node.versions.get(field)) and not db.find(Run, by) for field in fields.given())
        fields = Fields() if edited and not node.deleted else fields.model_copy(update={"deleted": False})
        return Update.of(node, fields)
    fields.title = f"{origin.name[:NAME_LENGTH]} · {name}"
    return Create(op="create", node_id=node_id, kind="video" if origin.kind == "group" else "image", fields=fields)
