"""Draws captions and slates. PyAV's FFmpeg has no filter that sets text."""

import re
import unicodedata
from collections.abc import Callable
from itertools import groupby
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from greenlight.media.posters import fonts
from greenlight.media.posters.lines import settings, unbreakables

SLATE_CHARACTERS = 300
_FONTS = Path(__file__).parent.parent / "fonts"
# The Latin font has Devanagari too, which would come out wrong without a shaper.
_UNSHAPED = re.compile("[\u0900-\u097f]")
_LEADING = 1.35
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


class _Type:
    """The Chinese font, unless it lacks a letter of the text. Then all that the Latin font has is set in that."""

    def __init__(self, text: str, pixels: float) -> None:
        self.size = pixels
        self._chinese = self._open("NotoSansSC")
        self._latin = self._open("NotoSans") if fonts.beyond_chinese_font(text) else self._chinese

    def length(self, line: str) -> float:
        return sum(font.getlength(run) for font, run in self._runs(line))

    def draw(self, image: Image.Image, lines: list[str], top: float, edge: int) -> None:
        pen, (ascent, descent) = ImageDraw.Draw(image), self._chinese.getmetrics()
        # Edges first, so that none lies over the letters of the run before it.
        for colour, width in [("black", edge), ("white", 0)] if edge else [("white", 0)]:
            for index, line in enumerate(lines):
                x = (image.width - self.length(line)) / 2
                baseline = top + (index + 0.4) * self.size * _LEADING + (ascent - descent) / 2
                for font, run in self._runs(line):
                    pen.text((x, baseline), run, colour, font, "ls", stroke_width=width)
                    x += font.getlength(run)

    def _runs(self, line: str) -> list[tuple[ImageFont.FreeTypeFont, str]]:
        runs = groupby(line, lambda c: self._latin if fonts.in_latin_font(c) else self._chinese)
        return [(font, "".join(run)) for font, run in runs]

    def _open(self, family: str) -> ImageFont.FreeTypeFont:
        return ImageFont.truetype(_FONTS / f"{family}_700Bold.ttf", self.size, layout_engine=ImageFont.Layout.BASIC)


def undrawable(text: str) -> str:
    """The characters that would come out as boxes, as a message names them."""
    lacking = dict.fromkeys([*fonts.missing(_visible(text), None), *_UNSHAPED.findall(text)])
    return " ".join(c if c.isprintable() else f"U+{ord(c):04X}" for c in lacking)


def caption_band(size: tuple[int, int]) -> tuple[int, int]:
    """The top and height of the strip that captions are drawn in. Phone apps cover the foot of an upright video."""
    width, height = size
    band = 2 * round(min(size) * 0.08)
    return 2 * round((height * (0.82 if height > width else 0.94) - band) / 2), band


def caption(text: str, size: tuple[int, int]) -> Image.Image:
    """White with a black edge, which shows on any picture."""
    band = Image.new("RGBA", (size[0], caption_band(size)[1]))
    font, lines = _fitted(text, min(size) * 0.052, band.width * 0.86, band.height)
    font.draw(band, lines, band.height - len(lines) * font.size * _LEADING, edge=max(1, round(font.size / 11)))
    return band


def slate(text: str, size: tuple[int, int]) -> Image.Image:
    card = Image.new("RGB", size, "#23262b")
    if len(text) > SLATE_CHARACTERS:
        text = text[:SLATE_CHARACTERS] + "…"
    room = 2 * (caption_band(size)[0] - card.height / 2)  # Centred, and clear of the captions
    font, lines = _fitted(text, min(size) * 0.06, card.width * 0.8, room)
    font.draw(card, lines, (card.height - len(lines) * font.size * _LEADING) / 2, edge=0)
    return card


def _visible(text: str) -> str:
    """Without the marks that come along with pasted text, and that nobody could find to remove."""
    kept = (c for c in text if c.isspace() or (unicodedata.category(c) not in ("Cc", "Cf") and c != "\ufe0f"))
    return unicodedata.normalize("NFC", "".join(kept))


def _fitted(text: str, pixels: float, width: float, height: float) -> tuple[_Type, list[str]]:
    """Made smaller until it fits."""
    # The Chinese font's curly quotes are as wide as a character.
    text = re.sub("(?<=[A-Za-z])’(?=[a-z])", "'", _visible(text))
    if not re.search("[\u3400-\u9fff]", text):
        text = text.translate(_STRAIGHT_QUOTES)
    while True:
        font = _Type(text, pixels)
        lines = [line for typed in text.splitlines() for line in _balanced(typed, font.length, width)]
        if len(lines) * pixels * _LEADING <= height or pixels < 2:
            return font, lines
        pixels *= 0.85


def _balanced(text: str, measure: Callable[[str], float], width: float) -> list[str]:
    """As few lines as fit: broken where the phrases end if that fits too, else as evenly as can be."""
    whole = unbreakables(" ".join(text.split()))
    pieces = [(piece, measure(piece)) for unit in whole for piece in (unit if measure(unit) > width else [unit])]
    lines = _wrapped(pieces, width)
    for setting in settings(text) if 1 < len(lines) <= 3 else ():
        if len(setting.lines) == len(lines) and max(map(measure, setting.lines)) <= width:
            return list(setting.lines)
    for percent in range(95, 45, -5):
        if len(narrower := _wrapped(pieces, width * percent / 100)) > len(lines):
            break
        lines = narrower
    return lines


def _wrapped(pieces: list[tuple[str, float]], width: float) -> list[str]:
    lines: list[str] = []
    room = -1.0
    for piece, length in pieces:
        if length > room:
            lines.append("")
            room = width
        lines[-1] += piece
        room -= length
    return [line.strip() for line in lines]
