"""A poster's colours: the user's own, kept exactly, or a set made from the hue of the picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import atan2, cos, degrees, hypot, radians, sin

from PIL import Image, ImageColor

MIN_CONTRAST = 4.5  # WCAG AA for small text
SALE_RED = 27.0  # The hue for a photo that has none
BLACK, WHITE = "#000000", "#ffffff"
_CHARCOAL = "#1c1c1c"


@dataclass(frozen=True)
class Ground:
    """A colour, and two that can be read on it."""

    fill: str
    ink: str
    accent: str


@dataclass(frozen=True)
class Palette:
    main: Ground
    pop: Ground
    paper: Ground
    tint: Ground
    deep: Ground
    bright: Ground
    night: Ground
    blank: Ground
    """The user's own paper, or pure white. It takes nothing from the picture, so that a series matches."""
    ray: str
    """Close to `main`, and as good under its words."""
    trim: str
    """For ornament, never under words."""


@lru_cache(maxsize=16)
def palette(hue: float) -> Palette:
    """Lightness and strength are set here, so that any photo looks good. `hue` is in OKLCH degrees."""
    # Yellows turn to mud when darkened, so they stay light and carry dark text.
    sunny = 66 <= hue <= 122
    dark_hue = _darkened(hue)
    paper = _colour(0.972, 0.012, 85)
    tint = _colour(0.905, 0.07 if sunny else 0.036, hue if hue > 66 else 45)
    pop = _colour(0.98, 0.03, 95) if sunny else _colour(0.92, 0.15, 98)
    deep = _colour(0.25, 0.07, dark_hue)
    accent = _dark_enough(0.17, dark_hue, tint, pop)
    if sunny:
        vivid, ray = _colour(0.86, 0.17, max(hue, 86)), _colour(0.89, 0.15, max(hue, 86) + 4)
        main = Ground(vivid, deep, _dark_enough(0.2, 32, vivid))
    else:
        main = Ground(_dark_enough(0.2, dark_hue, pop), paper, pop)
        ray = _mixed(main.fill, 0, 0.1)
    # At full strength, light greens are neon; and the other hues are pastel unless taken darker.
    bright = vivid if sunny else _colour(0.82, 0.115, hue) if 122 < hue < 230 else _colour(0.76, 0.19, max(hue, 50))
    return Palette(
        main=main,
        pop=Ground(pop, deep, _dark_enough(0.22, SALE_RED, pop)),
        paper=Ground(paper, deep, accent),
        tint=Ground(tint, deep, accent),
        deep=Ground(deep, paper, vivid if sunny else pop),
        bright=Ground(bright, deep, deep),
        night=Ground(_colour(0.2, 0.03, dark_hue), paper, _colour(0.8, 0.085, 84)),
        blank=Ground(WHITE, _CHARCOAL, _CHARCOAL),
        ray=ray,
        trim=tint,
    )


def own_palette(colours: Sequence[str]) -> Palette:
    """Only the neutrals are made here, from the hue of the first colour that is no paper."""
    main = colours[0].lower()
    own_paper = max(filter(_is_paper, colours), key=luminance, default=None)
    chroma, hue = _chroma_and_hue(*ImageColor.getrgb(min(colours, key=_is_paper)))
    strength = min(1, chroma / 0.12)  # So that black or grey gets no colour cast.
    paper = own_paper or _colour(0.975, 0.008 * strength, hue)
    tint = _colour(0.915, 0.036 * strength, hue)
    deep = _colour(0.23, 0.05 * strength, hue)
    dark = contrast(main, WHITE) >= MIN_CONTRAST
    pop = colours[1] if len(colours) > 1 else _colour(0.93, 0.06 * strength, hue) if dark else WHITE

    def ground(fill: str, *accents: str) -> Ground:
        ink = next(each for each in (deep, paper, WHITE, BLACK) if contrast(each, fill) >= MIN_CONTRAST)
        # On the same side of the ground as the ink, so that shading which helps one helps both.
        alike = (each for each in accents if contrast(each, ink) < MIN_CONTRAST <= contrast(each, fill))
        return Ground(fill, ink, next(alike, ink))

    first = ground(main, *colours[1:], pop)
    # The rays move away from the colour of the words, so they can only be easier to read on.
    away = 0 if luminance(first.ink) > luminance(main) else 255
    darker = _dark_enough(chroma, hue, tint)
    blank = ground(own_paper or WHITE, *colours, darker)
    return Palette(
        main=first,
        pop=ground(pop, main),
        paper=ground(paper, *colours, darker),
        tint=ground(tint, *colours, darker),
        deep=ground(deep, pop, main),
        bright=Ground(own_paper, blank.accent, blank.accent) if own_paper else first,
        night=first,
        blank=blank,
        ray=_mixed(main, away, 0.13),
        trim=colours[2] if len(colours) > 2 else tint,
    )


