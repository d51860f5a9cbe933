"""A whole canvas apart from the database: what an export holds and a copy is made from."""

from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Literal, Self, TypeVar

from pydantic import BaseModel, Field, StringConstraints, model_validator

from greenlight.canvas.nodes import Frame, NodeKind
from greenlight.canvas.operations import KeptTake, Time
from greenlight.canvas.recipes import MAX_INPUTS, Input, Recipe, Shot
from greenlight.core.money import totals
from greenlight.core.wording import Language, Line, Prose
from greenlight.generation.requests import Request
from greenlight.handover.provenance import Making, Overheads
from greenlight.media.cuts.timeline import MAX_MINUTES

# Goes up when an older Greenlight would import an export wrongly.
VERSION = 1
LAST_NUMBER = 100_000_000

T = TypeVar("T")
Many = Annotated[list[T], Field(fail_fast=True)]


class SavedFile(BaseModel):
    id: str
    name: Line
    sha256: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]
    generated: bool


class SavedTake(KeptTake):
    id: Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9]{1,64}$")]
    making: Making | None


class SavedNode(BaseModel):
    id: str
    number: int = Field(ge=1, le=LAST_NUMBER)
    kind: NodeKind
    title: Line
    text: Prose
    # Whether the agent had a hand in its text.
    by_agent: bool
    # Whether its recipe or inputs were changed on purpose, which making all sizes again must respect.
    edited: bool
    recipe: Recipe | None
    shot: Shot | None
    inputs: list[Input] = Field(max_length=MAX_INPUTS)
    frame: Frame
    group_id: str | None
    take_id: str | None
    takes: Many[SavedTake]


class SavedMessage(BaseModel):
    author: Literal["user", "agent"]
    created_at: Time
    text: Prose
    asset_ids: Many[str] = []
    selection: dict[Annotated[str, StringConstraints(pattern=r"^n[0-9]{1,9}$")], str] = {}
    language: Language = "en"


class SavedConversation(BaseModel):
    title: Line
    created_at: Time
    messages: Many[SavedMessage]


class Heading(BaseModel):
    """What every version of the format has."""

    format: Literal["greenlight-canvas"]
    version: int = Field(ge=1)


class Snapshot(Heading):
    name: Line
    files: Many[SavedFile]
    nodes: Many[SavedNode]
    conversations: Many[SavedConversation]
    overheads: Overheads

    def sources_first(self) -> list[SavedNode]:
        nodes = {node.id: node for node in self.nodes}
        needs = {node.id: [*filter(None, [node.group_id]), *(e.node_id for e in node.inputs)] for node in self.nodes}
        try:
            return [nodes[each] for each in TopologicalSorter(needs).static_order()]
        except (CycleError, KeyError):
            raise ValueError("a node's input or group is missing, or is the node itself") from None

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        """What a node may hold is left to the gate that writes it."""
        takes = [take for node in self.nodes for take in node.takes]
        makings = [take.making for take in takes if take.making]
        for rows, key in ((self.files, "id"), (self.nodes, "id"), (self.nodes, "number"), (takes, "id")):
            if len({getattr(row, key) for row in rows}) < len(rows):
                raise ValueError(f"two things have the same {key}")
        used = {take.asset_id for take in takes} | {e.asset_id for one in makings for e in one.request.references}
        used |= {each for talk in self.conversations for message in talk.messages for each in message.asset_ids}
        if used - {file.id for file in self.files}:
            raise ValueError("a file is used that is not listed")
        if not all(_could_be_rendered(making.request) for making in makings):
            raise ValueError("the record of a poster or cut is impossible")
        # Raises if it is more than an amount can hold.
        totals([*self.overheads.chat, *self.overheads.other, *(making.charged for making in makings)])
        self.sources_first()
        return self


def _could_be_rendered(request: Request) -> bool:
    if request.layout:
        roles = [each.role for each in request.references]
        return bool(request.ratio) and len(roles) == len({"product", "scene", "logo", "font"}.intersection(roles))
    return not request.timeline or sum(part.seconds for part in request.timeline.parts) < MAX_MINUTES * 60 + 1
