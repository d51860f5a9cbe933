"""Typesets a poster. Words reach Typst as JSON, so they are never read as markup."""

import json
import re
import shutil
import unicodedata
import zlib
from dataclasses import asdict, dataclass
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import typst
from PIL import Image, ImageStat

from greenlight.core.errors import Problem
from greenlight.media.images import PRINT_DPI
from greenlight.media.posters import fonts, logo, menus, product, scene
from greenlight.media.posters.layers import Layer
from greenlight.media.posters.layout import WORDS, Layout, Ratio, Style, size_of
from greenlight.media.posters.lines import ems, settings, unbreakables
from greenlight.media.posters.palette import MIN_CONTRAST, SALE_RED, own_palette, palette
from greenlight.media.posters.sheet import Mark, Sheet

_TEMPLATES = Path(__file__).parent / "templates"
# These come along with pasted text, and nobody could find them to remove them.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe0f\ufeff]")
_LARGE_TYPE, _LARGE_CONTRAST = 4.5, 3.0  # In units of the sheet; and WCAG AA for large text
_POINTS_PER_INCH = 72
# Found by trial: copy within all of these fits every composition in its own arrangement, at the usual sizes.
_FEW_FIELDS, _FEW_LINES = 4, 2
_SHORT_COPY, _SHORT_HEADLINE, _SHORT_PRICE, _SHORT_WORD = 50, 16, 8, 6  # In ems
_SAVE_OPTIONS: dict[str, dict[str, Any]] = {
    "PNG": {"compress_type": zlib.Z_RLE},
    "JPEG": {"quality": 95, "subsampling": 0},
}


@dataclass(frozen=True)
class Materials:
    product: bytes | None = None
    scene: bytes | None = None
    logo: bytes | None = None
    font: bytes | None = None


def check(layout: Layout, font: bytes | None = None) -> None:
    """Typst would draw a missing character as a box, without a warning."""
    for field, text in _words(layout).items():
        if missing := fonts.missing(text, font):
            shown = " ".join(c if c.isprintable() else f"U+{ord(c):04X}" for c in missing)
            raise Problem(
                f"The poster fonts cannot draw {shown} in the {field}. "
                "Remove or replace that, or attach a font file that has it.",
                f"海报字体无法显示{WORDS[field]}中的 {shown}。请删除或替换，或附上包含这些字符的字体文件。",
            )


def is_brief(layout: Layout) -> bool:
    """So little that it need not be typeset to know that it fits, in the built-in fonts."""
    texts, style = _words(layout).values(), layout.style or Style()
    return (
        not (layout.pixels or style.placement or style.emphasis)
        and len(texts) <= _FEW_FIELDS
        and sum(map(ems, texts)) <= _SHORT_COPY
        and ems(layout.headline) <= _SHORT_HEADLINE
        and ems(layout.price) <= _SHORT_PRICE
        and all(len(text.splitlines()) <= _FEW_LINES for text in texts)
        and all(ems(word.strip()) <= _SHORT_WORD for text in texts for word in unbreakables(text))
    )


def check_fit(layout: Layout, ratio: Ratio, materials: Materials) -> None:
    """Raises what `render` would for too many words, and draws nothing. Small copies of the pictures will do."""
    _Poster(layout, ratio, materials).arrange()


def render(layout: Layout, ratio: Ratio, materials: Materials, format: Literal["PNG", "JPEG", "PDF"] = "PNG") -> bytes:
    check(layout, materials.font)
    poster = _Poster(layout, ratio, materials)
    page, under, over = poster.compose()
    return poster.pdf(under, over) if format == "PDF" else _encoded(page, format)


