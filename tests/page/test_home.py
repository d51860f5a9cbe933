import re

from playwright.sync_api import expect

from tests.support.images import picture


def choose(screen, name, action):
    screen.button(f"More for {name}").click()
    screen.find("menuitem", action).click()


def test_canvases_are_renamed_copied_and_found(screen, canvas):
    canvas.create("image", canvas.studio.upload(picture()), title="Teapot")
    canvas.studio.ok("PUT", "/canvases/another-canvas", {"name": "Other"})
    screen.page.reload()
    choose(screen, "Untitled canvas", "Rename")
    screen.find("textbox", "Canvas name").fill("Spring")
    screen.page.keyboard.press("Enter")
    choose(screen, "Spring", "Duplicate")
    expect(screen.find("listitem", "Spring (copy)").locator("img")).to_have_attribute("src", re.compile("size=512"))
    screen.find("searchbox", "Search canvases").fill("teapot")
    expect(screen.page.get_by_role("listitem")).to_contain_text(["Spring (copy)", "Spring"])
    expect(screen.find("link", "Other")).to_have_count(0)
    screen.find("searchbox", "Search canvases").fill("kettle")
    expect(screen.find("heading", "Nothing matches")).to_be_visible()


def test_the_trash_is_emptied_only_once_that_is_confirmed(screen, canvas):
    canvas.studio.ok("DELETE", f"/canvases/{canvas.id}")
    screen.page.reload()
    screen.find("link", "Trash").click()
    screen.button("Empty trash").click()
    screen.button("Cancel").click()
    assert canvas.board()["canvas"]["trashed"]
    screen.button("Empty trash").click()
    screen.button("Delete for good").click()
    expect(screen.find("heading", "The trash is empty")).to_be_visible()
    assert canvas.studio.get(f"/canvases/{canvas.id}").status_code == 404


def test_there_are_three_ways_out_of_the_trash(screen, canvas):
    screen.page.reload()
    choose(screen, "Untitled canvas", "Move to trash")
    screen.button("Undo").click()

    choose(screen, "Untitled canvas", "Move to trash")
    screen.find("link", "Trash").click()
    screen.button("Restore").click()
    expect(screen.find("heading", "The trash is empty")).to_be_visible()

    canvas.studio.ok("DELETE", f"/canvases/{canvas.id}")
    screen.open(canvas)
    screen.button("Restore").click()
    expect(screen.page.get_by_text("is in the trash")).to_have_count(0)
    assert not canvas.board()["canvas"]["trashed"]
