"""What a poster says and how it is arranged. Cheap to import: the renderer is in `render`."""

from typing import Literal

from pydantic import BaseModel, Field

from greenlight.core.wording import Words

Composition = Literal["burst", "gallery", "blocks"]

# In the order in which they are offered.
COMPOSITIONS: dict[Composition, Words] = {
    "burst": Words(
        en="Loud sale: rays of colour, a heavy headline and a price tag", zh="热烈促销：放射底纹、粗体大标题、醒目价签"
    ),
    "gallery": Words(
        en="Quiet editorial: pale paper, serif type and a large photo", zh="杂志风：浅色纸面、宋体标题、大幅照片"
    ),
    "blocks": Words(
        en="Modern grid: edge-to-edge colour blocks and geometric tiles", zh="现代色块：满版拼色、几何图案"
    ),
}

Ratio = Literal["1:1", "3:4", "4:5", "9:16", "16:9", "4:3", "2:3", "3:2"]

SIZES: dict[Ratio, tuple[int, int]] = {
    "1:1": (1080, 1080),
    "3:4": (1080, 1440),
    "4:5": (1080, 1350),
    "9:16": (1080, 1920),
    "16:9": (1920, 1080),
    "4:3": (1440, 1080),
    "2:3": (1080, 1620),
    "3:2": (1620, 1080),
}


class Layout(BaseModel, extra="forbid"):
    composition: Composition
    headline: str = Field(max_length=120, pattern=r"\S")
    subline: str = Field(default="", max_length=200)
    price: str = Field(default="", max_length=40)
    offer: str = Field(default="", max_length=100)
    brand: str = Field(default="", max_length=60)
    date: str = Field(default="", max_length=80)
    note: str = Field(default="", max_length=300)
