"""From a product photo to a zip of posters, and the poster's own controls."""

import io
import json
from pathlib import Path
from zipfile import ZipFile

from PIL import Image
from playwright.sync_api import expect

from tests.page.screen import deliver
from tests.page.test_access_for_all import check
from tests.support.chat import call, reply
from tests.support.images import CHARGE_MICROS
from tests.support.scripts import propose
from tests.support.studio import until

PHOTO = (Path(__file__).parents[2] / "examples/photo.jpg").read_bytes()
OFFER = {
    "key": "offer",
    "label": "Offer",
    "text": "Which offer is really on?",
    "type": "single",
    "options": [{"label": "Second cup free"}, {"label": "No offer"}],
    "fact": True,
}


def poster(key, composition, *inputs, **words):
    layout = {"composition": composition, "headline": "Slow mornings"} | words
    links = [{"id": "photo", "role": "product"}, *inputs]
    node = {"id": key, "kind": "image", "title": key.title(), "inputs": links, "generate": True}
    return node | {"recipe": {"layout": layout}}


PROPOSAL = propose(
    {"id": "photo", "attachment": "a1", "title": "Photo"},
    {"id": "scene", "kind": "image", "title": "Scene", "recipe": {"prompt": "A sunlit counter"}, "generate": True},
    poster("loud", "burst", price="$4.50", offer="Second cup free", note="Loved by 10,000 people"),
    poster("calm", "cover", {"id": "scene", "role": "scene"}, offer="Second cup free"),
    title="Two sale posters",
    content="One **loud** for the window, one calm for the feed.",
)


def takes(canvas):
    """Of each picture, once all are made and none is out of date."""
    pictures = {node["title"]: node for node in canvas.nodes() if node["kind"] == "image"}
    if all(node["state"] == "done" for node in pictures.values()):
        return {title: len(node["takes"]) for title, node in pictures.items()}
    return None


def downloaded(screen, item):
    with screen.page.expect_download() as download:
        screen.find("menuitem", item).click()
    return download.value.path().read_bytes()


def test_from_a_photo_to_a_zip_of_posters(screen, studio, canvas, model, provider):
    studio.connect_chat(model, vision=True)
    model.script = [
        reply(call("ask", questions=[OFFER])),
        reply(PROPOSAL),
        reply(call("generate", ids=["calm"])),
        reply("The cup is untouched in both."),
    ]
    screen.open(canvas)
    deliver("drop", screen.find("complementary", "Chat"), {"photo.jpg": PHOTO})
    expect(screen.button("Remove photo.jpg")).to_be_visible()
    screen.say("Two sale posters for our latte, at $4.50")
    screen.find("radio", "Second cup free").check()
    screen.button("Send answers").click()
    check(screen, screen.text("Not from your words: 10,000"))
    screen.button("Approve").click()
    expect(screen.button("Approve $0.044")).to_be_visible()
    assert provider.requests == []
    screen.button("Approve $0.044").click()
    review = screen.page.get_by_role("article").filter(has_text="The cup is untouched in both.")
    expect(review).to_contain_text("Checked visually")

    screen.node("Price").dblclick()
    screen.page.keyboard.type("$3.90\n")
    until(lambda: takes(canvas) == {"Photo": 1, "Scene": 1, "Loud": 2, "Calm": 1})
    screen.node("Calm").click()
    offer = screen.find("textbox", "Offer")
    expect(offer).to_have_value("Second cup free")
    expect(offer).to_have_accessible_description("Used by 2 nodes")
    check(screen, screen.text("AI-generated"))
    screen.button("Download").click()
    assert downloaded(screen, "PDF").startswith(b"%PDF")

    screen.button("Hand over").click()
    with ZipFile(io.BytesIO(downloaded(screen, "Download everything (zip)"))) as zipped:
        for title in ("Loud", "Calm"):
            newest = canvas.node(title)["takes"][-1]["asset"]["id"]
            assert zipped.read(f"{title}.png") == studio.get(f"/assets/{newest}/original").content
        assert "$3.90" in json.dumps(json.loads(zipped.read("manifest.json"))["files"])
    screen.button("Hand over").click()
    with ZipFile(io.BytesIO(downloaded(screen, "Download the selection (zip)"))) as zipped:
        assert [name for name in zipped.namelist() if name.endswith(".png")] == ["Calm.png"]
    assert canvas.money() == (CHARGE_MICROS, 0)

    screen.button("Hand over").click()
    exported = downloaded(screen, "Export the canvas")
    screen.find("link", "All canvases").click()
    screen.choose_files("Import", {"name": "latte.greenlight.zip", "mimeType": "application/zip", "buffer": exported})
    expect(screen.node("Price")).to_contain_text("$3.90")
    assert canvas.id not in screen.page.url


