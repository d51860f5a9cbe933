"""What a picture should become. One model serves the agent, the page and the API."""

from typing import Literal

from pydantic import BaseModel, Field

from greenlight.media.posters.layout import Layout, Ratio

Quality = Literal["low", "medium", "high"]
Role = Literal["product", "character", "style", "reference", "text"]


class Recipe(BaseModel, extra="forbid"):
    prompt: str | None = Field(None, max_length=32_000, description="For an image model")
    layout: Layout | None = Field(None, description="In place of a prompt: a poster, typeset free around one photo")
    ratio: Ratio | None = None
    quality: Quality | None = None
    model: str | None = Field(None, max_length=200, description="Leave out unless the user named one")

    @property
    def shape(self) -> Ratio:
        return self.ratio or ("3:4" if self.layout else "1:1")


class Input(BaseModel, extra="forbid"):
    node_id: str
    role: Role = "reference"
