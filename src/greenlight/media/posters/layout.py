"""What a poster says and how it is arranged. Cheap to import: the renderer is in `render`."""

import re
from typing import Literal

from pydantic import BaseModel, Field, field_validator

from greenlight.core.errors import Problem
from greenlight.core.wording import Words

Composition = Literal["burst", "gallery", "blocks", "stage", "cover", "luxe", "event", "plain"]

# In the order in which they are offered.
COMPOSITIONS: dict[Composition, Words] = {
    "burst": Words(en="Loud sale: rays and a price tag", zh="热烈促销：放射底纹、粗体大标题、醒目价签"),
    "gallery": Words(en="Quiet editorial: paper and serif", zh="杂志风：浅色纸面、宋体标题、大幅照片"),
    "blocks": Words(en="Modern grid: colour blocks", zh="现代色块：满版拼色、几何图案"),
    "stage": Words(en="Product on a pastel podium", zh="产品展台：柔和底色、商品立于台上"),
    "cover": Words(en="Words over a full-bleed scene", zh="满版场景：文字压在整幅画面上"),
    "luxe": Words(en="Minimal luxury: dark and gold", zh="极简奢华：深色底、金色细线、大量留白"),
    "event": Words(en="Huge type and date", zh="活动海报：超大标题、醒目日期"),
    "plain": Words(en="Flat white: shop photo or menu", zh="纯色底：白底主图、菜单价目"),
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


SHORTEST_SIDE, LONGEST_SIDE = 320, 5000
MOST_ELONGATED = 4
MOST_COLOURS = 3

# The fields that are set in type, with their Chinese names.
WORDS = {
    "headline": "标题",
    "subline": "副标题",
    "price": "价格",
    "offer": "优惠",
    "brand": "品牌",
    "date": "时间",
    "note": "备注",
}


# Validators stand in for patterns here, because every byte of the schema goes to the chat model with each request.
class Style(BaseModel, extra="forbid"):
    type: Literal["bold", "serif", "light"] | None = None
    colours: list[str] | None = None
    placement: Literal["left", "right", "top", "bottom"] | None = None
    emphasis: Literal["headline", "price", "product"] | None = None

    @field_validator("colours")
    @classmethod
    def _hex(cls, colours: list[str] | None) -> list[str] | None:
        if colours and (len(colours) > MOST_COLOURS or not all(re.fullmatch("#[0-9a-fA-F]{6}", c) for c in colours)):
            raise ValueError(f"Give up to {MOST_COLOURS} colours as #RRGGBB, the main one first")
        return colours or None


class Layout(BaseModel, extra="forbid"):
    composition: Composition
    headline: str = Field(max_length=120, pattern=r"\S")
    subline: str = Field(default="", max_length=500)
    price: str = Field(default="", max_length=40)
    offer: str = Field(default="", max_length=100)
    brand: str = Field(default="", max_length=60)
    date: str = Field(default="", max_length=80)
    note: str = Field(default="", max_length=300)
    style: Style | None = None
    pixels: str | None = None

    @field_validator("pixels")
    @classmethod
    def _size(cls, pixels: str | None) -> str | None:
        try:
            return read_pixels(pixels or "")
        except Problem as problem:
            raise ValueError(problem.words.en) from None


def read_pixels(typed: str) -> str | None:
    """A size as people write it, as 800x800."""
    if not typed.strip():
        return None
    if match := re.fullmatch(r"\s*(\d{1,4})[\sxX×*＊,，]+(\d{1,4})\s*(?:px)?\s*", typed):
        width, height = map(int, match.groups())
        short, long = sorted((width, height))
        if short >= SHORTEST_SIDE and long <= min(LONGEST_SIDE, MOST_ELONGATED * short):
            return f"{width}x{height}"
    raise Problem(
        f"Give a size such as 800x800, with sides from {SHORTEST_SIDE} to {LONGEST_SIDE} pixels "
        f"and one at most {MOST_ELONGATED} times the other.",
        f"请填宽和高，如 800x800，各在 {SHORTEST_SIDE} 到 {LONGEST_SIDE} 之间，长边不超过短边的 {MOST_ELONGATED} 倍。",
    )


def size_of(layout: Layout, ratio: Ratio) -> tuple[int, int]:
    if not layout.pixels:
        return SIZES[ratio]
    width, height = map(int, layout.pixels.split("x"))
    return width, height
