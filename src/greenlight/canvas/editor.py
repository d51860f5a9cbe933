"""Writes the nodes of one batch, and refuses what would make no sense. All that it needs is loaded in two queries."""

import itertools
from collections.abc import Sequence

from sqlalchemy import func, select

from greenlight.assets.intake import Asset
from greenlight.canvas import graph
from greenlight.canvas.nodes import AGENT, NOT_HERE, Edge, Node, Take
from greenlight.canvas.operations import Create, Fields, Operation, Restore
from greenlight.canvas.placement import Placer
from greenlight.canvas.recipes import FACTS, Input, Recipe, Role, Shot
from greenlight.core.errors import Conflict, NotFound, Problem
from greenlight.core.ids import new_id
from greenlight.core.transaction import Db
from greenlight.core.wording import MAX_PROSE
from greenlight.media.posters.layout import WORDS

FACT_LENGTH = 200
POSTER_ROLES: tuple[Role, ...] = ("product", "scene", "logo")


class Editor:
    def __init__(self, db: Db, canvas_id: str, operations: Sequence[Operation]) -> None:
        self._db, self._canvas_id = db, canvas_id
        self._placer = Placer(db, canvas_id, [each for each in operations if isinstance(each, Create)])
        named = {each.node_id for each in operations} | {each.fields.group_id or "" for each in operations}
        named |= {source.node_id for each in operations for source in each.fields.inputs or []}
        self._nodes = {node.id: node for node in db.all(select(Node).where(Node.id.in_(named)))}
        files = [each.asset_id for each in operations if isinstance(each, Create) and each.asset_id]
        self._assets = {asset.id: asset for asset in db.all(select(Asset).where(Asset.id.in_(files)))} if files else {}
        self._last_number: int | None = None

    def find(self, node_id: str) -> Node:
        node = self._nodes.get(node_id) or self._db.find(Node, node_id)
        if not node or node.canvas_id != self._canvas_id:
            raise NotFound(*NOT_HERE)
        return node

    def create(self, create: Create, batch_id: str) -> Node:
        """It starts out deleted, so that bringing it in is a write like any other, which an undo can take back."""
        if create.node_id in self._nodes:
            raise Conflict("That node exists already.", "这个节点已经存在。")
        asset = self._asset_for(create)
        sources = [self.find(each.node_id) for each in create.fields.inputs or []]
        group = self.find(create.fields.group_id) if create.fields.group_id else None
        number = create.number if isinstance(create, Restore) else self._next_number()
        node = Node(id=create.node_id, canvas_id=self._canvas_id, number=number, kind=create.kind)
        node.title = asset.name if asset else ""
        node.text, node.group_id, node.recipe, node.shot = "", "", Recipe(), Shot()
        node.frame = create.fields.frame or self._placer.place(create, asset, sources, group)
        node.edges, node.takes, node.versions, node.created_by = [], [], {}, batch_id
        if isinstance(create, Restore):
            node.takes = [Take(canvas_id=self._canvas_id, **dict(each)) for each in create.takes]
            node.created_by = AGENT if create.by_agent else batch_id
            node.versions = {"recipe": batch_id} if create.edited else {}
        elif asset and asset.kind == "text":
            node.text = _fitting_text(asset)
        elif asset:
            node.add_take(Take(id=new_id(), asset=asset), choose=True)
        self.write(node, create.fields, is_new=True)
        node.deleted = True
        self._nodes[node.id] = node
        self._db.add(node)
        return node

    def write(self, node: Node, fields: Fields, *, is_new: bool = False) -> None:
        self._check(node, fields, is_new)
        for name, value in fields.given().items():
            if name == "inputs":
                self._connect(node, value)
            else:
                setattr(node, name, value)

    def _check(self, node: Node, fields: Fields, is_new: bool) -> None:
        if (fields.recipe or fields.shot) and not node.is_media:
            raise Problem("Only a picture, clip or sound has a recipe or is a shot.")
        if node.kind == "audio" and fields.shot and fields.shot.seconds:
            raise Problem("Speech is never trimmed. Shorten its words.", "配音不能裁剪，请缩短台词。")
        if fields.text and node.kind not in ("text", "fact", "subject"):
            raise Problem("Only a text, a fact or a subject has text.")
        if node.kind == "fact" and len(fields.text or "") > FACT_LENGTH:
            raise Problem(f"A fact has at most {FACT_LENGTH} characters.", f"一项事实不能超过 {FACT_LENGTH} 字。")
        if fields.take_id is not None and fields.take_id not in [take.id for take in node.takes]:
            raise NotFound("That take is not this node's.", "这个版本不属于该节点。")
        if fields.group_id and (node.kind == "group" or self.find(fields.group_id).kind != "group"):
            raise Problem("A node can be in a group, and a group in nothing.", "只有普通节点可以放进分组。")
        if fields.inputs:
            sources = {each.node_id: self.find(each.node_id) for each in fields.inputs}
            if len(sources) < len(fields.inputs):
                raise Problem("Those nodes are connected already.", "这两个节点已经相连。")
            _check_kinds(node, [sources[each.node_id] for each in fields.inputs])
            if not is_new and sources.keys() & graph.downstream_ids(self._db, [node.id]):
                raise Problem(f"“{node.name}” cannot be made from itself.", f"“{node.name}”不能以自身作为输入。")

    def _asset_for(self, create: Create) -> Asset | None:
        if not create.asset_id:
            return None
        asset = self._assets.get(create.asset_id) or self._db.require(Asset, create.asset_id)
        if asset.kind != create.kind:
            raise Problem(f"{asset.name} is {asset.kind}, so it cannot fill a node of kind {create.kind}.")
        return asset

    def _connect(self, node: Node, inputs: list[Input]) -> None:
        slots = (slot for slot in itertools.count(1) if slot not in [each.slot for each in inputs])
        edges: list[Edge] = []
        for position, each in enumerate(inputs):
            source = self.find(each.node_id)
            slot = (each.slot or next(slots)) if source.kind == "image" else None
            taken = [edge.role for edge in edges]
            wanted = each.role if "role" in each.model_fields_set else _likely_role(source, node, taken)
            role = _role(source, wanted, taken)
            edges.append(Edge(source_id=source.id, source=source, role=role, position=position, slot=slot))
        # Edges from deleted nodes are not seen, and so not named. They stay, for when the deletion is undone.
        named = {each.node_id for each in inputs}
        node.edges = [*edges, *(edge for edge in node.edges if edge.source.deleted and edge.source_id not in named)]

    def _next_number(self) -> int:
        if self._last_number is None:
            highest = select(func.max(Node.number)).where(Node.canvas_id == self._canvas_id)
            self._last_number = self._db.scalar(highest) or 0
        self._last_number += 1
        return self._last_number


