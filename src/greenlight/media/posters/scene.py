"""A background under live words, shaded only as far as its own pixels need for the words to be read."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

from greenlight.media.images import decode, on_white
from greenlight.media.posters.layers import Box, Layer, grown, size
from greenlight.media.posters.palette import WHITE, Ground, Palette, leading_hue, linear, luminance, shade_of

_COARSE = 12  # A scrim has no detail, so it is drawn this many times smaller.
_CELLS = 24  # On its longer side, when gaps in a scrim are closed
_GAP = 7  # In cells: any narrower gap between shaded parts would show as a stripe.
_SPECKS = 0.005  # The share of the pixels under a text that may fall short, such as stars
_SPARE = 1.08  # For rounding, and for the soft edge of a scrim
_BUSY = 20  # More opacity where much is needed, since such a scene also has detail that competes with the words
_LIGHT = 150  # The grey level from which a scene takes dark words
_LUMINANCE = (0.2126, 0.7152, 0.0722, 0)
_LINEAR = [round(255 * linear(level)) for level in range(256)] * 3


@dataclass(frozen=True, eq=False)
class Scene:
    pixels: Image.Image
    hue: float
    light: bool
    shade: str

    def ground(self, colours: Palette) -> Ground:
        """A coloured ink must be nearly as strong as the plain one, or it would cost the scene a heavy scrim."""
        if self.light:
            return Ground(WHITE, colours.paper.ink, colours.paper.ink)
        accent = colours.deep.accent
        return Ground(self.shade, WHITE, accent if luminance(accent) > 0.7 else WHITE)

    def layer(self, window: Box, ground: Ground, texts: list[tuple[Box, float]]) -> Layer:
        """Each text is a box in the window and the contrast that it needs."""
        pixels = _cropped(self, size(window))
        shaded = []
        for (left, top, right, bottom), needed in texts:
            box = (left - window[0], top - window[1], right - window[0], bottom - window[1])
            if strength := _strength(self, pixels.size, box, ground, needed):
                shaded.append((strength, box))
        if shaded:
            pixels = pixels.copy()
            pixels.paste(ground.fill, mask=_scrim(pixels.size, shaded))
        return Layer(pixels, window)


@lru_cache(maxsize=2)
def study(data: bytes, longest: int) -> Scene:
    pixels = on_white(decode(data, longest))
    small = pixels.resize((64, 64), Image.Resampling.NEAREST)
    grey = small.convert("L")
    median = ImageStat.Stat(grey).median[0]
    # It is the light parts that get shaded.
    lights = ImageStat.Stat(small, grey.point(lambda level: level >= median)).mean
    return Scene(pixels, leading_hue(pixels), median >= _LIGHT, shade_of(lights))


@lru_cache(maxsize=2)
def _cropped(scene: Scene, to: tuple[int, int]) -> Image.Image:
    return ImageOps.fit(scene.pixels, to, Image.Resampling.BICUBIC)


@lru_cache(maxsize=16)  # An edit leaves most words where they were.
def _strength(scene: Scene, cropped: tuple[int, int], box: Box, ground: Ground, needed: float) -> int:
    """The least opacity of the ground's fill, out of 255, under which the box has that contrast."""
    beneath = _cropped(scene, cropped).crop(box)
    sample = beneath.resize((beneath.width // 3 + 1, beneath.height // 3 + 1), Image.Resampling.NEAREST)
    fill = Image.new("RGB", sample.size, ground.fill)
    ink, ratio = luminance(ground.accent) + 0.05, needed * _SPARE
    limit = round(255 * ((ink * ratio if ground.fill == WHITE else ink / ratio) - 0.05))

    def enough(alpha: int) -> bool:
        counts = Image.blend(sample, fill, alpha / 255).point(_LINEAR).convert("L", _LUMINANCE).histogram()
        return sum(counts[:limit] if ground.fill == WHITE else counts[limit:]) <= sum(counts) * _SPECKS

    alpha = 0 if enough(0) else bisect_left(range(255), True, key=enough)
    return min(255, alpha + _BUSY * (alpha > 60))


def _scrim(page: tuple[int, int], shaded: list[tuple[int, Box]]) -> Image.Image:
    """Each box has its strength, and fades slowly into the rest, as under a graduated filter."""
    scrim = Image.new("L", (page[0] // _COARSE + 1, page[1] // _COARSE + 1))
    blur = (scrim.width * scrim.height) ** 0.5 * 0.06
    for strength, box in sorted(shaded):
        coarse = (box[0] // _COARSE, box[1] // _COARSE, box[2] // _COARSE, box[3] // _COARSE)
        scrim.paste(strength, _to_edges(grown(coarse, blur * 1.8), *scrim.size))
    cells = ImageOps.contain(scrim, (_CELLS, _CELLS), Image.Resampling.NEAREST)
    closed = cells.filter(ImageFilter.MaxFilter(_GAP)).filter(ImageFilter.MinFilter(_GAP))
    scrim = ImageChops.lighter(scrim, closed.resize(scrim.size, Image.Resampling.NEAREST))
    return scrim.filter(ImageFilter.GaussianBlur(blur)).resize(page, Image.Resampling.BILINEAR)


def _to_edges(box: Box, width: int, height: int) -> Box:
    """Shade looks like part of the light when it comes from an edge. A patch or a bar across the sky does not."""
    left, top, right, bottom = box
    if width <= height or right - left > 0.75 * width or bottom < 0.35 * height:
        return 0, top * (top > 0.15 * height), width, height if bottom > 0.85 * height else bottom
    return left * (left > 0.15 * width), top * (top > 0.25 * height), width if right > 0.85 * width else right, height
