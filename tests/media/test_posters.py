import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageDraw
from pydantic import ValidationError

from greenlight.core.errors import Problem
from greenlight.media.posters import lines
from greenlight.media.posters.layout import COMPOSITIONS, SIZES, Layout
from greenlight.media.posters.palette import MIN_CONTRAST, SALE_RED, contrast, leading_hue, palette
from greenlight.media.posters.render import Materials, check, render

FULL = {
    "headline": "秋日第一杯 醇香意式浓缩",
    "subline": "Small-batch espresso, roasted this week",
    "price": "¥19.9",
    "offer": "第二杯半价",
    "brand": "山野咖啡",
    "date": "10月1日–7日",
    "note": "While stocks last",
}
CORNERS = [(255, 0, 255), (0, 255, 0), (0, 255, 255), (0, 0, 255)]
seeded = settings(derandomize=True, deadline=None, database=None)
every_composition = pytest.mark.parametrize("composition", COMPOSITIONS)


def photo(width=600, height=400, ground="grey") -> bytes:
    """Has a square of its own colour in each corner."""
    image = Image.new("RGBA", (width, height), ground)
    for colour, (x, y) in zip(CORNERS, product((0, width - 60), (0, height - 60)), strict=True):
        ImageDraw.Draw(image).rectangle((x, y, x + 59, y + 59), colour)
    output = BytesIO()
    image.save(output, "PNG")
    return output.getvalue()


def where(page: Image.Image, colour: tuple[int, int, int]) -> tuple[int, int, int, int]:
    red, green, blue = ImageChops.difference(page, Image.new("RGB", page.size, colour)).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue).point(lambda level: level == 0).getbbox()


def best(text: str, count: int) -> tuple[str, ...]:
    return next(setting.lines for setting in lines.settings(text) if len(setting.lines) == count)


@every_composition
@pytest.mark.parametrize("ratio", SIZES)
def test_a_poster_has_the_exact_size(composition, ratio):
    assert Image.open(BytesIO(render(Layout(composition=composition, **FULL), ratio, Materials()))).size == SIZES[ratio]


@every_composition
@pytest.mark.parametrize(
    ("ratio", "size", "ground", "words"),
    [
        ("3:4", (600, 400), "grey", FULL),
        ("3:4", (400, 600), "grey", FULL),
        ("3:4", (400, 600), "grey", {"headline": "Autumn sale", "price": "$9"}),
        ("3:4", (300, 600), (0, 0, 0, 0), {"headline": "新品上市"}),
        ("1:1", (400, 400), "grey", FULL),
        ("9:16", (1200, 300), "grey", FULL),
        ("16:9", (400, 600), "grey", FULL),
    ],
)
def test_the_photo_is_whole_and_undistorted(composition, ratio, size, ground, words):
    page = Image.open(BytesIO(render(Layout(composition=composition, **words), ratio, Materials(photo(*size, ground)))))
    corners = [where(page, colour) for colour in CORNERS]
    scale = (corners[-1][2] - corners[0][0]) / size[0]
    assert (corners[-1][3] - corners[0][1]) / size[1] == pytest.approx(scale, rel=0.02)
    for left, top, right, bottom in corners:
        assert (right - left, bottom - top) == pytest.approx((60 * scale, 60 * scale), rel=0.1)


@every_composition
@pytest.mark.parametrize(("ratio", "size"), [("3:4", (600, 400)), ("3:4", (400, 600)), ("16:9", (600, 400))])
def test_every_field_is_shown(composition, ratio, size):
    changes = [{}, *({field: text[:-1] + "新"} for field, text in FULL.items())]
    posters = {
        render(Layout(composition=composition, **FULL | change), ratio, Materials(photo(*size))) for change in changes
    }
    assert len(posters) == len(changes)


def test_markup_stays_text():
    headlines = ["Sale", "*Sale*", "#[Sale]", "Sale // now", "Sale <b>", '#panic("Sale")', "$Sale$", "\\Sale"]
    posters = {render(Layout(composition="gallery", headline=headline), "1:1", Materials()) for headline in headlines}
    assert len(posters) == len(headlines)


def test_threads_get_the_same_posters_as_one_caller():
    layouts = [Layout(composition=name, headline="Sale", price=price) for name in COMPOSITIONS for price in "12"]
    with ThreadPoolExecutor(len(layouts)) as pool:
        together = list(pool.map(lambda layout: render(layout, "1:1", Materials(photo())), layouts))
    assert together == [render(layout, "1:1", Materials(photo())) for layout in layouts]


def test_characters_that_cannot_be_drawn_are_named():
    with pytest.raises(Problem, match="🔥 한 in the offer") as caught:
        check(Layout(composition="burst", headline="℃ ① € £ ™\n好\u200b", offer="🔥🔥 한"), "3:4")
    assert "优惠" in caught.value.words.zh


@every_composition
@pytest.mark.parametrize(("field", "text"), [("headline", "W" * 120), ("subline", "W" * 200), ("price", "8" * 40)])
def test_words_that_cannot_be_read_are_refused_by_field(composition, field, text):
    with pytest.raises(Problem, match=f"The {field} is too long"):
        render(Layout(composition=composition, **FULL | {field: text}), "3:4", Materials(photo()))


def test_a_headline_is_required():
    with pytest.raises(ValidationError):
        Layout(composition="burst", headline=" \n\u3000")


def test_the_layout_is_cheap_to_import():
    code = "import sys, greenlight.media.posters.layout; assert not {'typst', 'PIL', 'fontTools'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("秋日 醇香意式浓缩", ("秋日", "醇香意式浓缩")),
        ("双十一狂欢，全场五折", ("双十一狂欢，", "全场五折")),
        ("秋季新品上市特惠", ("秋季新品", "上市特惠")),
        ("Slow mornings, better coffee now", ("Slow mornings,", "better coffee now")),
        ("A\nvery long second line", ("A", "very long second line")),
    ],
)
def test_lines_break_where_a_reader_pauses(text, expected):
    assert best(text, 2) == expected


@seeded
@given(st.text("秋日的一 \n，。“”（）ab-9.¥", max_size=30).filter(str.strip))
def test_line_breaking_keeps_every_character_and_splits_no_word(text):
    assert lines.settings(text)
    for setting in lines.settings(text):
        assert "".join("".join(setting.lines).split()) == "".join(text.split())
        assert sum(line.count("ab") for line in setting.lines) == text.count("ab")


@seeded
@given(st.floats(0, 360))
def test_text_contrasts_with_its_ground_in_every_hue(hue):
    colours = palette(hue)
    pairs = [
        *product((colours.deep, colours.accent), (colours.paper, colours.tint, colours.pop)),
        *product((colours.on_vivid,), (colours.vivid, colours.ray)),
        (colours.highlight, colours.vivid),
        (colours.sale, colours.pop),
    ]
    assert min(contrast(*pair) for pair in pairs) >= MIN_CONTRAST


def test_the_hue_comes_from_the_product_not_its_backdrop():
    image = Image.new("RGB", (100, 100), "white")
    assert leading_hue(image) == SALE_RED
    image.paste("royalblue", (35, 25, 65, 75))
    assert leading_hue(image) == pytest.approx(266, abs=5)
