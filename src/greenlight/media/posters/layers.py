"""Pictures are kept out of Typst's rasteriser, which is slow with them, and laid under and over its page."""

from dataclasses import dataclass

from PIL import Image, ImageStat

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels of the page."""


@dataclass(frozen=True)
class Layer:
    pixels: Image.Image
    box: Box

    def lay(self, page: Image.Image) -> None:
        pixels = self.pixels.resize(size(self.box), Image.Resampling.BICUBIC)
        page.paste(pixels, self.box[:2], pixels if pixels.mode == "RGBA" else None)


def size(box: Box) -> tuple[int, int]:
    return max(1, box[2] - box[0]), max(1, box[3] - box[1])


def grown(box: Box, by: float) -> Box:
    step = round(by)
    return box[0] - step, box[1] - step, box[2] + step, box[3] + step


def wash(colour: str, alpha: Image.Image) -> Image.Image:
    pixels = Image.new("RGBA", alpha.size, colour)
    pixels.putalpha(alpha)
    return pixels


def plain_edge(pixels: Image.Image) -> str | None:
    """The one colour all round the edge, if there is one."""
    edge = Image.new("L", pixels.size, 255)
    edge.paste(0, (1, 1, pixels.width - 1, pixels.height - 1))
    colours = ImageStat.Stat(pixels, edge)
    return "#" + bytes(colours.median).hex() if max(colours.stddev) < 1.5 else None
