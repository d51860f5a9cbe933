import pytest
from playwright.sync_api import expect

from tests.page.screen import Screen, deliver
from tests.support.images import picture
from tests.support.servers import studio_in_process
from tests.support.studio import until

SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_work_by_hand_is_all_there_after_a_reload(screen, canvas):
    screen.open(canvas)
    area = screen.find("region", "Canvas")
    deliver("drop", area, {"cup.jpg": picture(), "broken.png": b"\0\1\2", "notes.txt": b"Warm light"})
    expect(screen.page.get_by_text("broken.png: This is neither").first).to_be_visible()
    expect(screen.node("notes.txt")).to_contain_text("Warm light")
    deliver("paste", area, {"pasted.png": picture(format="PNG")})
    expect(screen.find("img", "pasted.png")).to_be_visible()

    screen.write("notes.txt", "Cool lights")
    screen.page.keyboard.press("Backspace")
    screen.drag(screen.point("notes.txt", across=1), screen.point("pasted.png", across=0))
    expect(screen.node("notes.txt into pasted.png")).to_be_attached()

    screen.node("notes.txt").click()
    screen.page.keyboard.press("Escape")
    screen.node("cup.jpg").click()
    screen.page.keyboard.press("Delete")
    expect(screen.nodes).to_have_count(2)
    screen.page.keyboard.press("ControlOrMeta+z")
    expect(screen.nodes).to_have_count(3)

    screen.page.reload()
    expect(screen.find("img", "cup.jpg")).to_be_visible()
    expect(screen.node("notes.txt into pasted.png")).to_be_attached()
    assert canvas.node("notes.txt")["text"] == "Cool light"

    screen.node("notes.txt into pasted.png").press("Enter")
    screen.page.keyboard.press("Delete")
    until(lambda: canvas.node("pasted.png")["inputs"] == [])


def test_looking_writes_nothing_and_a_gesture_is_one_step(screen, canvas):
    canvas.create("text", title="Note")
    frame = canvas.node("Note")["frame"]
    writes = []
    screen.page.on("request", lambda request: request.method != "GET" and writes.append(request.url))
    screen.open(canvas)
    screen.node("Note").click()
    screen.page.mouse.wheel(40, 40)
    screen.button("Fit to view").click()
    x, y = screen.point("Note")
    screen.drag((x, y), (x + 90, y + 60))
    screen.saved()
    assert len(writes) == 1
    assert canvas.node("Note")["frame"]["x"] > frame["x"]

    x, y = screen.point("Note", across=1, down=1)
    screen.drag((x, y), (x + 90, y + 60))
    screen.saved()
    assert len(writes) == 2
    assert canvas.node("Note")["frame"]["width"] > frame["width"]

    screen.button("Undo").click(click_count=2)
    until(lambda: canvas.node("Note")["frame"] == frame)


def test_a_loop_is_refused_and_a_box_selects_several(screen, canvas):
    first = canvas.create("text", title="First")
    canvas.create("text", title="Second", inputs=[{"node_id": first}])
    screen.open(canvas)
    screen.drag(screen.point("Second", across=1), screen.point("First", across=0))
    expect(screen.page.get_by_text("cannot be made from itself").first).to_be_visible()
    expect(screen.node("Second into First")).to_have_count(0)

    screen.drag(screen.point("First", down=1.5), screen.point("Second"))
    expect(screen.text("2 nodes selected")).to_be_visible()
    screen.page.keyboard.press("Delete")
    expect(screen.nodes).to_have_count(0)
    screen.button("Undo").click()
    expect(screen.node("First into Second")).to_be_attached()


def test_an_unsaved_edit_waits_for_its_own_canvas_and_a_failed_load_writes_nothing(screen, studio, canvas):
    (other := studio.new_canvas()).create("text", text="Other words")
    before = other.board()
    screen.open(canvas)
    screen.page.route("**/batches", lambda route: route.abort())
    screen.button("Text").click()
    screen.find("textbox", "Text").press_sequentially("Mine")
    expect(screen.text("Not saved")).to_be_visible()

    screen.page.route(f"**/api/canvases/{other.id}", lambda route: route.abort())
    screen.page.goto(f"{screen.address}/canvas/{other.id}")
    expect(screen.button("Retry")).to_be_visible()
    screen.page.unroute_all()
    screen.button("Retry").click()
    expect(screen.nodes).to_contain_text(["Other words"])
    screen.saved()
    screen.open(canvas)
    screen.saved()
    assert ([node["text"] for node in canvas.nodes()], other.board()) == (["Mine"], before)


