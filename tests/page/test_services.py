from playwright.sync_api import expect

from tests.support.chat import ChatModel, reply
from tests.support.studio import CHAT_KEY

RELAY = "Any OpenAI-compatible address"


def pick(screen, title, among="Connect a service"):
    screen.find("region", among).get_by_role("button").filter(has=screen.text(title)).first.click()


def confirm(screen):
    screen.page.get_by_role("button", name="Confirm prices").click()
    expect(screen.page.get_by_text("ready to use")).to_be_visible()


def test_a_key_is_kept_and_never_comes_back(screen, canvas):
    with ChatModel() as model:
        model.script = [reply("Connected.")]
        screen.open(canvas)
        screen.button("Connect a model").click()
        pick(screen, RELAY)
        screen.find("textbox", "Address").fill(model.url)
        screen.page.get_by_label("API key").fill(CHAT_KEY)
        screen.page.keyboard.press("Enter")
        screen.button("Add listed").click()
        with screen.page.expect_response("**/connections/*") as answer:
            confirm(screen)
        assert CHAT_KEY not in answer.value.text()
        pick(screen, RELAY, among="Connected")
        expect(screen.page.get_by_placeholder("Saved")).to_have_value("")
        confirm(screen)
        screen.button("Close").click()
        screen.say("Hello")
        expect(screen.text("Connected.")).to_be_visible()
        assert (model.headers[-1]["Authorization"], model.requests[0]["model"]) == (f"Bearer {CHAT_KEY}", "listed")
        assert CHAT_KEY not in screen.page.evaluate("JSON.stringify(localStorage)")


def test_a_second_relay_is_connected_and_its_model_picked_by_the_input(screen, canvas, model):
    with ChatModel() as second:
        second.script = [reply("From the second.")]
        screen.page.goto(f"{screen.address}/canvas/{canvas.id}?settings")
        pick(screen, RELAY)
        screen.find("textbox", "Address").fill(second.url)
        screen.find("textbox", "Model name").fill("second")
        screen.page.keyboard.press("Enter")
        confirm(screen)
        screen.button("Close").click()
        screen.button("scripted").click()
        screen.find("menuitem", "second").click()
        expect(screen.button("second")).to_be_visible()
        screen.say("Hello")
        expect(screen.text("From the second.")).to_be_visible()
