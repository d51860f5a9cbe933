"""The user's photo: what a composition needs to know about it, and laying it on the finished page."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageFilter, ImageStat

from greenlight.media.images import decode, on_white
from greenlight.media.posters.palette import leading_hue

# No composition shows a photo much larger, and a 24 MP JPEG decodes straight to a quarter of its side.
LONGEST = 1500


@dataclass(frozen=True)
class Photo:
    pixels: Image.Image
    hue: float
    cutout: bool
    backdrop: str | None
    """The one colour all round the edge, if there is one. A frame of that colour can take any shape."""


@lru_cache(maxsize=4)  # An edit, and each poster of a set, brings the same photo again.
def study(data: bytes) -> Photo:
    pixels = decode(data, LONGEST)
    # A screenshot with rounded corners is transparent in places, but is no cut-out.
    cutout = pixels.mode == "RGBA" and ImageStat.Stat(pixels).mean[3] < 250
    pixels = pixels.crop(pixels.getbbox()) if cutout else on_white(pixels)  # Only an empty margin is trimmed.
    return Photo(pixels, leading_hue(pixels), cutout, None if cutout else _backdrop(pixels))


def lay(photo: Photo, page: Image.Image, x: int, y: int, width: int, height: int) -> None:
    """Goes on last, so nothing can cover it."""
    pixels = photo.pixels.resize((max(1, width), max(1, height)), Image.Resampling.LANCZOS)
    if photo.cutout:
        blur = 14
        shadow = Image.new("L", (width + 6 * blur, height + 6 * blur))
        shadow.paste(70, (3 * blur, 3 * blur), pixels)
        page.paste("black", (x - 2 * blur, y - 2 * blur), shadow.filter(ImageFilter.GaussianBlur(blur)))
    page.paste(pixels, (x, y), pixels if photo.cutout else None)


def _backdrop(pixels: Image.Image) -> str | None:
    edge = Image.new("L", pixels.size, 255)
    edge.paste(0, (1, 1, pixels.width - 1, pixels.height - 1))
    colours = ImageStat.Stat(pixels, edge)
    return "#" + bytes(colours.median).hex() if max(colours.stddev) < 1.5 else None
