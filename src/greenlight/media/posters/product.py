"""The user's product, which is only ever scaled: what a composition needs to know about it, and its shadow."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import dist

from PIL import Image, ImageChops, ImageColor, ImageFilter, ImageOps, ImageStat

from greenlight.media.images import decode, on_white
from greenlight.media.posters.layers import Box, Layer, grown, plain_edge, size, wash
from greenlight.media.posters.palette import BLACK, WHITE, leading_hue

_SHADOW_SIDE = 240  # A blur has no detail, so it is drawn small.
_ALIKE, _NOISE = 12, 4  # In levels: between a backdrop and a ground that pass for one, and within a backdrop


@dataclass(frozen=True)
class Product:
    pixels: Image.Image
    hue: float
    cutout: bool
    backdrop: str | None
    """The one colour all round the edge, if there is one. A frame of that colour can take any shape."""

    def layers(self, box: Box, mount: float) -> list[Layer]:
        """`mount` is the width of a white border, for a picture that is no cut-out."""
        itself = Layer(self.pixels, box)
        if self.cutout:
            return [_contact_shadow(self.pixels.getchannel("A"), box), itself]
        if not mount:
            return [itself]
        card = grown(box, mount)
        return [_drop_shadow(card), Layer(Image.new("RGB", size(card), WHITE), card), itself]

    def alone_on(self, ground: str) -> "Product":
        """With no shadow. A backdrop like the ground is trimmed to a thin margin, which fades into the ground."""
        if not self.backdrop or dist(ImageColor.getrgb(self.backdrop), ImageColor.getrgb(ground)) > _ALIKE:
            return replace(self, cutout=False)
        fade = max(self.pixels.size) // 200 + 1
        whole = ImageOps.expand(self.pixels, 2 * fade, self.backdrop)
        marks = ImageChops.difference(whole, Image.new("RGB", whole.size, self.backdrop))
        box = marks.point(lambda level: level > _NOISE).getbbox()
        if not box:
            return self
        kept = whole.crop(grown(box, 2 * fade))
        inner = ImageOps.expand(Image.new("L", size(grown(box, fade)), 255), fade).filter(ImageFilter.BoxBlur(fade))
        return replace(self, pixels=Image.composite(kept, Image.new("RGB", kept.size, ground), inner))


@lru_cache(maxsize=4)  # An edit, and each poster of a set, brings the same photo again.
def study(data: bytes, longest: int) -> Product:
    pixels = decode(data, longest)
    # A screenshot with rounded corners is transparent in places, but is no cut-out.
    cutout = pixels.mode == "RGBA" and ImageStat.Stat(pixels).mean[3] < 250
    pixels = pixels.crop(pixels.getbbox()) if cutout else on_white(pixels)  # Only an empty margin is trimmed.
    return Product(pixels, leading_hue(pixels), cutout, None if cutout else plain_edge(pixels))


def _contact_shadow(alpha: Image.Image, box: Box) -> Layer:
    """Follows the underside: dark and tight where the product meets the ground, with a soft pool around."""
    shadow, (width, height), pad, reach = _canvas(box)
    foot = Image.new("L", (width, height))
    depth = max(1, round(min(height * 0.3, width * 0.22)))
    foot.paste(Image.linear_gradient("L").resize((width, depth)), (0, height - depth))
    foot = ImageChops.multiply(foot, alpha.resize((width, height), Image.Resampling.BOX))
    for spread, drop, blur, strength in ((0.12, 0.035, 0.04, 0.75), (0.015, 0.012, 0.011, 0.85)):
        part, wider = Image.new("L", shadow.size), round(width * spread)
        corner = (pad - wider, pad + round(width * drop))
        part.paste(round(255 * strength), corner, foot.resize((width + 2 * wider, height)))
        shadow = ImageChops.screen(shadow, part.filter(ImageFilter.GaussianBlur(width * blur)))
    return Layer(wash(BLACK, shadow), reach)


def _drop_shadow(box: Box) -> Layer:
    shadow, (width, height), pad, reach = _canvas(box)
    shadow.paste(80, (pad + 2, pad + 4, pad + width - 2, pad + height + 3))
    return Layer(wash(BLACK, shadow.filter(ImageFilter.GaussianBlur(3.5))), reach)


def _canvas(box: Box) -> tuple[Image.Image, tuple[int, int], int, Box]:
    """An empty shadow, the size of the box in it, the room around that, and where it all lies on the page."""
    scale = _SHADOW_SIDE / max(size(box))
    width, height = (max(1, round(side * scale)) for side in size(box))
    pad = max(16, width // 5)
    return Image.new("L", (width + 2 * pad, height + 2 * pad)), (width, height), pad, grown(box, pad / scale)
