"""The rows of a canvas."""

from collections.abc import Set
from typing import Literal, Self

from pydantic import BaseModel, Field
from sqlalchemy import ForeignKey, String, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from greenlight.assets.intake import Asset
from greenlight.canvas.recipes import Input, Recipe, Role, Shot, fill, show
from greenlight.core.errors import NotFound
from greenlight.core.ids import digest
from greenlight.core.tables import OnCanvas, Owned, Typed
from greenlight.core.transaction import Db
from greenlight.core.wording import Words
from greenlight.media.posters.layout import Ratio

# A subject is a character, product or place: its title is its name, and its inputs are its pictures.
NodeKind = Literal["text", "image", "video", "audio", "font", "fact", "subject", "group"]
FieldName = Literal["title", "text", "recipe", "inputs", "shot", "frame", "take_id", "group_id", "deleted"]
# A field's version is the id of the batch that last wrote it, and absent until one does. Unlike a counter, a client
# can name it before the server has answered, and an undo can put it back.
Versions = dict[FieldName, str]

SURFACE = "surface:"
# Stands for the agent's batches on a copied canvas, which has none of them.
AGENT = "agent"
NOT_HERE = ("That node is not on this canvas.", "这张画布上没有这个节点。")
FARTHEST = 10_000_000


class Frame(BaseModel, extra="forbid"):
    x: float = Field(ge=-FARTHEST, le=FARTHEST)
    y: float = Field(ge=-FARTHEST, le=FARTHEST)
    width: float = Field(ge=20, le=FARTHEST)
    height: float = Field(ge=20, le=FARTHEST)

    @classmethod
    def nearest(cls, x: float, y: float, width: float, height: float) -> Self:
        """For one that we work out, which may have come to lie past the edge of the canvas."""
        x, y, width, height = (min(max(each, -FARTHEST), FARTHEST) for each in (x, y, width, height))
        return cls(x=x, y=y, width=width, height=height)


class Canvas(Owned):
    __tablename__ = "canvases"

    name: Mapped[str]
    trashed: Mapped[bool] = mapped_column(default=False)


class Edge(Owned):
    __tablename__ = "edges"

    source_id: Mapped[str] = mapped_column(ForeignKey("nodes.id"), index=True)
    target_id: Mapped[str] = mapped_column(ForeignKey("nodes.id"), index=True)
    position: Mapped[int]
    slot: Mapped[int | None]
    role: Mapped[Role] = mapped_column(String)

    source: Mapped["Node"] = relationship(foreign_keys=source_id)


class Take(OnCanvas):
    """One result of a node. It is never overwritten."""

    __tablename__ = "takes"

    node_id: Mapped[str] = mapped_column(ForeignKey("nodes.id"), index=True)
    asset_id: Mapped[str] = mapped_column(ForeignKey("assets.id"))
    # Both are null for a file that the user brought. A copied take has a basis and no job.
    job_id: Mapped[str | None] = mapped_column(unique=True)
    basis: Mapped[str | None]
    paid: Mapped[bool] = mapped_column(default=False)
    # Where it differs from what was ordered.
    findings: Mapped[list[Words]] = mapped_column(Typed(list[Words]), default=list, server_default="[]")

    asset: Mapped[Asset] = relationship(lazy="joined")

    def subjects(self, changed: Set[str]) -> list[str]:
        return [self.node_id]