class _Poster:
    def __init__(self, layout: Layout, ratio: Ratio, materials: Materials) -> None:
        self.composition, self.shape, self.words = layout.composition, layout.pixels or ratio, _words(layout)
        self.sheet = sheet = Sheet(*size_of(layout, ratio))
        # The same for all the usual sizes, so that a set of them decodes each picture once.
        longest = max(1920, sheet.width, sheet.height)
        self.product = product.study(materials.product, longest * 4 // 5) if materials.product else None
        self.scene = scene.study(materials.scene, longest * 3 // 2) if materials.scene else None
        self.logo = logo.study(materials.logo) if materials.logo else None
        self.shelf = fonts.shelf(materials.font)
        style, pictured = layout.style or Style(), self.product or self.scene
        self.colours = own_palette(style.colours) if style.colours else palette(pictured.hue if pictured else SALE_RED)
        if self.product and self.composition == "plain" and not self.scene:
            self.product = self.product.alone_on(self.colours.blank.fill)
        shown = self.product
        self.inputs = {
            "sheet": {**asdict(sheet), "unit": sheet.unit, "chrome": sheet.chrome},
            "words": {field: [asdict(setting) for setting in settings(text)] for field, text in self.words.items()},
            "menu": [asdict(row) for row in menus.rows(self.words["subline"])] if "subline" in self.words else [],
            "style": style.model_dump(),
            "font": self.shelf.own,
            "latin": bool(fonts.beyond_chinese_font("".join(self.words.values()))),
            "colours": asdict(self.colours),
            "product": shown and {"size": shown.pixels.size, "cutout": shown.cutout, "backdrop": shown.backdrop},
            "scene": self.scene and asdict(self.scene.ground(self.colours)),
            "logo": self.logo and self.logo.pixels.size,
        }

    def compose(self) -> tuple[Image.Image, list[Layer], list[Layer]]:
        """The finished page, and the layers that lie under and over what Typst drew."""
        marks, drawn = self._typeset()
        under, over = [], []
        page = Image.new("RGB", drawn.size, "white")
        if self.scene:
            texts = [
                (mark.box, _LARGE_CONTRAST if mark.size >= _LARGE_TYPE * self.sheet.unit else MIN_CONTRAST)
                for field, mark in marks.items()
                # Words on a panel have its contrast, which the palette sees to.
                if field in WORDS and ImageStat.Stat(drawn.crop(mark.box)).mean[3] < 250
            ]
            under.append(self.scene.layer(marks["scene"].box, self.scene.ground(self.colours), texts))
            under[0].lay(page)
        page.paste(drawn, mask=drawn)
        if self.logo:
            over += self.logo.layers(marks["logo"].box, page.crop(marks["logo"].box))
        if self.product:  # It goes on last, so nothing can cover it.
            over += self.product.layers(marks["product"].box, marks["product"].size)
        for layer in over:
            layer.lay(page)
        return page, under, over

    def pdf(self, under: list[Layer], over: list[Layer]) -> bytes:
        with TemporaryDirectory() as folder:  # Typst reads pictures only from beside its templates.
            shutil.copytree(_TEMPLATES, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
            pictures: dict[str, list[Any]] = {"under": [], "over": []}
            for side, layers in (("under", under), ("over", over)):
                for index, layer in enumerate(layers):
                    format = "JPEG" if side == "under" else "PNG"
                    name = f"{side}-{index}.{format.lower()}"
                    Path(folder, name).write_bytes(_encoded(layer.pixels, format))
                    pictures[side].append({"file": f"/{name}", "box": layer.box})
            pdf = self._compiler(Path(folder), pictures, PRINT_DPI).compile(format="pdf")
        assert isinstance(pdf, bytes)
        return pdf

    def arrange(self) -> tuple[list[Mark], typst.Compiler]:
        compiler = self._compiler(_TEMPLATES, {}, _POINTS_PER_INCH)
        marks = [Mark(**mark) for mark in json.loads(compiler.query("<mark>", field="value"))]
        crowded = json.loads(compiler.query("<illegible>", field="value"))
        if crowded or not self.sheet.holds(marks):
            longest = max(self.words, key=lambda each: len(self.words[each]))
            raise self._too_long(*next((each for each in crowded if each[0]), (longest, False)))
        return marks, compiler

    def _typeset(self) -> tuple[dict[str, Mark], Image.Image]:
        marks, compiler = self.arrange()
        png = compiler.compile(format="png", ppi=_POINTS_PER_INCH)
        assert isinstance(png, bytes)  # One page
        return {mark.what: mark for mark in marks}, Image.open(BytesIO(png)).convert("RGBA")

    def _too_long(self, field: str, broad: bool) -> Problem:
        too_many_lines = len(settings(self.words[field])[0].lines) > 2 and not broad
        en, zh = ("Use fewer lines", "请减少行数") if too_many_lines else ("Use fewer words", "请减少字数")
        if self.composition != "plain":
            en, zh = f"{en}, or try the composition “plain”", f"{zh}，或改用“纯色底”（plain）构图"
        return Problem(
            f"The {field} is too long to be read on a {self.shape} poster. {en}.",
            f"{WORDS[field]}太长，在 {self.shape} 海报上会看不清。{zh}。",
        )

    def _compiler(self, folder: Path, pictures: dict[str, list[Any]], dpi: int) -> typst.Compiler:
        # A compiler holds its inputs, so threads cannot share one. Typst's caches outlive it.
        inputs = {"poster": json.dumps(self.inputs | {"pictures": pictures, "dpi": dpi})}
        return typst.Compiler(folder / f"{self.composition}.typ", font_paths=self.shelf.fonts, sys_inputs=inputs)


def _encoded(pixels: Image.Image, format: str) -> bytes:
    output = BytesIO()
    pixels.save(output, format, **_SAVE_OPTIONS[format])
    return output.getvalue()


def _words(layout: Layout) -> dict[str, str]:
    texts = {field: unicodedata.normalize("NFC", _INVISIBLE.sub("", getattr(layout, field))) for field in WORDS}
    if not texts["headline"].strip():
        raise Problem("A poster needs a headline.", "海报需要一个标题。")
    return {field: text for field, text in texts.items() if text.strip()}
