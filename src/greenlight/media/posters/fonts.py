"""The fonts of a poster: the user's own first, then the built-in ones for whatever it lacks."""

import shutil
import weakref
from functools import cache, lru_cache
from pathlib import Path
from tempfile import mkdtemp

import typst

from greenlight.media import typefaces

_BUILT_IN = Path(__file__).parent.parent / "fonts"


class Shelf:
    """Typst reads fonts from folders, when it first needs them, so the user's font is a file while this lives."""

    def __init__(self, font: bytes | None) -> None:
        folders = [_BUILT_IN]
        if font:
            folders.append(Path(mkdtemp(prefix="greenlight-font-")))
            weakref.finalize(self, shutil.rmtree, folders[1], ignore_errors=True)
            # Under its own name it could lose to a built-in font of the same family.
            (folders[1] / "own.otf").write_bytes(typefaces.renamed(font, "Own"))
        self.fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=folders)
        self.own = [each.family for each in self.fonts.fonts() if Path(each.path or "").name == "own.otf"]
        if font and not self.own:
            raise typefaces.damaged()


@lru_cache(maxsize=3)
def shelf(font: bytes | None) -> Shelf:
    return Shelf(font)


def missing(text: str, font: bytes | None) -> list[str]:
    own = typefaces.characters(font) if font else frozenset()
    return [c for c in beyond_chinese_font(text) if ord(c) not in own and not in_latin_font(c)]


def in_latin_font(character: str) -> bool:
    return ord(character) in _built_in("NotoSans")


def beyond_chinese_font(text: str) -> list[str]:
    """It has the letters of western Europe, but not those of Polish, Czech or Turkish."""
    return [c for c in dict.fromkeys(text) if not (c.isspace() or ord(c) in _built_in("NotoSansSC"))]


@cache
def _built_in(family: str) -> frozenset[int]:
    """The sans weights share their characters, and the serif falls back on them."""
    files = _BUILT_IN.glob(f"{family}_400Regular.ttf")
    return frozenset(code for file in files for code in typefaces.characters.__wrapped__(file.read_bytes()))
