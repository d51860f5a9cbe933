"""What a picture or clip should become. One model serves the agent, the page and the API."""

import re
import unicodedata
from typing import Literal, Self

from pydantic import BaseModel, Field

from greenlight.media.posters.layout import SIZES, Layout, Ratio

Quality = Literal["low", "medium", "high"]
Role = Literal["product", "character", "style", "reference", "first_frame", "last_frame", "text"]


class Specs(BaseModel, extra="forbid"):
    ratio: Ratio | None = None
    duration: int | None = Field(None, ge=1, le=100_000, description="Seconds")
    quality: Quality | None = None
    voice: str | None = Field(None, max_length=200)
    model: str | None = Field(None, max_length=200, description="Only if the user named one")


class Recipe(Specs):
    prompt: str | None = Field(None, max_length=32_000)
    layout: Layout | None = Field(None, description="In place of a prompt, for a poster")
    prefer: Literal["cheap", "best"] | None = None

    @property
    def specs(self) -> Specs:
        return Specs(**{name: getattr(self, name) for name in Specs.model_fields})

    def merged(self, changes: Specs) -> Self:
        """What is left out stays, except that a prompt and a layout replace each other."""
        given = {name: value for name, value in changes if value is not None}
        cleared = {"prompt": None, "layout": None} if "prompt" in given or "layout" in given else {}
        return self.model_copy(update=cleared | given)

    def ratio_for(self, kind: str) -> Ratio:
        return self.ratio or ("16:9" if kind == "video" else "3:4" if self.layout else "1:1")


class Input(BaseModel, extra="forbid"):
    node_id: str
    role: Role = "reference"
    slot: int | None = Field(
        None,
        ge=1,
        le=99,
        description='What a prompt\'s "image 2" means. It never shifts; null takes the lowest free one.',
    )


def ratios_in(text: str) -> list[Ratio]:
    """The ones that we have, written as 3:4, 3x4 or 3比4."""
    found = re.findall(r"(\d+)\s*[:x×/比]\s*(\d+)", unicodedata.normalize("NFKC", text))
    return [ratio for ratio in SIZES if tuple(ratio.split(":")) in found]
