"""What a cut shows and says, in order. Cheap to import: the renderer is in `render`."""

import math
from typing import Annotated

from pydantic import BaseModel, Field, NonNegativeInt

MAX_MINUTES = 20
MAX_BEDS = 8
MAX_CAPTION_CHARACTERS = 50_000  # More than twice what can be said in that time


class Part(BaseModel, extra="forbid"):
    seconds: float = Field(gt=0, allow_inf_nan=False)
    picture: NonNegativeInt | None = None
    """The source that is shown: a clip or a still."""
    slate: str = ""
    """Words on a plain card, shown while there is no picture."""
    speech: list[NonNegativeInt] = []
    """Sources played one after another from the part's start."""
    speech_seconds: list[Annotated[float, Field(gt=0, allow_inf_nan=False)]] | None = None
    """How long each of those lasts, if that is known."""
    captions: list[str] = []
    """The lines said in this part, in order."""


class Timeline(BaseModel, extra="forbid"):
    parts: list[Part]
    beds: list[NonNegativeInt] = []
    """Sources of music or voice-over, which all start with the cut and fade at its end."""
    burn_captions: bool = True

    @property
    def seconds(self) -> float:
        return math.fsum(part.seconds for part in self.parts)
