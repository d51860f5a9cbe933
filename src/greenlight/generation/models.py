"""What a model can do and what it costs. The catalogue lists these, and a connection keeps the confirmed ones."""

from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, Field, JsonValue

from greenlight.canvas.recipes import Quality
from greenlight.core.wording import Key, Line, Words
from greenlight.generation.pricing import Tariff
from greenlight.generation.requests import MediaKind
from greenlight.media.posters.layout import Ratio

CHAT = "chat"
USUAL_WINDOW_TOKENS = 128_000

Edge = Annotated[int, Field(ge=16, le=16_384)]


class Seconds(BaseModel, extra="forbid"):
    shortest: int = Field(ge=1, le=600)
    longest: int = Field(ge=1, le=600)
    step: int = Field(1, ge=1, le=600)

    @property
    def choices(self) -> range:
        return range(self.shortest, self.longest + 1, self.step)

    def __str__(self) -> str:
        return "/".join(map(str, self.choices)) if self.step > 1 else f"{self.shortest}–{self.longest}"


class Abilities(BaseModel, extra="forbid", str_strip_whitespace=True):
    kind: MediaKind | Literal["chat"]
    sizes: dict[Ratio, tuple[Edge, Edge]] = Field({}, description="At medium quality.")
    qualities: dict[Quality, Annotated[float, Field(gt=0, le=16)]] = Field(
        {"medium": 1}, min_length=1, description="Each quality that it has, and how that scales the sizes."
    )
    seconds: Seconds | None = None
    voices: list[Line] = Field([], max_length=200, description="The first is used where none is named.")
    min_references: int = Field(0, ge=0, le=64)
    max_references: int = Field(0, ge=0, le=64)
    frames: int = Field(0, ge=0, le=2, description="In place of references: 1 takes a first frame, 2 also a last.")
    max_prompt_characters: int = Field(10_000, ge=1, le=10**6)
    vision: bool = Field(False, description="Chat: it can be sent pictures.")
    window_tokens: int = Field(USUAL_WINDOW_TOKENS, ge=8000, le=10**8, description="Chat.")
    options: dict[str, JsonValue] = Field({}, description="For its provider alone.")

    @property
    def usual_quality(self) -> Quality:
        return "medium" if "medium" in self.qualities else next(iter(self.qualities))


class Model(Abilities):
    name: Line = Field(min_length=1, description="As the service knows it.")
    provider: Key = Field(description="The shape of API that it is called by, or `chat`.")
    tariff: Tariff | None = Field(None, description="Only a chat model may have none.")
    priced_on: date | None = None
    source: Line | Words = Field("", description="Where the price comes from.")
