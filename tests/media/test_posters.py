import ctypes
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import combinations, pairwise, permutations, product

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageDraw
from pydantic import ValidationError
from pypdfium2 import raw as pdfium

from greenlight.core.errors import Problem
from greenlight.media.posters import lines, menus
from greenlight.media.posters.layout import COMPOSITIONS, Layout, Style, size_of
from greenlight.media.posters.palette import MIN_CONTRAST, SALE_RED, contrast, leading_hue, own_palette, palette
from greenlight.media.posters.render import Materials, check, check_fit, is_brief, render
from greenlight.media.posters.sheet import Mark, Sheet
from tests.support.fonts import font

FULL = {
    "headline": "秋日第一杯 醇香意式浓缩",
    "subline": "Small-batch espresso, roasted this week",
    "price": "¥19.9",
    "offer": "第二杯半价",
    "brand": "山野咖啡",
    "date": "10月1日–7日",
    "note": "While stocks last",
}
LONG = {
    "headline": "Everything you need for the perfect autumn morning at home",
    "subline": "精选云南高海拔小粒咖啡豆，手工采摘，小批量新鲜烘焙，四十八小时内发货，把山野的香气送到你的杯中",
    "price": "From $1,299.00",
    "offer": "Buy two, get the third free, plus free shipping",
    "brand": "Oak & Ember Coffee Roasters",
    "date": "2027年11月1日 20:00 – 11月11日 24:00",
    "note": "Valid in participating stores only. Cannot be combined with other promotions. Limit two per customer.",
}
SHORT = {"headline": "Autumn sale", "price": "$9"}
MENU = [f"Crème brûlée {'ab' * (number % 4)}x €{number},50" for number in range(1, 13)]
A4, PRINTED = "620x877", 300 / 72
# The usual ratios, small so that the tests are quick.
SQUARE, UPRIGHT, WIDE, PHONE = "480x480", "480x640", "800x450", "540x960"
CLEAR = (0, 0, 0, 0)
CORNERS = [(255, 0, 255), (0, 255, 0), (0, 255, 255), (0, 0, 255)]
seeded = settings(derandomize=True, deadline=None, database=None)
every_composition = pytest.mark.parametrize("composition", COMPOSITIONS)


def png(image: Image.Image) -> bytes:
    output = BytesIO()
    image.save(output, "PNG")
    return output.getvalue()


def photo(width=600, height=400, ground="grey") -> bytes:
    """Has a square of its own colour in each corner."""
    image = Image.new("RGBA", (width, height), ground)
    for colour, (x, y) in zip(CORNERS, product((0, width - 100), (0, height - 100)), strict=True):
        ImageDraw.Draw(image).rectangle((x, y, x + 99, y + 99), colour)
    return png(image)


def stripes(*colours) -> bytes:
    image = Image.new("RGB", (300, 300))
    for index in range(30):
        image.paste(colours[index % len(colours)], (index * 10, 0, index * 10 + 10, 300))
    return png(image)


def made(format, composition, materials=None, words=FULL, pixels=UPRIGHT, **style) -> bytes:
    layout = Layout(composition=composition, pixels=pixels, style=Style(**style), **words)
    return render(layout, "3:4", materials or Materials(), format)


def poster(*args, **style) -> Image.Image:
    return Image.open(BytesIO(made("PNG", *args, **style)))


def where(page: Image.Image, colour: tuple[int, int, int]) -> tuple[int, int, int, int]:
    red, green, blue = ImageChops.difference(page, Image.new("RGB", page.size, colour)).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue).point(lambda level: level == 0).getbbox()


def product_in(page: Image.Image) -> tuple[int, int, int, int]:
    return *where(page, CORNERS[0])[:2], *where(page, CORNERS[-1])[2:]


def changed(one: Image.Image, other: Image.Image) -> float:
    """The share of the pixels that differ plainly."""
    return sum(ImageChops.difference(one, other).convert("L").histogram()[24:]) / (one.width * one.height)


def hexed(colour) -> str:
    return "#" + bytes(colour).hex()


def printed(page) -> Image.Image:
    # PDFium rounds the size up.
    return page.render(scale=PRINTED - 1e-5).to_pil().convert("RGB")


