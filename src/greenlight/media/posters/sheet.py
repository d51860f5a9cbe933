"""The page as every composition must respect it, and what the program checks of the result."""

from dataclasses import dataclass
from itertools import combinations

from pydantic import BaseModel

from greenlight.media.posters.layers import Box, grown

# The shares of a phone's screen that story and short-video apps cover with their own controls.
_CHROME_TOP, _CHROME_BOTTOM = 250 / 1920, 340 / 1920
_SAFE_MARGIN = 4


class Mark(BaseModel):
    """Where a template put something. `what` is a field, or "product", "logo" or "scene"."""

    what: str
    box: Box
    size: float = 0
    """Of the type, or of the product's mount."""


@dataclass(frozen=True)
class Sheet:
    width: int
    height: int

    @property
    def chrome(self) -> tuple[int, int]:
        phone = 1.7 <= self.height / self.width <= 2.3
        return (round(self.height * _CHROME_TOP), round(self.height * _CHROME_BOTTOM)) if phone else (0, 0)

    @property
    def unit(self) -> float:
        """Every measure is a multiple of this: about a hundredth of the side of a square with the same room."""
        height = self.height - sum(self.chrome)
        return float(min((self.width * height) ** 0.5, 1.45 * min(self.width, height)) / 100)

    @property
    def safe(self) -> Box:
        """Words and the logo stay inside."""
        margin = round(_SAFE_MARGIN * self.unit)
        top, bottom = (max(margin, zone) for zone in self.chrome)
        return margin, top, self.width - margin, self.height - bottom

    def holds(self, marks: list[Mark]) -> bool:
        """Whether nothing is outside the safe area or on top of something else."""
        parts = [mark for mark in marks if mark.what != "scene"]
        inside = all(_common(mark.box, self.safe) == mark.box for mark in parts if mark.what != "product")
        boxes = [grown(mark.box, -self.unit / 4) for mark in parts]
        return inside and not any(_common(one, other) for one, other in combinations(boxes, 2))


def _common(one: Box, other: Box) -> Box | None:
    (left, top), (right, bottom) = map(max, one[:2], other[:2]), map(min, one[2:], other[2:])
    return (left, top, right, bottom) if left < right and top < bottom else None
