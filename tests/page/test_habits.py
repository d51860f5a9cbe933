"""What a designer's hands expect, among elements (near) and on the painted canvas (far)."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.page.screen import deliver
from tests.support.images import picture
from tests.support.studio import new_id, until

RED = (220, 30, 30)
both_views = pytest.mark.parametrize("table", ["near", "far"], indirect=True)


def frame(x, y, width=300, height=200):
    return {"x": x, "y": y, "width": width, "height": height}


class Table:
    """A photo, a note and an unmade picture. Places are points of the board, as the far view has no elements."""

    def __init__(self, screen, canvas, is_far):
        self.screen, self.canvas, self.page, self.zoom = screen, canvas, screen.page, 0.2 if is_far else 0.5
        Image.new("RGB", (900, 600), RED).save(file := io.BytesIO(), "PNG")
        photo = canvas.create("image", canvas.studio.upload(file.getvalue()), title="Photo", frame=frame(-700, -300))
        canvas.create("text", title="Note", text="Warm light", frame=frame(-250, -300))
        inputs = [{"node_id": photo, "role": "style"}]
        canvas.create("image", title="Scene", recipe={"prompt": "A harbour"}, inputs=inputs, frame=frame(-700, 100))
        self.press = self.page.keyboard.press
        self.page.goto(f"{screen.address}/canvas/{canvas.id}?view=0,0,{self.zoom}")
        self.area = screen.find("region", "Canvas")
        expect(self.area.locator("canvas[aria-busy=false]")).to_be_attached()
        expect(screen.nodes).to_have_count(0 if is_far else 3)

    def at(self, x, y):
        box = self.area.bounding_box()
        return box["x"] + box["width"] / 2 + x * self.zoom, box["y"] + box["height"] / 2 + y * self.zoom

    def click(self, x, y, **how):
        self.page.mouse.click(*self.at(x, y), **how)

    def drag(self, start, end):
        self.screen.drag(self.at(*start), self.at(*end))

    def colour(self, x, y):
        left, top = self.at(x, y)
        shot = self.page.screenshot(clip={"x": left, "y": top, "width": 1, "height": 1})
        return Image.open(io.BytesIO(shot)).convert("RGB").getpixel((0, 0))

    def is_red(self, x, y):
        return all(abs(seen - wanted) < 12 for seen, wanted in zip(self.colour(x, y), RED, strict=True))

    def comes_to(self, name, *place):
        until(lambda: self.canvas.node(name)["frame"] == pytest.approx(frame(*place), abs=0.01))

    def has(self, count):
        until(lambda: len(self.canvas.nodes()) == count)
        self.screen.saved()
        return self.canvas.nodes()


@pytest.fixture
def table(screen, canvas, request):
    return Table(screen, canvas, getattr(request, "param", "near") == "far")


@both_views
def test_a_box_of_nodes_moves_in_one_step_and_leaves_no_ghost(table):
    until(lambda: table.is_red(-550, -200))
    table.drag((-800, -420), (-100, -200))
    table.drag((-550, -200), (50, 400))
    table.comes_to("Photo", -100, 300)
    table.comes_to("Note", 350, 300)
    until(lambda: table.is_red(50, 400) and not table.is_red(-550, -200))
    table.press("ControlOrMeta+z")
    table.comes_to("Note", -250, -300)
    table.press("ControlOrMeta+Shift+z")
    table.comes_to("Note", 350, 300)


@both_views
def test_snapping_resizing_and_nudging(table):
    mouse, keyboard, slip = table.page.mouse, table.page.keyboard, 3 / table.zoom
    mouse.move(*table.at(-100, -200))
    mouse.down()
    mouse.move(*table.at(100, 200 + slip), steps=3)
    expect(table.page.locator("[data-guide]").first).to_be_visible()
    mouse.up()
    table.comes_to("Note", -50, 100)
    mouse.down()
    keyboard.down("Control")
    mouse.move(*table.at(200, 200 + 2 * slip), steps=3)
    mouse.up()
    keyboard.up("Control")
    table.comes_to("Note", 50, 100 + slip)

    table.click(-550, -200)
    table.drag((-700, -300), (-850, -310))
    table.comes_to("Photo", -850, -400, 450, 300)
    table.press("ArrowRight")
    table.press("Shift+ArrowDown")
    table.comes_to("Photo", -849, -390, 450, 300)


@both_views
def test_a_group_carries_its_members_and_they_come_and_go(table):
    node = table.canvas.node
    table.drag((-800, -420), (-100, -200))
    table.press("ControlOrMeta+g")
    table.press("F2")
    table.screen.find("textbox", "Node name").fill("Mood")
    table.press("Enter")
    table.screen.saved()
    table.drag((-325, -200), (-225, -300))
    table.comes_to("Photo", -600, -400)
    table.drag((0, -300), (300, 400))
    table.drag((-550, 200), (0, -300))
    until(lambda: node("Scene")["group_id"] == node("Mood")["id"])
    assert node("Note")["group_id"] == ""
    table.click(-225, -380)
    expect(table.screen.button("Generate 1")).to_be_visible()
    table.press("ControlOrMeta+Shift+g")
    table.has(3)


@both_views
def test_menus_double_click_and_search(table):
    screen = table.screen
    table.click(-100, -200, button="right")
    screen.find("menuitem", "Duplicate").click()
    assert table.has(4)[-1]["text"] == "Warm light"
    table.press("Shift+F10")
    screen.find("menuitem", "Delete").press("Enter")
    table.has(3)
    table.click(300, 300, button="right")
    screen.find("menuitem", "Add text").click()
    screen.find("textbox", "Text").press("Escape")
    assert table.has(4)[-1]["frame"] == frame(140, 200, 320, 200)

    table.page.mouse.dblclick(*table.at(-100, -200))
    expect(screen.find("textbox", "Text")).to_have_value("Warm light")
    table.press("Escape")
    table.press("ControlOrMeta+f")
    screen.find("combobox", "Search the canvas").fill("harb")
    expect(table.page.get_by_role("option")).to_contain_text(["Scene"])
    table.press("Enter")
    expect(screen.find("textbox", "Prompt")).to_have_value("A harbour")
    expect(screen.node("Scene")).to_be_in_viewport(ratio=1)


@both_views
def test_other_parts_of_the_page_light_up_and_reveal_nodes(table):
    send = "([name, detail]) => dispatchEvent(new CustomEvent('greenlight:' + name, { detail }))"
    ids, rim = [table.canvas.node("Photo")["id"]], (-550, -100 + 4 / table.zoom)
    plain = table.colour(*rim)
    table.page.evaluate(send, ["light", ids])
    until(lambda: table.colour(*rim) != plain)
    table.page.evaluate(send, ["light", []])
    until(lambda: table.colour(*rim) == plain)
    table.page.evaluate(send, ["reveal", ids])
    expect(table.screen.button("100%")).to_be_visible()
    expect(table.screen.find("complementary", "Inspector")).to_contain_text("Photo")


def test_copies_keep_their_makings_on_this_canvas_and_another(table, studio):
    table.page.evaluate("delete Navigator.prototype.clipboard")
    table.click(-550, 200)
    table.press("ControlOrMeta+c")
    table.page.mouse.move(*table.at(0, 400))
    table.press("ControlOrMeta+v")
    photo, _, scene, copy = table.has(4)
    assert (copy["recipe"], copy["inputs"], copy["frame"]) == (scene["recipe"], scene["inputs"], frame(-150, 300))

    table.drag((-800, -420), (-600, 200))
    table.click(-550, -200, button="right")
    table.screen.find("menuitem", "Cut").click()
    table.has(2)
    other, tab = studio.new_canvas(), table.screen.another_tab()
    tab.open(other)
    tab.find("region", "Canvas").press("ControlOrMeta+v")
    first, second = until(other.nodes)
    assert first["takes"][0]["asset"] == photo["takes"][0]["asset"]
    assert second["inputs"] == [{"node_id": first["id"], "role": "style", "slot": 1}]


def test_the_view_moves_is_remembered_and_finds_its_way_back(table):
    screen, mouse, keyboard = table.screen, table.page.mouse, table.page.keyboard
    note = screen.node("Note")
    left = note.bounding_box()["x"]
    mouse.move(*table.at(300, 300))
    mouse.wheel(-30, 0)
    until(lambda: note.bounding_box()["x"] == left + 30)
    screen.input.press_sequentially("Not for pasting")
    screen.input.press("ControlOrMeta+a")
    table.area.focus()
    keyboard.down("Space")
    table.drag((-100, -200), (0, -200))
    keyboard.up("Space")
    mouse.down(button="middle")
    mouse.move(*table.at(40, -200))
    mouse.up(button="middle")
    until(lambda: note.bounding_box()["x"] == left + 100)
    keyboard.down("Control")
    mouse.wheel(0, -100)
    keyboard.up("Control")
    expect(screen.button("62%")).to_be_visible()
    mouse.wheel(9000, 0)
    expect(screen.nodes).to_have_count(0)
    screen.open(table.canvas)
    expect(screen.button("62%")).to_be_visible()
    screen.find("img", "Minimap").click()
    expect(screen.nodes).to_have_count(3)
    mouse.move(*table.at(300, 300))
    mouse.wheel(9000, 0)
    screen.button("Back to your work").click()
    expect(screen.nodes).to_have_count(3)
    table.press("?")
    expect(screen.find("dialog", "Keyboard shortcuts")).to_contain_text("Tidy up")
    table.comes_to("Note", -250, -300)


def test_tidying_is_one_step_and_a_ratio_reshapes_an_unmade_picture(table):
    table.area.press("Shift+T")
    until(lambda: table.canvas.node("Scene")["frame"]["y"] == -300)
    table.press("ControlOrMeta+z")
    table.comes_to("Scene", -700, 100)
    table.screen.node("Scene").click()
    table.screen.find("combobox", "Ratio").select_option("3:4")
    table.comes_to("Scene", -700, 100, 300, 400)


def test_writing_holds_through_saves_arrivals_and_the_far_view(table):
    screen, canvas = table.screen, table.canvas
    screen.write("Note", "line\n" * 40)
    field = screen.find("textbox", "Text")
    table.press("ControlOrMeta+Home")
    session = table.page.context.new_cdp_session(table.page)
    session.send("Input.imeSetComposition", {"text": "nuan", "selectionStart": 4, "selectionEnd": 4})
    until(lambda: canvas.node("Note")["text"].startswith("nuan"))
    place = field.bounding_box()
    crowd = [frame(200 + at % 10 * 40, at // 10 * 40, 30, 30) for at in range(70)] + [frame(9000, 0)]
    canvas.apply(*({"op": "create", "node_id": new_id(), "kind": "text", "fields": {"frame": each}} for each in crowd))
    expect(screen.nodes).to_have_count(1)
    session.send("Input.insertText", {"text": "暖光"})
    table.press("Backspace")
    expect(field).to_have_value("暖" + "line\n" * 40)
    table.page.mouse.wheel(0, 200)
    until(lambda: field.evaluate("field => field.scrollTop"))
    assert field.bounding_box() == place
    screen.button("Show new work").click()
    expect(screen.button("50%")).to_have_count(0)


@both_views
def test_an_edge_is_drawn_picked_and_cut(table):
    table.drag((50, -200), (-550, 200))
    until(lambda: len(table.canvas.node("Scene")["inputs"]) == 2)
    table.press("ControlOrMeta+a")
    table.press("Shift+2")
    table.press("Escape")
    table.screen.node("Photo into Scene").press("Enter")
    table.press("Backspace")
    until(lambda: [each["role"] for each in table.canvas.node("Scene")["inputs"]] == ["text"])


def test_many_files_land_in_rows_with_their_progress_shown(screen, canvas):
    screen.open(canvas)
    held = []
    screen.page.route("**/api/assets", lambda route: held.append(route), times=1)
    # The second file overtakes the first.
    with screen.page.expect_response("**/api/assets"):
        deliver("drop", screen.find("region", "Canvas"), {f"{at}.jpg": picture() for at in range(6)} | {"x": b"\0"})
    expect(screen.text("4 more to go")).to_be_visible()
    held[0].continue_()
    expect(screen.page.get_by_text("x: This is neither").first).to_be_visible()
    screen.saved()
    assert [len({node["frame"][axis] for node in canvas.nodes()}) for axis in "xy"] == [3, 2]
    assert [node["title"] for node in canvas.nodes()] == [f"{at}.jpg" for at in range(6)]
    expect(screen.find("img", "5.jpg")).to_have_attribute("src", re.compile("size=(256|512)$"))
    for button, count in (("Undo", 0), ("Redo", 6)):
        screen.button(button).click()
        until(lambda count=count: len(canvas.nodes()) == count)