def lettering(pdf: bytes):
    """As a PDF reader finds them: the text, the box and colour of each run of it, and the page without it."""
    with pypdfium2.PdfDocument(pdf) as document:
        page, runs = document[0], []
        text, height = page.get_textpage().get_text_range(), round(page.get_height() * PRINTED)
        for run in list(page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT])):
            left, bottom, right, top = (round(side * PRINTED) for side in run.get_bounds())
            levels = [ctypes.c_uint() for _ in range(4)]
            pdfium.FPDFPageObj_GetFillColor(run, *levels)
            # The relief of a headline is marked as no content.
            if left < right and bottom < top and pdfium.FPDFPageObj_GetMarkedContentID(run) >= 0:
                runs.append(((left, height - top, right, height - bottom), hexed(each.value for each in levels[:3])))
            pdfium.FPDFPageObj_SetIsActive(run, False)
        return text, runs, printed(page)


def best(text: str, count: int) -> tuple[str, ...]:
    return next(setting.lines for setting in lines.settings(text) if len(setting.lines) == count)


@pytest.mark.parametrize(
    ("ratio", "pixels", "format", "size"),
    [
        ("4:5", None, "PNG", (1080, 1350)),
        ("16:9", "801 × 803", "JPEG", (801, 803)),
        ("1:1", "1280x320", "PNG", (1280, 320)),
    ],
)
def test_a_poster_has_the_exact_size_and_format(ratio, pixels, format, size):
    layout = Layout(composition="stage", pixels=pixels, **FULL)
    image = Image.open(BytesIO(render(layout, ratio, Materials(), format)))
    assert (image.format, image.size, size_of(layout, ratio)) == (format, size, size)


@pytest.mark.parametrize(
    "fields",
    [
        *({"pixels": pixels} for pixels in ("big", "800", "319x800", "5001x5000", "2001x500", "-800x800")),
        *({"style": {"colours": colours}} for colours in (["red"], ["#12345"], ["#123456"] * 4)),
        {"style": {"font": "Arial"}},
    ],
)
def test_a_size_or_style_that_cannot_be_met_is_refused(fields):
    with pytest.raises(ValidationError):
        Layout(composition="burst", headline="Sale", **fields)


@every_composition
@pytest.mark.parametrize(
    ("pixels", "size", "ground", "words"),
    [
        (UPRIGHT, (400, 600), "grey", FULL),
        (UPRIGHT, (300, 600), CLEAR, {"headline": "新品上市"}),
        (PHONE, (1200, 300), "grey", SHORT),
        (WIDE, (600, 400), CLEAR, SHORT),
    ],
)
def test_the_product_is_whole_and_undistorted(composition, pixels, size, ground, words):
    page = poster(composition, Materials(photo(*size, ground)), words, pixels)
    left, top, right, bottom = product_in(page)
    scale = (right - left) / size[0]
    assert (bottom - top) / size[1] == pytest.approx(scale, rel=0.03)
    for left, top, right, bottom in (where(page, colour) for colour in CORNERS):
        assert (right - left, bottom - top) == pytest.approx((100 * scale, 100 * scale), abs=5)


@every_composition
@pytest.mark.parametrize(
    ("pixels", "pictured", "safe"),
    [
        ("720x720", True, (28, 28, 692, 692)),
        ("720x1280", True, (28, 167, 692, 1053)),
        ("1280x720", True, (36, 36, 1244, 684)),
        ("1280x720", False, (36, 36, 1244, 684)),
    ],
)
def test_long_copy_is_all_there_inside_the_margins_and_clear_of_an_apps_controls(composition, pixels, pictured, safe):
    materials = Materials(photo(), logo=photo(500, 200)) if pictured else None
    text, runs, _ = lettering(made("PDF", composition, materials, LONG, pixels))
    assert not Counter("".join(LONG.values()).replace(" ", "")) - Counter(text)
    lefts, tops, rights, bottoms = zip(*(box for box, _ in runs), strict=True)
    assert safe[0] <= min(lefts) and safe[1] <= min(tops) and max(rights) <= safe[2] and max(bottoms) <= safe[3]


def test_the_program_notices_words_outside_the_safe_area_or_on_something_else():
    def holds(*boxes):
        return Sheet(1080, 1920).holds([Mark(what="note", box=box) for box in boxes])

    assert holds((60, 260, 500, 300), (60, 300, 500, 1570))
    assert not holds((60, 240, 500, 300))
    assert not holds((60, 1500, 500, 1600))
    assert not holds((20, 500, 500, 600))
    assert not holds((60, 260, 500, 330), (60, 300, 500, 400))


