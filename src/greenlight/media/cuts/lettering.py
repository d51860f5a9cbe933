"""Draws captions and slates. PyAV's FFmpeg has no filter that sets text."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from greenlight.media.posters import fonts
from greenlight.media.posters.lines import settings, unbreakables

SLATE_CHARACTERS = 300
_FONT = Path(__file__).parent.parent / "fonts" / "NotoSansSC_700Bold.ttf"
_LEADING = 1.35
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


def undrawable(text: str) -> str:
    """The characters that would come out as boxes, as a message names them."""
    return " ".join(c if c.isprintable() else f"U+{ord(c):04X}" for c in fonts.beyond_chinese_font(_visible(text)))


def caption_band(size: tuple[int, int]) -> tuple[int, int]:
    """The top and height of the strip that captions are drawn in. Phone apps cover the foot of an upright video."""
    width, height = size
    band = 2 * round(min(size) * 0.08)
    return 2 * round((height * (0.82 if height > width else 0.94) - band) / 2), band


def caption(text: str, size: tuple[int, int]) -> Image.Image:
    """White with a black edge, which shows on any picture."""
    band = Image.new("RGBA", (size[0], caption_band(size)[1]))
    font, lines = _fitted(text, min(size) * 0.052, band.width * 0.86, band.height)
    _draw(band, font, lines, band.height - len(lines) * font.size * _LEADING, edge=max(1, round(font.size / 11)))
    return band


def slate(text: str, size: tuple[int, int]) -> Image.Image:
    card = Image.new("RGB", size, "#23262b")
    if len(text) > SLATE_CHARACTERS:
        text = text[:SLATE_CHARACTERS] + "…"
    room = 2 * (caption_band(size)[0] - card.height / 2)  # Centred, and clear of the captions
    font, lines = _fitted(text, min(size) * 0.06, card.width * 0.8, room)
    _draw(card, font, lines, (card.height - len(lines) * font.size * _LEADING) / 2, edge=0)
    return card


def _visible(text: str) -> str:
    """Without the marks that come along with pasted text, and that nobody could find to remove."""
    kept = (c for c in text if c.isspace() or (unicodedata.category(c) not in ("Cc", "Cf") and c != "\ufe0f"))
    return unicodedata.normalize("NFC", "".join(kept))


def _fitted(text: str, pixels: float, width: float, height: float) -> tuple[ImageFont.FreeTypeFont, list[str]]:
    """Made smaller until it fits."""
    text = _visible(text)
    if not re.search("[\u3400-\u9fff]", text):  # This font's curly quotes are as wide as a Chinese character.
        text = text.translate(_STRAIGHT_QUOTES)
    while True:
        font = ImageFont.truetype(_FONT, pixels, layout_engine=ImageFont.Layout.BASIC)
        lines = [line for typed in text.splitlines() for line in _balanced(typed, font.getlength, width)]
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


def _draw(image: Image.Image, font: ImageFont.FreeTypeFont, lines: list[str], top: float, edge: int) -> None:
    pen = ImageDraw.Draw(image)
    for index, line in enumerate(lines):
        middle = (image.width / 2, top + (index + 0.4) * font.size * _LEADING)
        pen.text(middle, line, "white", font, "mm", stroke_width=edge, stroke_fill="black")
