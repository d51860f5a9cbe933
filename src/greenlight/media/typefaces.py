"""A font that a user brings, judged by its content. Of a collection, the first font is the one used."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from greenlight.core.errors import Problem

# The zero bytes of the table count or version tell a font from a text that starts with the same letters.
_SIGNATURES = {
    "font/ttf": rb"(\x00\x01\x00\x00|true)\x00[^\x00]",
    "font/otf": rb"OTTO\x00",
    "font/collection": rb"ttcf\x00",
}
_WEB_FONT = rb"wOF[F2](\x00|OTTO|true|ttcf)"
_NEEDED_TABLES = ("head", "hhea", "hmtx", "maxp", "name", "cmap")
_SAMPLES = ("永和九年", "Aa Gg Rr", "0123456789")
SPECIMEN_SIZE = (800, 600)


@dataclass(frozen=True)
class Typeface:
    media_type: str
    family: str


def examine(data: bytes) -> Typeface | None:
    if re.match(_WEB_FONT, data):
        raise Problem(
            "This is a WOFF web font, which posters cannot use. Upload the TTF or OTF file of the same font.",
            "这是 WOFF 网页字体，海报无法使用。请上传同一字体的 TTF 或 OTF 文件。",
        )
    media_type = next((name for name, start in _SIGNATURES.items() if re.match(start, data)), None)
    if media_type is None:
        return None
    characters(data)
    with _opened(data) as font:
        return Typeface(media_type, font["name"].getBestFamilyName() or "")


def specimen(data: bytes) -> bytes:
    """A PNG of a few lines that the font can draw."""
    drawable = characters(data)
    lines = [line for line in _SAMPLES if drawable.issuperset(map(ord, line.replace(" ", "")))]
    text = "\n".join(lines) or "".join([c for c in map(chr, sorted(drawable)) if c.isprintable()][:8])
    width, height = SPECIMEN_SIZE
    picture = Image.new("L", SPECIMEN_SIZE, "white")
    draw = ImageDraw.Draw(picture)
    with _opened(data):
        trial = ImageFont.truetype(BytesIO(data), 100)
        left, top, right, bottom = draw.textbbox((0, 0), text, trial, spacing=30)
        scale = 0.8 * min(width / max(right - left, 100), height / max(bottom - top, 100))
        corner = ((width - (left + right) * scale) / 2, (height - (top + bottom) * scale) / 2)
        draw.text(corner, text, 24, trial.font_variant(size=100 * scale), spacing=30 * scale, align="center")
    output = BytesIO()
    picture.save(output, "PNG")
    return output.getvalue()


@lru_cache(maxsize=3)  # Every check of a poster asks again.
def characters(data: bytes) -> frozenset[int]:
    with _opened(data) as font:
        # Numbers for glyph names spare fontTools most of its work.
        font.setGlyphOrder(list(map(str, range(font["maxp"].numGlyphs))))
        found = frozenset(font.getBestCmap() or ())
        outlined = any(table in font for table in ("glyf", "CFF ", "CFF2"))
        if found and outlined:
            # Many sound fonts map control characters, which the shaper refuses.
            sample = filter(str.isprintable, map(chr, sorted(found)[:200]))
            ImageFont.truetype(BytesIO(data), 20).getmask("".join(sample))
            return found
    raise Problem(
        "This font holds only symbols or bitmaps, so words cannot be set in it. Choose another.",
        "这个字体只含符号或位图，无法用来排字。请换一个。",
    )


def renamed(data: bytes, family: str) -> bytes:
    """One font with the same glyphs, under another family name."""
    output = BytesIO()
    with _opened(data) as font:
        for name_id in (1, 16, 21):
            font["name"].removeNames(nameID=name_id)
        font["name"].setName(family, 1, 3, 1, 0x409)
        font.save(output, reorderTables=None)
    return output.getvalue()


def damaged() -> Problem:
    return Problem(
        "This font is damaged or cut short. Download it again, or choose another.",
        "这个字体文件已损坏或不完整。请重新下载，或换一个。",
    )


@contextmanager
def _opened(data: bytes) -> Iterator[Any]:
    from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

    try:
        font = TTFont(BytesIO(data), fontNumber=0, recalcBBoxes=False, recalcTimestamp=False)
        tables = font.reader.tables
        # Tables never overlap, so together they are no longer than the file.
        ends = [
            sum(table.length for table in tables.values()),
            *(each.offset + each.length for each in tables.values()),
        ]
        if font.flavor or max(ends) > len(data) or not all(table in font for table in _NEEDED_TABLES):
            raise ValueError("A table is missing or out of bounds")
        yield font
    except Exception as error:  # fontTools meets bad bytes with errors of any kind.
        raise damaged() from error