def test_a_poster_follows_its_fields_and_what_is_paid_waits_for_a_quote(screen, studio, canvas, provider):
    price = [{"node_id": canvas.create("fact", title="Price", text="$5"), "role": "price"}]
    layout = {"composition": "gallery", "headline": "Only {price}"}
    for title, recipe in {"Poster": {"layout": layout}, "Sign": {"prompt": "A sign reading {price}"}}.items():
        canvas.generate(canvas.create("image", title=title, recipe=recipe, inputs=price))
    until(lambda: takes(canvas))
    screen.open(canvas)
    screen.node("Poster").click()
    headline = screen.find("textbox", "Headline")
    expect(headline).to_have_value("Only $5")
    headline.press("End")
    screen.page.keyboard.type(" today\n")
    until(lambda: takes(canvas) == {"Poster": 2, "Sign": 1})
    assert canvas.node("Poster")["recipe"]["layout"]["headline"] == "Only {price} today"

    screen.find("textbox", "Price, within the words").fill("$4")
    expect(headline).to_have_value("Only $4 today")
    screen.text("Style and exact size").click()
    screen.find("textbox", "Pixels").fill("40 x 40")
    screen.page.keyboard.press("Enter")
    check(screen, screen.page.get_by_role("alert").filter(has_text="from 320 to 5000"))
    screen.find("textbox", "Pixels").fill("400 x 500")
    screen.page.keyboard.press("Enter")
    expect(screen.find("complementary", "Inspector")).to_contain_text("400 × 500")
    screen.button("Download").click()
    jpeg = Image.open(io.BytesIO(downloaded(screen, "JPEG")))
    assert (jpeg.format, jpeg.size) == ("JPEG", (400, 500))

    screen.button("Add a colour").click()
    screen.page.get_by_label("Colour 1").fill("#204060")
    until(lambda: canvas.node("Poster")["recipe"]["layout"]["style"]["colours"] == ["#204060"])
    until(lambda: canvas.node("Poster")["state"] == "done")

    screen.button("Update 1 out of date").click()
    expect(screen.find("listitem", "Sign")).to_contain_text("A sign reading $4")
    assert len(provider.requests) == 1
    screen.button("Decline").click()
    screen.button("All sizes").click()
    expect(screen.find("img", "Poster · 16:9")).to_be_visible()


def test_an_edit_keeps_the_line_breaks_of_a_posters_words_and_facts(screen, canvas):
    offer = [{"node_id": canvas.create("fact", title="Deal", text="Buy 1\nGet 1"), "role": "offer"}]
    layout = {"composition": "gallery", "headline": "Menu", "subline": "Tea 2\nMilk 3", "offer": "{offer}"}
    canvas.create("image", title="Poster", recipe={"layout": layout}, inputs=offer)
    screen.open(canvas)
    screen.node("Deal").dblclick()
    for key in ("Control+End", "0", "Enter"):
        screen.page.keyboard.press(key)
    screen.node("Poster").click()
    for name in ("Subline", "Offer"):
        for key in ("Control+End", "5", "Shift+Enter", "!"):
            screen.find("textbox", name).press(key)
    until(lambda: canvas.node("Deal")["text"] == "Buy 1\nGet 105\n!")
    assert canvas.node("Poster")["recipe"]["layout"]["subline"] == "Tea 2\nMilk 35\n!"


def test_an_amount_shows_as_its_number_and_a_selection_is_updated_alone(screen, canvas, provider):
    price = canvas.create("fact", title="Price", text="$5")
    for title in ("Sign", "Flag"):
        recipe = {"prompt": "Just {amount} dollars"}
        canvas.generate(canvas.create("image", title=title, recipe=recipe, inputs=[{"node_id": price}]))
    until(lambda: takes(canvas))
    screen.open(canvas)
    screen.node("Sign").click()
    for typed, shown in {"two": "two", "$4": "4"}.items():
        screen.find("complementary", "Inspector").get_by_role("textbox", name="Price").fill(typed)
        expect(screen.find("textbox", "Prompt")).to_have_value(f"Just {shown} dollars")
    screen.button("From the selection").click()
    expect(screen.find("listitem", "Sign")).to_contain_text("Just 4 dollars")
    expect(screen.find("listitem", "Flag")).to_have_count(0)


def test_a_web_font_is_refused_with_the_reason(screen, canvas):
    screen.open(canvas)
    deliver("drop", screen.find("region", "Canvas"), {"brand.woff2": b"wOF2\0\1\0\0" + bytes(40)})
    expect(screen.page.get_by_role("listitem").filter(has_text="brand.woff2")).to_contain_text("Upload the TTF or OTF")
    assert canvas.nodes() == []
