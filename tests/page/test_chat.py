import threading

import pytest
from playwright.sync_api import expect

from tests.page.screen import deliver
from tests.support.chat import call, reply
from tests.support.images import picture
from tests.support.standin import error, hang_up


@pytest.mark.parametrize("settings", [{"chat_timeout_seconds": 2}])
def test_a_failing_model_is_explained_and_can_be_retried(screen, canvas, model):
    model.script = [hang_up, error(401), reply("Too late."), reply("Here at last.")]
    screen.open(canvas)
    screen.say("My brief")
    screen.input.fill("A second thought")
    alert = screen.log.get_by_role("alert")

    expect(alert).to_contain_text("could not be reached")
    screen.button("Retry").click()
    expect(alert).to_contain_text("refused the key")
    expect(alert.get_by_role("button", name="Settings")).to_be_visible()
    model.gate.clear()
    screen.button("Retry").click()
    expect(alert).to_contain_text("took too long")
    model.gate.set()
    screen.page.reload()
    screen.button("Retry").click()

    expect(screen.text("Here at last.")).to_be_visible()
    expect(screen.log.get_by_text("My brief")).to_have_count(1)
    expect(screen.input).to_have_value("A second thought")


def test_invalid_calls_end_in_two_ways_on(screen, canvas, talk, model):
    model.script = [reply(call("propose", "{"))] * 3 + [reply("Mended.")]
    talk.say("Go")
    screen.open(canvas)
    screen.button("Change the request").click()
    expect(screen.input).to_be_focused()
    screen.button("Fix the proposal").click()
    expect(screen.text("Mended.")).to_be_visible()


def test_a_draft_stays_until_the_server_has_it(screen, canvas):
    screen.open(canvas)
    deliver("paste", screen.input, {"cup.jpg": picture()})
    expect(screen.button("Remove cup.jpg")).to_be_visible()
    screen.page.route("**/messages", lambda route: route.abort())
    screen.input.fill("Hello")
    screen.input.press("Enter")
    expect(screen.page.get_by_role("alert")).to_contain_text("cannot be reached")
    screen.page.unroute("**/messages")
    screen.page.reload()
    screen.button("Send").click()
    expect(screen.log.get_by_text("Hello", exact=True).first).to_be_visible()
    expect(screen.button("View cup.jpg large")).to_have_count(1)
    assert canvas.nodes() == []


def test_a_reply_appears_once_after_a_reload_in_its_middle(screen, canvas, model):
    rest = threading.Event()
    model.script = [reply("First half,", lambda: rest.wait(60), " second half.")]
    screen.open(canvas)
    screen.say("Go")
    expect(screen.text("First half,")).to_be_visible()
    screen.page.reload()
    expect(screen.text("First half,")).to_be_visible()
    rest.set()
    expect(screen.button("Stop")).to_have_count(0)
    expect(screen.log.get_by_text("First half,")).to_have_text(["First half, second half."])


def test_stop_and_conversations(screen, canvas, model):
    model.gate.clear()
    screen.open(canvas)
    screen.say("First talk")
    screen.button("Stop").click()
    expect(screen.button("Continue")).to_be_visible()
    screen.button("New").click()
    expect(screen.log).to_have_count(0)
    screen.button("New conversation").click()
    screen.find("menuitemradio", "First talk").click()
    expect(screen.log).to_contain_text("Stopped.")


def test_markup_stays_text_and_loads_nothing(screen, canvas, model):
    markup = "<img src=/leak onerror=reportError(1)> ![chart](/leak) [link](javascript:reportError(1)) **bold**"
    model.script = [reply(markup)]
    requested = []
    screen.page.on("request", lambda request: requested.append(request.url))
    screen.open(canvas)
    screen.say(markup)
    expect(screen.log.get_by_role("strong")).to_have_count(1)
    expect(screen.log.get_by_text(markup, exact=True)).to_be_visible()
    expect(screen.log.get_by_text("<img src=/leak")).to_have_count(2)
    expect(screen.log.locator("img, a, script")).to_have_count(0)
    assert not [url for url in requested if "leak" in url]


def test_enter_that_confirms_a_composition_sends_nothing(screen, canvas):
    def confirm_candidate(field):
        for sign in ({"isComposing": True}, {"keyCode": 229}):
            field.dispatch_event("keydown", {"key": "Enter"} | sign)

    screen.open(canvas)
    screen.button("Untitled canvas").click()
    confirm_candidate(screen.find("textbox", "Canvas name"))
    expect(screen.find("textbox", "Canvas name")).to_be_focused()

    screen.input.fill("ni hao")
    confirm_candidate(screen.input)
    screen.say("你好")
    expect(screen.log).to_contain_text("你好")
    expect(screen.log).not_to_contain_text("ni hao")
