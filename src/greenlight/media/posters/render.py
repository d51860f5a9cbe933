"""Typesets a poster. Words reach Typst as JSON, so they are never read as markup."""

import json
import re
import shutil
import unicodedata
from dataclasses import asdict, dataclass
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import typst
from PIL import Image

from greenlight.core.errors import Problem
from greenlight.media.posters import fonts
from greenlight.media.posters.layout import WORDS, Layout, Ratio, size_of
from greenlight.media.posters.lines import settings
from greenlight.media.posters.palette import SALE_RED, palette
from greenlight.media.posters.photo import lay, study

_TEMPLATES = Path(__file__).parent / "templates"
# These come along with pasted text, and nobody could find them to remove them.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe0f\ufeff]")


@dataclass(frozen=True)
class Materials:
    product: bytes | None = None
    scene: bytes | None = None
    logo: bytes | None = None
    font: bytes | None = None


def check(layout: Layout, ratio: Ratio, font: bytes | None = None) -> None:
    """Typst would draw a missing character as a box, without a warning."""
    for field, text in _words(layout).items():
        if missing := fonts.missing(text, font):
            shown = " ".join(c if c.isprintable() else f"U+{ord(c):04X}" for c in missing)
            raise Problem(
                f"The poster fonts cannot draw {shown} in the {field}. Remove or replace that.",
                f"海报字体无法显示{WORDS[field]}中的 {shown}。请删除或替换。",
            )


def render(layout: Layout, ratio: Ratio, materials: Materials, format: Literal["PNG", "JPEG", "PDF"] = "PNG") -> bytes:
    check(layout, ratio, materials.font)
    subject = None if materials.product is None else study(materials.product)
    shelf = fonts.shelf(materials.font)
    poster: dict[str, Any] = {
        "size": size_of(layout, ratio),
        "words": {field: [asdict(setting) for setting in settings(text)] for field, text in _words(layout).items()},
        "colours": asdict(palette(subject.hue if subject else SALE_RED)),
        "photo": subject and {"size": subject.pixels.size, "cutout": subject.cutout, "backdrop": subject.backdrop},
        "font": shelf.own,
        "pictures": [],
    }
    template = _TEMPLATES / f"{layout.composition}.typ"
    # A compiler holds its inputs, so threads cannot share one. Typst's caches outlive it.
    compiler = typst.Compiler(template, font_paths=shelf.fonts, sys_inputs={"poster": json.dumps(poster)})
    if crowded := json.loads(compiler.query("<illegible>", field="value")):
        raise Problem(
            f"The {crowded[0]} is too long to be read on a {ratio} poster. Shorten it.",
            f"{WORDS[crowded[0]]}太长，在 {ratio} 海报上会看不清。请缩短。",
        )
    spot = subject and json.loads(compiler.query("<photo>", field="value", one=True))
    output = BytesIO()
    if format == "PDF":
        with TemporaryDirectory() as folder:
            shutil.copytree(_TEMPLATES, folder, dirs_exist_ok=True)
            if subject and spot:
                subject.pixels.save(Path(folder, "photo.png"), compress_level=2)
                poster["pictures"] = [["photo.png", *spot.values()]]
            inputs = {"poster": json.dumps(poster)}
            return typst.compile(Path(folder, template.name), font_paths=shelf.fonts, sys_inputs=inputs, format="pdf")
    png = compiler.compile(format="png", ppi=72)
    assert isinstance(png, bytes)  # One page
    page = Image.open(BytesIO(png)).convert("RGB")
    if subject and spot:
        lay(subject, page, **spot)
    page.save(output, format, compress_level=2, quality=95, subsampling=0)
    return output.getvalue()


def _words(layout: Layout) -> dict[str, str]:
    texts = {field: unicodedata.normalize("NFC", _INVISIBLE.sub("", getattr(layout, field))) for field in WORDS}
    if not texts["headline"].strip():
        raise Problem("A poster needs a headline.", "海报需要一个标题。")
    return {field: text for field, text in texts.items() if text.strip()}