@every_composition
@pytest.mark.parametrize(
    ("scene", "colours"),
    [
        (None, None),
        (None, ["#777777", "#ff0000", "#808000"]),
        (("black", "navy", "white", "yellow", "black"), None),
        (("white", "ivory", "black", "blue", "white"), ["#ffe600"]),
    ],
)
def test_words_contrast_with_the_pixels_beneath_them(composition, scene, colours):
    _, runs, ground = lettering(made("PDF", composition, Materials(scene=scene and stripes(*scene)), colours=colours))
    assert len(runs) >= len(FULL)
    for box, ink in runs:
        large = scene and box[3] - box[1] >= 18
        worst = min(contrast(ink, hexed(colour)) for _, colour in ground.crop(box).getcolors(10**6))
        assert worst >= (3 if large else MIN_CONTRAST)


@every_composition
def test_a_cut_out_stands_with_its_shadow_on_a_scene_that_needs_no_scrim(composition):
    sand = (240, 225, 200)
    page = poster(composition, Materials(photo(300, 600, CLEAR), stripes(sand)))
    left, top, right, bottom = product_in(page)
    assert page.getpixel(((left + right) // 2, (top + bottom) // 2)) == sand
    assert sum(page.getpixel((right - 12, bottom + 3))) < sum(sand) - 60


@every_composition
def test_a_photo_on_a_scene_is_framed(composition):
    page = poster(composition, Materials(photo(), stripes("navy")))
    left, top, _, bottom = product_in(page)
    assert max(min(page.getpixel((left - step, (top + bottom) // 2))) for step in range(2, 14)) > 200


@pytest.mark.parametrize("composition", [each for each in COMPOSITIONS if each != "plain"])
@pytest.mark.parametrize("scene", [None, stripes("tan")], ids=["bare", "scene"])
def test_the_users_colours_are_kept_exactly(composition, scene):
    colours = ["#0B3D91", "#ff7a00", "#9fe0d0"]
    page = poster(composition, Materials(photo(), scene), SHORT, colours=colours)
    assert all(where(page, tuple(bytes.fromhex(colour[1:]))) for colour in colours)


@every_composition
def test_each_type_makes_another_poster(composition):
    pages = [poster(composition, words=SHORT, type=each) for each in ("bold", "serif", "light")]
    assert min(changed(*pair) for pair in combinations(pages, 2)) > 0.01


@every_composition
@pytest.mark.parametrize("pixels", [UPRIGHT, WIDE])
def test_the_product_goes_where_it_is_placed(composition, pixels):
    left, right, top, bottom = (
        product_in(poster(composition, Materials(photo(400, 400)), SHORT, pixels, placement=each))
        for each in ("left", "right", "top", "bottom")
    )
    assert left[0] + 100 < right[0] and top[1] + 40 < bottom[1]


@every_composition
def test_what_is_emphasised_is_largest(composition):
    def sizes(emphasis):
        words = {"headline": "Sale", "price": "9"}
        arguments = (composition, Materials(photo(300, 600, CLEAR)), words, SQUARE)
        style = {"emphasis": emphasis, "placement": "top"}
        _, runs, ground = lettering(made("PDF", *arguments, **style))
        by_shape = sorted(((right - left) / (bottom - top), bottom - top) for (left, top, right, bottom), _ in runs)
        (_, price), (_, headline) = by_shape
        _, top, _, bottom = product_in(ground)
        return {"headline": headline, "price": price, "product": bottom - top}

    found = {emphasis: sizes(emphasis) for emphasis in ("headline", "price", "product")}
    for part, other in permutations(found, 2):
        assert found[part][part] > 1.1 * found[other][part]


@every_composition
@pytest.mark.parametrize("ink", [(1, 2, 3), (254, 253, 252)], ids=["dark", "light"])
def test_a_logo_keeps_its_colour_and_shape_and_shows_on_any_ground(composition, ink):
    mark = Image.new("RGBA", (500, 300))
    mark.paste((*ink, 255), (50, 100, 450, 200))
    page = poster(composition, Materials(logo=png(mark)), SHORT)
    left, top, right, bottom = where(page, ink)
    assert (right - left) / (bottom - top) == pytest.approx(4, rel=0.15)
    assert contrast(hexed(ink), hexed(page.getpixel((right + 3, (top + bottom) // 2)))) >= 3


@every_composition
def test_the_pdf_looks_like_the_picture(composition):
    materials = Materials(photo(), stripes("navy"), photo(500, 200))
    with pypdfium2.PdfDocument(made("PDF", composition, materials, SHORT)) as document:
        drawn = printed(document[0])
    assert changed(drawn, poster(composition, materials, SHORT)) < 0.025


@every_composition
def test_the_users_font_is_used_even_under_a_built_in_name(composition):
    # Every letter of this font is the same block, and it has no Chinese.
    own = Materials(font=font("Noto Sans SC"))
    same, other, chinese = (poster(composition, own, {"headline": each}) for each in ("新 Sale", "新 Gift", "好 Gift"))
    assert changed(same, other) == 0 < changed(other, chinese)


def test_missing_characters_are_judged_against_the_users_font_with_the_fallback():
    korean = font(characters="한")
    check(Layout(composition="burst", headline="한 好 Sale"), korean)
    with pytest.raises(Problem, match="draw 글 in the headline"):
        check(Layout(composition="burst", headline="한글"), korean)


def test_a_font_that_maps_control_characters_is_sound():
    check(Layout(composition="burst", headline="한"), font(characters="\0\r a한"))


def test_markup_stays_text():
    subline = '*Sale* #[Sale] // now <b> #panic("Sale") $Sale$ \\Sale'
    text, _, _ = lettering(made("PDF", "gallery", words={"headline": "Sale", "subline": subline}))
    assert subline in " ".join(text.split())


def test_threads_get_the_same_posters_as_one_caller():
    def one(price):
        return made("PNG", "cover", Materials(photo(), stripes("white", "black")), SHORT | {"price": price})

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(one, "1234"))
    assert together == list(map(one, "1234"))


def test_characters_that_cannot_be_drawn_are_named():
    with pytest.raises(Problem, match=r"🔥 한 in the offer.*attach a font") as caught:
        check(Layout(composition="burst", headline="℃ ① € £ ™\n好\u200b", offer="🔥🔥 한"))
    assert "优惠" in caught.value.words.zh


@every_composition
@pytest.mark.parametrize(("field", "text"), [("headline", "W" * 120), ("subline", "W" * 200), ("offer", "W" * 100)])
def test_words_that_cannot_be_read_are_refused_by_field(composition, field, text):
    with pytest.raises(Problem, match=f"The {field} is too long.* Use fewer words"):
        render(Layout(composition=composition, **FULL | {field: text}), "3:4", Materials(photo()))


@every_composition
@pytest.mark.parametrize("ratio", ["4:3", "9:16"])
def test_the_most_copy_that_passes_for_brief_fits(composition, ratio):
    words = {"headline": "秋日特调" * 4, "price": "到手价199元起", "offer": "第二杯半价" * 3, "brand": "山间咖啡" * 3}
    layout = Layout(composition=composition, **words)
    assert is_brief(layout)
    assert not is_brief(layout.model_copy(update={"offer": layout.offer + "哦"}))
    check_fit(layout, ratio, Materials(photo()))


@pytest.mark.parametrize(
    ("composition", "colours", "paper"),
    [
        ("plain", None, "#ffffff"),
        ("plain", ["#1f5c3d", "#ffe600"], "#ffffff"),
        ("plain", ["#4a2c1a", "#b5651d", "#F5E9D3"], "#f5e9d3"),
        ("gallery", ["#FFFFFF", "#1f5c3d"], "#ffffff"),
        ("gallery", ["#4a2c1a", "#F5E9D3"], "#f5e9d3"),
        ("event", ["#8B1A1A", "#F8F2E4"], "#f8f2e4"),
        ("event", ["#8B1A1A"], "#8b1a1a"),
    ],
)
def test_a_light_colour_of_the_users_is_the_paper(composition, colours, paper):
    assert hexed(poster(composition, Materials(photo()), SHORT, colours=colours).getpixel((2, 637))) == paper


def test_a_plain_series_matches_whatever_the_backdrop_and_the_name():
    def shown(backdrop, margin, headline):
        image = Image.new("RGBA", (200 + 2 * margin, 500 + 2 * margin), backdrop)
        image.paste(Image.open(BytesIO(photo(200, 500))), (margin, margin))
        return poster("plain", Materials(png(image)), {"headline": headline, "price": "¥89"}, SQUARE)

    cut_out, on_white = shown(CLEAR, 20, "茶树精油"), shown("#fdfdfd", 200, "玫瑰\n焕亮精油")
    assert product_in(on_white) == pytest.approx(product_in(cut_out), abs=10)
    left, top, _, bottom = product_in(on_white)
    assert bottom - top > 320
    assert on_white.crop((0, 0, left - 10, bottom)).getcolors() == [((left - 10) * bottom, (255, 255, 255))]
    assert changed(*(page.crop((330, 400, 480, 480)) for page in (cut_out, on_white))) == 0


@every_composition
@pytest.mark.parametrize("count", [6, 12])
def test_a_menu_keeps_its_lines(composition, count):
    words = {"headline": "Menu", "subline": "\n".join(MENU[:count]), "brand": "Café", "note": "Open daily"}
    text, runs, _ = lettering(made("PDF", composition, Materials(photo()), words, A4))
    assert "".join(words["subline"].split()) in "".join(text.split())
    # A price set apart starts a little higher or lower than its dish.
    tops = sorted(top for (_, top, _, _), _ in runs)
    assert 1 + sum(below - above > 8 for above, below in pairwise(tops)) == count + 3


@pytest.mark.parametrize(
    ("subline", "headings"),
    [
        ("【面】\n牛肉面 30元\n时价海鲜面\n拌面 16元\n【饮品】\n酸梅汤 6元\n\n电话 8888 6666", ["【面】", "【饮品】"]),
        ("Coffee\nMocha €4\nwith cream\nLatte €3\nCakes\nTart €4", ["Coffee", "Cakes"]),
        ("Coffee\nMocha €4\nWith cream\nLatte €3\n\nCakes\nTart €4", ["Coffee", "Cakes"]),
        ("Mocha €4\nWith cream\nLatte €3", []),
        ("Fresh\nLocal\nOrganic", []),
    ],
)
def test_the_headings_of_a_menu_are_told_from_its_dishes(subline, headings):
    assert [row.name for row in menus.rows(subline) if row.heading] == headings


def test_a_menu_has_larger_headings_and_a_note_that_can_be_read():
    words = {"headline": "H", "subline": "\n".join(["HH", *["HH €1"] * 14]), "note": "HH"}
    runs = sorted(lettering(made("PDF", "plain", words=words, pixels=A4))[1], key=lambda run: run[0][1])
    _, heading, dish, *_, note = (right - left for (left, _, right, _), _ in runs if left < 100)
    assert heading > 1.2 * dish and note > 0.7 * dish


def test_a_long_menu_on_a_wide_page_has_two_columns():
    _, runs, _ = lettering(made("PDF", "plain", words={"headline": "Menu", "subline": "\n".join(MENU)}, pixels=WIDE))
    assert sum(400 < left < 450 for (left, *_), _ in runs) == 6


@every_composition
def test_a_blank_line_parts_the_lines_around_it(composition):
    runs = lettering(made("PDF", composition, words={"headline": "Sale", "subline": "HH\nHH\n \nHH"}))[1]
    close, apart = (below - above for above, below in pairwise(sorted(box[1] for box, _ in runs)[-3:]))
    assert apart > 1.3 * close


def test_plain_words_alone_fill_the_page_from_its_middle():
    words = {"headline": "红烧牛肉面", "price": "28元"}
    page = poster("plain", words=words, pixels=WIDE)
    left, top, right, bottom = ImageChops.invert(page).getbbox()
    assert left == pytest.approx(800 - right, abs=10) and right - left > 560 and bottom - top > 225


@pytest.mark.parametrize("composition", ["cover", "blocks"])
def test_the_brand_and_the_date_share_a_baseline(composition):
    words = {"headline": "Sale", "brand": "HH", "date": "HH"}
    runs = lettering(made("PDF", composition, words=words, pixels="1080x1080"))[1]
    brand, date, _ = sorted(bottom for (*_, bottom), _ in runs)
    assert brand == date


def test_a_rule_in_the_users_colours_has_no_part_that_is_lost_on_the_ground():
    page = poster(
        "blocks", words={"headline": "Sale"}, colours=["#8b1a1a", "#00ff00"], type="light", placement="bottom"
    )
    assert where(page.crop((0, 0, 480, 300)), (0, 255, 0))[0] == pytest.approx(32, abs=2)


def sky_over_land() -> Materials:
    image = Image.new("RGB", (800, 450), (110, 110, 120))
    image.paste((170, 200, 250), (0, 0, 800, 150))
    return Materials(scene=png(image))


def test_a_cover_leaves_the_sky_as_it_is():
    words = {"headline": "Zoë", "brand": "Save the date", "date": "14 August"}
    assert poster("cover", sky_over_land(), words, WIDE).crop((0, 0, 800, 100)).getcolors() == [
        (80000, (170, 200, 250))
    ]


def test_a_shaded_sky_keeps_its_colour_and_has_no_stripe():
    materials = replace(sky_over_land(), product=photo(300, 600, CLEAR))
    ground = lettering(made("PDF", "cover", materials, FULL, WIDE))[2]
    reds, _, blues = zip(*(ground.getpixel((x, 10)) for x in range(800)), strict=True)
    assert max(reds) - min(reds) < 8 and min(blues) > 1.7 * max(reds)


def test_plain_aligns_the_prices_of_a_list_on_the_right():
    words = {"headline": "Menu", "subline": "Tea | €2,40\nFlat white 13,80 €\n拿铁28元\nAsk for cake"}
    text, runs, _ = lettering(made("PDF", "plain", words=words, pixels=A4))
    assert "|" not in text
    assert sum(570 < right < 580 for (_, _, right, _), _ in runs) == 3


@pytest.mark.parametrize(
    ("composition", "advice"), [("gallery", "lines, or try the composition “plain”"), ("plain", "lines")]
)
def test_a_list_that_cannot_fit_is_told_to_lose_lines(composition, advice):
    with pytest.raises(Problem, match=rf"The subline is too long.* Use fewer {advice}\."):
        poster(composition, Materials(photo()), SHORT | {"subline": "Tea €2\n" * 50})


@pytest.mark.parametrize(("placement", "vertical"), [(None, False), ("left", True)])
@pytest.mark.parametrize("size", [(300, 600), (600, 400)])
def test_a_chinese_headline_is_vertical_only_on_request(placement, vertical, size):
    pdf = made("PDF", "gallery", Materials(photo(*size)), {"headline": "新品上市啦"}, placement=placement)
    assert (len(lettering(pdf)[1]) == 5) == vertical


def test_a_pdf_prints_at_300_dpi():
    with pypdfium2.PdfDocument(made("PDF", "plain", words=SHORT, pixels="2480x3508")) as document:
        assert [round(side / 72 * 25.4) for side in document[0].get_size()] == [210, 297]


@pytest.mark.parametrize(("type", "name"), [("bold", b"NotoSans-Black"), ("serif", b"NotoSerif-Bold")])
def test_letters_that_the_chinese_font_lacks_are_set_in_a_latin_one(type, name):
    pdf = made("PDF", "plain", words={"headline": "Żółć Phở"}, type=type)
    assert lettering(pdf)[0].split() == ["Żółć", "Phở"]
    assert name in pdf and b"SC-" not in pdf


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
        ("Fair opens 15 March in town", ("Fair opens", "15 March in town")),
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
@given(
    st.floats(0, 360).map(palette)
    | st.lists(st.binary(min_size=3, max_size=3).map(hexed), min_size=1, max_size=3).map(own_palette)
)
def test_text_contrasts_with_its_ground_in_any_palette(colours):
    grounds = [colours.main, colours.pop, colours.paper, colours.tint, colours.deep, colours.bright, colours.night]
    grounds.append(colours.blank)
    pairs = [(ground.fill, ink) for ground in grounds for ink in (ground.ink, ground.accent)]
    pairs += product([colours.ray], (colours.main.ink, colours.main.accent))
    assert min(contrast(*pair) for pair in pairs) >= MIN_CONTRAST


def test_the_hue_comes_from_the_product_not_its_backdrop():
    image = Image.new("RGB", (100, 100), "white")
    assert leading_hue(image) == SALE_RED
    image.paste("royalblue", (35, 25, 65, 75))
    assert leading_hue(image) == pytest.approx(266, abs=5)