def test_an_offline_edit_survives_a_reload(screen, canvas):
    screen.open(canvas)
    screen.page.route("**/batches", lambda route: route.abort())
    screen.button("Text").click()
    screen.find("textbox", "Text").press_sequentially("On a train")
    expect(screen.text("Not saved")).to_be_visible()
    screen.page.reload()
    expect(screen.node("Text")).to_contain_text("On a train")
    assert canvas.nodes() == []
    screen.page.unroute("**/batches")
    screen.saved()
    assert [node["text"] for node in canvas.nodes()] == ["On a train"]


@pytest.mark.parametrize(("choice", "kept"), [("Keep mine", "My words"), ("Take theirs", "Their words")])
def test_a_conflict_shows_both_texts(screen, canvas, choice, kept):
    canvas.create("text", title="Note", text="First")
    screen.open(canvas)
    screen.page.route("**/batches", lambda route: route.abort())
    screen.write("Note", "My words")
    canvas.edit("Note", text="Their words")
    screen.page.unroute("**/batches")
    expect(screen.page.get_by_role("definition")).to_have_text(["My words", "Their words"])
    screen.page.reload()
    screen.button(choice).click()
    screen.saved()
    expect(screen.node("Note")).to_contain_text(kept)
    assert canvas.node("Note")["text"] == kept


def test_edits_in_two_tabs_are_both_kept(screen, canvas):
    canvas.create("text", title="Note", text="First")
    screen.open(canvas)
    other = screen.another_tab()
    other.page.route("**/batches", lambda route: route.abort())
    other.write("Note", "Written there")
    screen.node("Note").click()
    screen.button("Rename").click()
    screen.find("textbox", "Node name").fill("Named here")
    screen.page.keyboard.press("Enter")
    screen.saved()
    other.page.unroute("**/batches")
    for tab in (screen, other):
        tab.saved()
    expect(screen.node("Named here")).to_contain_text("Written there")


def test_a_rename_is_based_on_the_title_that_it_began_with(screen, canvas):
    canvas.create("text", title="Note")
    screen.open(canvas)
    screen.node("Note").click()
    screen.node("Note").get_by_text("Note").dblclick()
    screen.find("textbox", "Node name").fill("Mine")
    canvas.edit("Note", title="Theirs")
    screen.node("Theirs").get_by_role("textbox").press("Enter")
    expect(screen.page.get_by_role("definition")).to_have_text(["Mine", "Theirs"])


def test_a_hidden_tab_lets_go_of_its_connection_and_catches_up(screen, canvas):
    with screen.page.expect_response("**/events?*"):
        screen.open(canvas)
    with screen.page.expect_event("requestfailed", lambda request: "/events" in request.url):
        screen.page.evaluate(SET_HIDDEN, True)
    canvas.create("text", title="Meanwhile")
    screen.page.evaluate(SET_HIDDEN, False)
    expect(screen.node("Meanwhile")).to_be_in_viewport()


def test_the_page_outlives_a_restart(context, home):
    with studio_in_process(home) as studio:
        canvas = studio.new_canvas()
        canvas.create("text", title="Note")
        screen = Screen(context.new_page(), studio.address)
        screen.page.goto(studio.link)
        screen.open(canvas)
    expect(screen.page.get_by_text("Connection lost")).to_be_visible()
    screen.write("Note", "Meanwhile")
    with studio_in_process(home, port=studio.base_url.port) as canvas.studio:
        canvas.create("text", title="Later")
        expect(screen.node("Later")).to_be_visible()
        screen.saved()
        assert canvas.node("Note")["text"] == "Meanwhile"


def test_fitting_leaves_no_node_under_the_minimap(screen, canvas):
    for title, x, y in [("Corner", 0, 800), ("Far", 1000, 0)]:
        canvas.create("text", title=title, frame={"x": x, "y": y, "width": 320, "height": 200})
    screen.open(canvas)
    left, bottom = screen.point("Corner", 0, 1)
    minimap = screen.page.get_by_role("img", name="map").bounding_box()
    assert left > minimap["x"] + minimap["width"] or bottom < minimap["y"]
