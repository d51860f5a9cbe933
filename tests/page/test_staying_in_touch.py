"""Long conversations, many tabs, bad proxies and phones."""

from playwright.sync_api import expect

from tests.page.screen import Screen
from tests.support import scripts
from tests.support.chat import call, reply
from tests.support.studio import new_id, until

ASK = call("ask", questions=[scripts.MOOD])


def test_earlier_messages_load_for_a_scroll_or_a_link(screen, canvas, talk, model):
    model.script = [reply(ASK), *(reply(f"Reply {number}" + "\n\nMore." * 6) for number in range(36))]
    for number in range(37):
        talk.say(f"Thought {number}")
    screen.open(canvas)
    expect(screen.text("Reply 35")).to_be_in_viewport()
    expect(screen.text("Reply 20")).to_have_count(0)
    screen.text("Reply 21").scroll_into_view_if_needed()
    expect(screen.text("Reply 20")).to_be_attached()
    expect(screen.text("Reply 21")).to_be_in_viewport()
    expect(screen.find("radio", "Warm")).to_have_count(0)
    screen.button("Waiting for you").click()
    expect(screen.find("radio", "Warm")).to_be_focused()


def test_a_card_in_another_conversation_is_not_hidden(screen, canvas, talk, model):
    model.script = [reply(ASK)]
    talk.say("Spring")
    screen.open(canvas)
    screen.button("New").click()
    expect(screen.page).to_have_title("● Waiting for you · Spring · Greenlight")
    screen.find("link", "Waiting for you Spring").click()
    expect(screen.find("radio", "Warm")).to_be_in_viewport()


def test_seven_tabs_stay_live(screen, canvas):
    screen.open(canvas)
    tabs = [screen]
    for _ in range(6):
        tabs.append(screen.another_tab())
        expect(tabs[-1].input).to_be_visible()
    canvas.studio.ok("PUT", f"/canvases/{canvas.id}", {"name": "Seen by all"})
    for tab in tabs:
        expect(tab.find("heading", "Seen by all")).to_be_visible()


def test_a_buffered_stream_and_plain_http_do_not_stop_the_page(screen, canvas, model):
    model.script = [reply(ASK), reply("Warm it is.")]
    screen.page.add_init_script(
        "delete Crypto.prototype.randomUUID; delete Crypto.prototype.subtle;"
        "delete Navigator.prototype.clipboard; delete Navigator.prototype.locks"
    )
    held = []
    screen.page.route("**/events?*", lambda route: held.append(route))
    screen.open(canvas)
    screen.say("Hello")
    screen.find("radio", "Warm").check()
    screen.button("Send answers").click()
    expect(screen.text("Warm it is.")).to_be_visible()
    expect(screen.page.get_by_text("Connection lost")).to_have_count(0)
    for route in held:
        route.abort()


def test_every_card_is_answered_on_a_phone(browser, studio, canvas, talk, model, provider):
    model.script = scripts.question_to_review()
    talk.post("messages", id=new_id(), text="Two pictures")
    with browser.new_page(locale="en-US", viewport={"width": 390, "height": 844}, has_touch=True) as page:
        page.goto(studio.link)
        screen = Screen(page, studio.address)
        screen.open(canvas)
        screen.find("radio", "Warm").tap()
        for name in ("Send answers", "Approve"):
            screen.button(name).tap()
        screen.find("tab", "Canvas").tap()
        expect(screen.input).to_be_hidden()
        screen.find("tab", "Chat · Waiting for you").tap()
        screen.button("Approve $0.088").tap()
        until(lambda: len(provider.requests) == 2)
        assert page.evaluate("document.documentElement.scrollWidth") == 390
