"""The user's logo. It is never recoloured: where it would not show, it gets a plate."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from greenlight.media.images import decode
from greenlight.media.posters.layers import Box, Layer, grown, plain_edge, size, wash
from greenlight.media.posters.palette import WHITE, contrast, luminance

_LONGEST = 1000
# A logo is a large, solid shape. Brand orange or green has little contrast on white, yet belongs there.
_CONTRAST_ON_LIGHT, _CONTRAST_ON_DARK = 2.2, 3.6
_DARK_PLATE = "#16161a"


@dataclass(frozen=True)
class Logo:
    pixels: Image.Image
    backdrop: str | None
    """The plain colour that an opaque logo came on."""
    outline: tuple[str, ...]
    """Samples of the colours that touch the page, if it is transparent."""

    def layers(self, box: Box, beneath: Image.Image) -> list[Layer]:
        samples = _colours(beneath.resize((4, 2), Image.Resampling.BOX))
        colour = self.backdrop
        if (lost := max(map(self._lost_on, samples))) > 0.15:
            best = min((WHITE, _DARK_PLATE), key=self._lost_on)
            colour = best if self._lost_on(best) < lost else None
        if colour is None:
            return [Layer(self.pixels, box)]
        # The plate keeps the left and right edges, which line up with the words, and the logo shrinks inside it.
        width, height = size(box)
        pad = min(width * 0.16, height * 0.36)
        across, down = round(pad), round(pad * height / width)
        inner = (box[0] + across, box[1] + down, box[2] - across, box[3] - down)
        plate = grown(inner, pad)
        shape = Image.new("L", (size(plate)[0] * 3, size(plate)[1] * 3))
        ImageDraw.Draw(shape).rounded_rectangle((0, 0, *shape.size), pad * 2, 255)
        return [Layer(wash(colour, shape), plate), Layer(self.pixels, inner)]

    def _lost_on(self, ground: str) -> float:
        needed = _CONTRAST_ON_LIGHT if luminance(ground) > 0.5 else _CONTRAST_ON_DARK
        return sum(contrast(each, ground) < needed for each in self.outline) / max(1, len(self.outline))


@lru_cache(maxsize=4)
def study(data: bytes) -> Logo:
    """Only an empty margin is trimmed."""
    pixels = decode(data, _LONGEST)
    if pixels.mode == "RGBA":
        pixels = pixels.crop(pixels.getbbox())
        return Logo(pixels, None, _outline(pixels))
    if backdrop := plain_edge(pixels):
        marks = ImageChops.difference(pixels, Image.new("RGB", pixels.size, backdrop)).point(lambda level: level > 12)
        pixels = pixels.crop(marks.getbbox())
    return Logo(pixels, backdrop, ())


def _outline(pixels: Image.Image) -> tuple[str, ...]:
    small = ImageOps.expand(ImageOps.contain(pixels, (96, 96)), 1)
    solid = small.getchannel("A").point(lambda level: 255 * (level > 100))
    edge = ImageChops.subtract(solid, solid.filter(ImageFilter.MinFilter(3))).tobytes()
    return tuple(compress(_colours(small), edge))[::23]


def _colours(pixels: Image.Image) -> list[str]:
    return ["#" + each for each in pixels.convert("RGB").tobytes().hex(" ", 3).split()]