class Node(OnCanvas):
    __tablename__ = "nodes"
    __table_args__ = (UniqueConstraint("canvas_id", "number"),)

    number: Mapped[int]
    # The id of a batch, or AGENT.
    created_by: Mapped[str]
    kind: Mapped[NodeKind] = mapped_column(String)
    title: Mapped[str] = mapped_column(default="")
    text: Mapped[str] = mapped_column(default="")
    recipe: Mapped[Recipe] = mapped_column(Typed(Recipe), default=Recipe())
    shot: Mapped[Shot] = mapped_column(Typed(Shot), default=Shot(), server_default="{}")
    frame: Mapped[Frame] = mapped_column(Typed(Frame))
    take_id: Mapped[str | None]
    # Empty for none. It outlives its group, so that undoing a deletion brings the members back.
    group_id: Mapped[str] = mapped_column(default="")
    # A deleted node keeps its row, edges and takes, for undo and for results still on their way.
    deleted: Mapped[bool] = mapped_column(default=False)
    versions: Mapped[Versions] = mapped_column(Typed(Versions), default=dict)

    edges: Mapped[list[Edge]] = relationship(
        foreign_keys=Edge.target_id, order_by=Edge.position, cascade="all, delete-orphan", lazy="selectin"
    )
    takes: Mapped[list[Take]] = relationship(order_by=Take.created_at, lazy="selectin")

    @property
    def short_id(self) -> str:
        return f"n{self.number}"

    @property
    def name(self) -> str:
        return self.title or f"#{self.number}"

    @property
    def is_media(self) -> bool:
        return self.kind in ("image", "video", "audio")

    @property
    def ratio(self) -> Ratio:
        return self.recipe.ratio_for(self.kind)

    @property
    def take(self) -> Take | None:
        return next((take for take in self.takes if take.id == self.take_id), None)

    @property
    def take_number(self) -> int | None:
        return next((number for number, take in enumerate(self.takes, 1) if take.id == self.take_id), None)

    @property
    def live_edges(self) -> list[Edge]:
        return [edge for edge in self.edges if not edge.source.deleted]

    @property
    def inputs(self) -> list[Input]:
        return [Input(node_id=edge.source_id, role=edge.role, slot=edge.slot) for edge in self.live_edges]

    @property
    def prompt(self) -> str:
        """The recipe's own words, then those of each text input."""
        texts = [edge.source.text for edge in self.live_edges if edge.source.kind == "text"]
        return "\n\n".join(filter(None, map(str.strip, [self.recipe.prompt or "", *texts])))

    @property
    def facts(self) -> dict[str, str]:
        return {edge.role: edge.source.text for edge in self.live_edges if edge.source.kind == "fact"}

    @property
    def shown_facts(self) -> list[str]:
        """The values of those that its recipe refers to."""
        return [value for name, value in self.facts.items() if name in self.recipe.fact_names]

    @property
    def marks(self) -> dict[str, str]:
        written = [f"{{{name}}}" for name in self.recipe.marks] if (facts := self.facts) else []
        return {mark: show(mark, facts) for mark in written}

    @property
    def unshown_facts(self) -> list[str]:
        return [name for name in self.facts if name not in self.recipe.fact_names]

    @property
    def portraits(self) -> list["Node"]:
        if self.kind != "subject":
            return []
        return [edge.source for edge in self.live_edges if edge.source.kind == "image"]

    @property
    def ingredients(self) -> list["Node"]:
        """Its inputs, with a subject's pictures in place of the subject."""
        return [each for edge in self.live_edges for each in edge.source.portraits or [edge.source]]

    @property
    def key_frames(self) -> list["Node"]:
        return [edge.source for edge in self.live_edges if edge.role == "first_frame" and edge.source.kind == "image"]

    @property
    def is_configured(self) -> bool:
        return self.is_media and bool(self.recipe.layout or self.recipe.cut or self.prompt)

    def basis(self) -> str:
        """Everything that a new take would be made from, as its author wrote it."""
        return digest(self.recipe, [(edge.role, *_share(edge.source, self)) for edge in self.live_edges])

    def subjects(self, changed: Set[str]) -> list[str]:
        """What is made from a node looks no different when it is moved or renamed."""
        return [self.id] if changed - {"frame", "title", "group_id", "versions"} else [SURFACE + self.id]

    def add_take(self, take: Take, *, choose: bool) -> None:
        take.canvas_id = self.canvas_id
        self.takes.append(take)
        if choose or not self.take_id:
            self.take_id = take.id


def _share(source: Node, user: Node) -> list[object]:
    """What one input contributes to a take."""
    share: list[object] = [source.text, _chosen(source)]
    if source.kind == "subject":
        share += [source.title, *map(_chosen, source.portraits)]
    if user.recipe.cut:
        stand_in = [] if source.take_id else [source.title, *map(_chosen, source.key_frames)]
        said = fill(source.prompt, source.facts) if source.kind == "audio" else ""
        share += [source.shot.number, source.shot.dialogue, source.shot.seconds, source.recipe.duration, said, stand_in]
    return share


def _chosen(node: Node) -> str | None:
    return node.take_id and first_take_id(node.take_id)


def copied_take_id(take_id: str, canvas_id: str) -> str:
    """It begins with its original's id, which is all that a basis covers. So every basis holds on the copy too."""
    return f"{first_take_id(take_id)}-{digest(canvas_id)[:16]}"


def first_take_id(take_id: str) -> str:
    return take_id.partition("-")[0]


def find(db: Db, canvas_id: str, node_id: str) -> Node:
    node = db.find(Node, node_id)
    if not node or node.canvas_id != canvas_id:
        raise NotFound(*NOT_HERE)
    return node


def unused_id(db: Db, *parts: object) -> str:
    """The same for the same parts, until a node has it."""
    node_id = digest(*parts)
    while db.find(Node, node_id):
        node_id = digest(node_id)
    return node_id