def _is_paper(colour: str) -> bool:
    """White, cream or a pale tint. A yellow may be as light, but is too strong."""
    return luminance(colour) > 0.7 and _chroma_and_hue(*ImageColor.getrgb(colour))[0] < 0.08


def leading_hue(photo: Image.Image) -> float:
    """The hue with the most colour in it, counting the middle, where the product is, for more."""
    side = 32
    small = photo.resize((side, side), Image.Resampling.BOX).convert("RGBA").tobytes()
    votes = []
    for index in range(side * side):
        red, green, blue, alpha = small[index * 4 : index * 4 + 4]
        chroma, hue = _chroma_and_hue(red, green, blue)
        if chroma > 0.025 and alpha > 128:
            off_centre = hypot(index % side / side - 0.5, index // side / side - 0.5)
            # Wood, card and skin are usually what the product stands on or is held in.
            scenery = 45 < hue < 95 and chroma < 0.12
            votes.append((hue, chroma**1.5 * (0.75 - off_centre) ** 3 * (0.2 if scenery else 1)))
    if len(votes) < 8:
        return SALE_RED
    return max(range(0, 360, 4), key=lambda at: sum(w * max(0, 20 - abs((h - at + 180) % 360 - 180)) for h, w in votes))


def shade_of(colour: Sequence[float]) -> str:
    """Nearly black, and richer than the colour, since plain black would turn it grey. Grey stays neutral."""
    chroma, hue = _chroma_and_hue(*map(round, colour))
    return _colour(0.2, min(0.07, 2.5 * chroma), hue)


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _mixed(colour: str, grey: int, share: float) -> str:
    return "#" + bytes(round(level + (grey - level) * share) for level in ImageColor.getrgb(colour)).hex()


def _darkened(hue: float) -> float:
    """Dark orange is brown and dark lime is olive, so they lean to red and green."""
    if hue <= 105:
        return min(hue, 34)
    return 145 if hue <= 122 else hue


def _dark_enough(chroma: float, hue: float, *grounds: str) -> str:
    shades = (_colour(percent / 100, chroma, hue) for percent in range(66, 0, -1))
    return next(shade for shade in shades if all(contrast(shade, ground) >= MIN_CONTRAST for ground in grounds))


def luminance(colour: str) -> float:
    red, green, blue = map(linear, ImageColor.getrgb(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def linear(level: int) -> float:
    return level / 255 / 12.92 if level <= 10 else float(((level / 255 + 0.055) / 1.055) ** 2.4)


# The two conversions below use the matrices that define Oklab.
def _chroma_and_hue(*levels: int) -> tuple[float, float]:
    red, green, blue = map(linear, levels)
    long = (0.41222 * red + 0.53633 * green + 0.05145 * blue) ** (1 / 3)
    medium = (0.21190 * red + 0.68070 * green + 0.10740 * blue) ** (1 / 3)
    short = (0.08830 * red + 0.28172 * green + 0.62998 * blue) ** (1 / 3)
    a = 1.97800 * long - 2.42859 * medium + 0.45059 * short
    b = 0.02590 * long + 0.78277 * medium - 0.80867 * short
    return hypot(a, b), degrees(atan2(b, a)) % 360


def _colour(lightness: float, chroma: float, hue: float) -> str:
    """Gives up chroma until a screen can show the colour."""
    a, b = chroma * cos(radians(hue)), chroma * sin(radians(hue))
    long = (lightness + 0.39634 * a + 0.21580 * b) ** 3
    medium = (lightness - 0.10556 * a - 0.06385 * b) ** 3
    short = (lightness - 0.08948 * a - 1.29149 * b) ** 3
    channels = (
        4.07674 * long - 3.30771 * medium + 0.23097 * short,
        -1.26844 * long + 2.60976 * medium - 0.34132 * short,
        -0.00420 * long - 0.70342 * medium + 1.70762 * short,
    )
    if not all(0 <= channel <= 1 for channel in channels):
        return _colour(lightness, chroma * 0.95, hue)
    levels = (12.92 * c if c <= 0.0031308 else 1.055 * c ** (1 / 2.4) - 0.055 for c in channels)
    return "#" + bytes(round(255 * level) for level in levels).hex()
