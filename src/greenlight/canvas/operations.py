"""The two things that can be done to a canvas, by hand or by the agent."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, AwareDatetime, BaseModel, Field

from greenlight.canvas.nodes import FieldName, Frame, Node, NodeKind, Versions
from greenlight.canvas.recipes import MAX_INPUTS, Input, Recipe, Shot
from greenlight.core.ids import ClientId
from greenlight.core.wording import Line, Prose, Words

# SQLite forgets the zone.
Time = Annotated[
    AwareDatetime,
    Field(gt=datetime(1900, 1, 1, tzinfo=UTC), lt=datetime(9000, 1, 1, tzinfo=UTC)),
    AfterValidator(lambda time: time.astimezone(UTC)),
]


class Fields(BaseModel, extra="forbid"):
    """New values for a node. A null leaves that field as it is."""

    title: Line | None = None
    text: Prose | None = None
    recipe: Recipe | None = None
    inputs: list[Input] | None = Field(None, max_length=MAX_INPUTS)
    shot: Shot | None = None
    frame: Frame | None = None
    take_id: str | None = None
    group_id: str | None = Field(None, description="Empty takes it out of its group.")
    deleted: bool | None = None

    def given(self) -> dict[FieldName, Any]:
        values: dict[Any, Any] = dict(self)
        return {name: value for name, value in values.items() if value is not None}

    def under(self, other: "Fields | None") -> "Fields":
        return Fields.model_validate(self.given() | (other.given() if other else {}))


class Create(BaseModel, extra="forbid"):
    op: Literal["create"]
    node_id: ClientId
    kind: NodeKind
    asset_id: str | None = Field(None, description="A file to show: a picture's first take, or a text's content.")
    fields: Fields = Fields()


class KeptTake(BaseModel):
    id: str
    asset_id: str
    created_at: Time
    basis: Line | None
    paid: bool
    findings: list[Words]


class Restore(Create):
    """A node of a copied canvas, exactly as it was. No client and no tool can send one."""

    number: int
    by_agent: bool
    edited: bool
    takes: list[KeptTake]


class Update(BaseModel, extra="forbid"):
    op: Literal["update"]
    node_id: str
    fields: Fields
    base: Versions = Field(description="The versions seen: of each field written, and of any that must not have moved.")

    @classmethod
    def of(cls, node: Node, fields: Fields) -> Self:
        """Based on the node as it is now."""
        return cls(op="update", node_id=node.id, fields=fields, base=node.versions)


Operation = Annotated[Create | Update, Field(discriminator="op")]
