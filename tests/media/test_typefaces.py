from io import BytesIO

import pytest
from fontTools.ttLib import TTCollection, TTFont
from PIL import Image

from greenlight.core.errors import Problem
from greenlight.media.typefaces import Typeface, examine, specimen
from tests.support.fonts import font


def saved(source) -> bytes:
    output = BytesIO()
    source.save(output)
    return output.getvalue()


def test_a_font_is_known_by_its_content():
    collection = TTCollection()
    collection.fonts = [TTFont(BytesIO(font(family))) for family in ("First", "Second")]
    assert examine(font("方块体")) == Typeface("font/ttf", "方块体")
    assert examine(font("Slab", truetype=False)) == Typeface("font/otf", "Slab")
    assert examine(saved(collection)) == Typeface("font/collection", "First")


@pytest.mark.parametrize("data", [b"", b"true story", b"OTTO's menu", b"wOFF we go", b"\x89PNG\r\n"])
def test_other_files_are_no_fonts(data):
    assert examine(data) is None


@pytest.mark.parametrize(
    "data", [font()[:8], font()[:-40], font().replace(b"hmtx", b"xxxx"), font()[:200] + bytes(900)], ids=len
)
def test_a_damaged_font_is_refused(data):
    with pytest.raises(Problem, match="damaged or cut short"):
        examine(data)


def test_a_web_font_is_refused_by_name():
    web = TTFont(BytesIO(font()))
    web.flavor = "woff"
    with pytest.raises(Problem, match="WOFF web font"):
        examine(saved(web))


def test_a_font_without_characters_is_refused():
    with pytest.raises(Problem, match="only symbols"):
        examine(font(characters=""))


@pytest.mark.parametrize("characters", ["0123456789", "한글"])
def test_the_specimen_shows_what_the_font_can_draw_whole(characters):
    picture = Image.open(BytesIO(specimen(font(characters=characters))))
    left, _, right, _ = picture.point(lambda level: level < 128).getbbox()
    assert 0 < left < picture.width * 0.2 and picture.width * 0.8 < right < picture.width
