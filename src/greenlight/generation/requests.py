"""Exactly what would be sent: one real model, every default filled in, inputs named by their content."""

from typing import Literal

from pydantic import BaseModel, JsonValue

from greenlight.canvas.recipes import Quality, Role
from greenlight.core.money import Money
from greenlight.generation.pricing import Tariff
from greenlight.media.cuts.timeline import Timeline
from greenlight.media.posters.layout import Layout, Ratio

MediaKind = Literal["image", "video", "audio"]


class Reference(BaseModel):
    role: Role
    # Both are empty in a forecast, for an input that has not been made yet.
    asset_id: str
    sha256: str


class Request(BaseModel):
    kind: MediaKind = "image"
    provider: str
    model: str
    connection: str | None = None
    address: str | None = None
    options: dict[str, JsonValue] = {}
    prompt: str = ""
    # The prices, offers and dates that the prompt or layout spells out.
    facts: list[str] = []
    layout: Layout | None = None
    timeline: Timeline | None = None
    # For sound there is no ratio, and the size is zero.
    ratio: Ratio | None = None
    size: tuple[int, int] = (0, 0)
    quality: Quality | None = None
    duration: int | None = None
    voice: str | None = None
    references: list[Reference]
    # Further pictures of its subjects, for which the model has no room. Null where there are none.
    unsent_pictures: int | None = None
    # Both are null for a built-in renderer and nothing else.
    price: Money | None = None
    tariff: Tariff | None = None

    def is_same_as(self, other: "Request") -> bool:
        """The length of speech follows from the references, and an older stored request lacks it."""
        derived = {"timeline": {"parts": {"__all__": {"speech_seconds"}}}}
        return self == other or self.model_dump(exclude=derived) == other.model_dump(exclude=derived)

    @property
    def has_frames(self) -> bool:
        return any(each.role == "first_frame" for each in self.references)

    @property
    def is_estimate(self) -> bool:
        return self.tariff is not None and not self.tariff.is_exact