def _check_kinds(node: Node, sources: list[Node]) -> None:
    if any(each.kind == "group" for each in (node, *sources)):
        raise Problem("A group cannot be connected.", "分组不能连线。")
    if node.kind in ("fact", "font"):
        raise Problem("A fact or a font takes no inputs.", "事实和字体不接受输入。")
    if node.kind == "subject" and any(each.kind != "image" for each in sources):
        raise Problem("A character, product or place takes only pictures.", "角色、商品或场景只能连入图片。")


def _likely_role(source: Node, node: Node, taken: list[Role]) -> Role:
    if source.kind == "text":
        return "text"
    if source.kind == node.kind == "video" and not node.recipe.cut:
        return "first_frame"
    free = [role for role in POSTER_ROLES if role not in taken]
    return free[0] if node.recipe.layout and free else "reference"


def _role(source: Node, wanted: Role, taken: list[Role]) -> Role:
    """A fact that is linked without saying what it is takes the role that its title names, or a free one."""
    if source.kind == "font":
        return "font"
    if source.kind != "fact":
        return "reference" if wanted in (*FACTS, "font") else wanted
    if not (free := [role for role in FACTS if role not in taken]):
        raise Problem(
            "A node takes one price, one offer and one date.", "一个节点最多连入一项价格、一项优惠和一项时间。"
        )
    if wanted in free:
        return wanted
    return next((role for role in free if source.title.partition(" · ")[0].casefold() in (role, WORDS[role])), free[0])


def _fitting_text(asset: Asset) -> str:
    if len(text := asset.text()) > MAX_PROSE:
        raise Problem(
            f"{asset.name} has more than the {MAX_PROSE:,} characters that a node holds. Attach it in the chat.",
            f"{asset.name} 超过了单个节点的 {MAX_PROSE:,} 字上限，请改为在对话中附上。",
        )
    return text
