"""The chat and the inspector point at nodes."""

import re

from playwright.sync_api import expect

from tests.support import scripts
from tests.support.chat import call, reply
from tests.support.studio import new_id


def test_selected_and_mentioned_nodes_go_with_the_message(screen, canvas, talk):
    for title in ("Slogan", "Small print"):
        canvas.create("text", title=title, text="Words")
    screen.open(canvas)
    screen.node("Slogan").click()
    screen.button("Leave out Slogan").click()
    expect(screen.button("Leave out Slogan")).to_have_count(0)
    screen.node("Slogan").click()
    screen.input.press_sequentially("Shorten @smallp")
    screen.input.press("Enter")
    expect(screen.button("Leave out Small print")).to_be_visible()
    screen.input.press("Enter")
    expect(screen.log).to_contain_text("Slogan, Small print")
    assert talk.thread()["messages"][0]["selection"] == ["Slogan", "Small print"]


def test_too_many_nodes_are_explained(screen, canvas):
    canvas.apply(*({"op": "create", "node_id": new_id(), "kind": "text", "fields": {}} for _ in range(201)))
    screen.open(canvas)
    screen.page.keyboard.press("ControlOrMeta+a")
    screen.input.fill("Tidy these")
    expect(screen.page.get_by_role("alert")).to_contain_text("200 nodes at most")
    expect(screen.button("Send")).to_be_disabled()
    screen.button("Remove 201 nodes selected").click()
    expect(screen.button("Send")).to_be_enabled()


def test_a_name_in_a_card_lights_and_reveals_its_node(screen, canvas, talk, model, provider):
    model.script = [reply(scripts.PLAN, scripts.TWO_SCENES)]
    talk.approve(talk.say("Two pictures"))
    screen.open(canvas)
    screen.listen()
    name, ids = screen.find("region", "Cost").get_by_role("button", name="Dusk"), [canvas.node("Dusk")["id"]]
    name.hover()
    screen.page.wait_for_function("(ids) => told.light?.[0] === ids[0]", arg=ids)
    name.click()
    screen.input.click()
    screen.page.wait_for_function("() => told.light.length === 0")
    assert screen.page.evaluate("told.reveal") == ids


def test_an_input_named_in_a_card_lights_its_node(screen, canvas, talk, model, provider):
    slogan = canvas.create("text", title="Slogan", text="Words")
    scene = {"id": "scene", "kind": "image", "title": "Scene", "inputs": [{"id": "n1", "role": "text"}]}
    model.script = [reply(call("edit", summary="Add a scene", nodes=[scene]))]
    talk.say("A scene")
    screen.open(canvas)
    screen.listen()
    screen.find("listitem", "Scene").get_by_text("Words and settings").click()
    screen.find("listitem", "Scene").get_by_role("button", name="Slogan").hover()
    screen.page.wait_for_function("(id) => told.light?.[0] === id", arg=slogan)


def test_takes_are_compared_chosen_and_seen_in_full(screen, canvas, provider):
    node = canvas.create("image", title="Cup", recipe={"prompt": "A cup"})
    for _ in range(2):
        canvas.generate(node)
        canvas.ended(node)
    screen.open(canvas)
    screen.node("Cup").click()
    screen.button("Compare takes").click()
    screen.button("Use this take").click()
    first = screen.find("listitem", "Take 1")
    expect(first.get_by_role("button", name="In use")).to_be_visible()
    with screen.page.expect_download():
        first.get_by_role("link", name="Download original").click()
    screen.button("View Take 1 large").click()
    expect(screen.find("dialog", "Take 1").locator("img")).to_have_attribute("src", re.compile("size=4096"))
