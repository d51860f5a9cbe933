"""Typesets a poster. Words reach Typst as JSON, so they are never read as markup."""

import json
import re
import unicodedata
from dataclasses import asdict
from functools import cache
from io import BytesIO
from pathlib import Path

import typst
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]
from PIL import Image

from greenlight.core.errors import Problem
from greenlight.media.posters.layout import SIZES, Layout, Ratio
from greenlight.media.posters.lines import settings
from greenlight.media.posters.palette import SALE_RED, palette
from greenlight.media.posters.photo import lay, study

_TEMPLATES = Path(__file__).parent / "templates"
_FONTS = Path(__file__).parent.parent / "fonts"
# These come along with pasted text, and nobody could find them to remove them.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe0f\ufeff]")
_FIELDS = {
    "headline": "标题",
    "subline": "副标题",
    "price": "价格",
    "offer": "优惠",
    "brand": "品牌",
    "date": "时间",
    "note": "备注",
}


def check(layout: Layout, ratio: Ratio) -> None:
    """Typst would draw a missing character as a box, without a warning."""
    for field, text in _words(layout).items():
        if missing := dict.fromkeys(c for c in text if not c.isspace() and ord(c) not in _drawable()):
            shown = " ".join(c if c.isprintable() else f"U+{ord(c):04X}" for c in missing)
            raise Problem(
                f"The poster fonts cannot draw {shown} in the {field}. Remove or replace that.",
                f"海报字体无法显示{_FIELDS[field]}中的 {shown}。请删除或替换。",
            )


def render(layout: Layout, ratio: Ratio, photo: bytes | None) -> bytes:
    check(layout, ratio)
    subject = None if photo is None else study(photo)
    poster = {
        "size": SIZES[ratio],
        "words": {field: [asdict(setting) for setting in settings(text)] for field, text in _words(layout).items()},
        "colours": asdict(palette(subject.hue if subject else SALE_RED)),
        "photo": subject and {"size": subject.pixels.size, "cutout": subject.cutout, "backdrop": subject.backdrop},
    }
    # A compiler holds its inputs, so threads cannot share one. Typst's caches outlive it.
    compiler = typst.Compiler(
        _TEMPLATES / f"{layout.composition}.typ", font_paths=_fonts(), sys_inputs={"poster": json.dumps(poster)}
    )
    if crowded := json.loads(compiler.query("<illegible>", field="value")):
        raise Problem(
            f"The {crowded[0]} is too long to be read on a {ratio} poster. Shorten it.",
            f"{_FIELDS[crowded[0]]}太长，在 {ratio} 海报上会看不清。请缩短。",
        )
    png = compiler.compile(format="png", ppi=72)
    assert isinstance(png, bytes)  # One page
    if subject is None:
        return png
    page = Image.open(BytesIO(png)).convert("RGB")
    lay(subject, page, **json.loads(compiler.query("<photo>", field="value", one=True)))
    output = BytesIO()
    page.save(output, "PNG", compress_level=2)
    return output.getvalue()


def _words(layout: Layout) -> dict[str, str]:
    texts = {field: unicodedata.normalize("NFC", _INVISIBLE.sub("", getattr(layout, field))) for field in _FIELDS}
    if not texts["headline"].strip():
        raise Problem("A poster needs a headline.", "海报需要一个标题。")
    return {field: text for field, text in texts.items() if text.strip()}


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=[_FONTS])


@cache
def _drawable() -> frozenset[int]:
    """The sans weights share their characters, and the serif falls back on them."""
    with TTFont(_FONTS / "NotoSansSC_400Regular.ttf", lazy=True) as font:
        # Numbers for glyph names spare fontTools most of its work.
        font.setGlyphOrder(list(map(str, range(font["maxp"].numGlyphs))))
        return frozenset(font.getBestCmap())
