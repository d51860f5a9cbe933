import pytest
from playwright.sync_api import expect

from tests.page.screen import Screen
from tests.support.chat import ChatModel, reply
from tests.support.studio import CHAT_KEY, TOKEN


@pytest.mark.parametrize(
    ("locale", "headings"),
    [("en-US", ["Canvases", "Settings", "There is no canvas here"]), ("zh-CN", ["画布", "设置", "找不到这张画布"])],
)
def test_every_address_survives_a_reload(screen, canvas, talk, headings):
    talk.say("Spring")
    home, settings, missing = headings
    chat = f"/canvas/{canvas.id}/chat/{talk.id}"
    for address, landmark in {
        "/": screen.find("heading", home),
        f"/canvas/{canvas.id}": screen.find("heading", "Spring"),
        chat: screen.log,
        f"{chat}?settings": screen.find("dialog", settings),
        "/canvas/unknown": screen.find("heading", missing),
    }.items():
        screen.page.goto(screen.address + address)
        screen.page.reload()
        expect(landmark).to_be_visible()
        expect(screen.page).to_have_url(screen.address + address)


def test_the_token_can_be_pasted(studio, context):
    screen = Screen(context.new_page(), studio.address)
    screen.page.goto(studio.address)
    screen.page.get_by_label("Token").fill("mistyped")
    screen.button("Sign in").click()
    expect(screen.page.get_by_role("alert")).to_contain_text("not this studio's token")
    screen.page.get_by_label("Token").fill(TOKEN)
    screen.button("Sign in").click()
    expect(screen.button("Try the example")).to_be_visible()


def test_a_key_is_kept_and_never_comes_back(screen, canvas):
    with ChatModel() as model:
        model.script = [reply("Connected.")]
        screen.open(canvas)
        screen.button("Connect a model").click()
        form = screen.find("form", "Chat model")
        for label, value in {"Address": model.url, "Model": "scripted", "API key": CHAT_KEY}.items():
            form.get_by_label(label, exact=True).fill(value)
        for _ in range(2):
            with screen.page.expect_response("**/connections/*") as answer:
                form.get_by_role("button", name="Save").click()
            assert CHAT_KEY not in answer.value.text()
            expect(form.get_by_placeholder("Saved")).to_have_value("")
            screen.page.reload()
        screen.button("Close").click()
        screen.say("Hello")
        expect(screen.text("Connected.")).to_be_visible()
        assert model.headers[0]["Authorization"] == f"Bearer {CHAT_KEY}"
        assert CHAT_KEY not in screen.page.evaluate("JSON.stringify(localStorage)")


def test_a_second_chat_model_is_added_and_either_is_picked_by_the_input(screen, canvas, model):
    model.script = [reply("From the first.")]
    screen.page.goto(f"{screen.address}/canvas/{canvas.id}?settings")
    screen.button("Add another chat model").click()
    form = screen.find("form", "Chat model").last
    for label, value in {"Address": model.url, "Model": "second"}.items():
        form.get_by_label(label, exact=True).fill(value)
    form.get_by_role("button", name="Save").click()
    expect(form.get_by_role("status")).to_have_text("Saved")
    screen.button("Close").click()
    screen.button("second").click()
    screen.find("menuitem", "scripted").click()
    expect(screen.button("scripted")).to_be_visible()
    screen.say("Hello")
    expect(screen.text("From the first.")).to_be_visible()
    assert model.requests[0]["model"] == "scripted"


def test_language_and_theme_are_remembered(screen):
    screen.button("Settings").click()
    screen.find("tab", "Appearance").click()
    screen.find("radio", "Dark").check()
    screen.find("radio", "中文").check()
    screen.page.reload()
    expect(screen.find("dialog", "设置")).to_be_visible()
    expect(screen.page.locator("html")).to_have_css("color-scheme", "dark")
