import json
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.support.chat import ChatModel, reply
from tests.support.images import ImageProvider
from tests.support.standin import error
from tests.support.studio import CHAT_KEY, IMAGE_MODEL, IMAGES_KEY, VIDEO_MODEL

SEEDREAM = "doubao-seedream-5-0-pro-260628"
RELAY = "Any OpenAI-compatible address"
WORKFLOW = {
    "1": {"class_type": "CLIPTextEncode", "inputs": {"text": "A portrait"}},
    "2": {"class_type": "KSampler", "inputs": {"seed": 7, "steps": 20, "positive": ["1", 0]}},
    "3": {"class_type": "LoadImage", "inputs": {"image": "pose.png"}},
}


def pick(screen, title, among="Connect a service"):
    screen.find("region", among).get_by_role("button").filter(has=screen.text(title)).first.click()


def confirm(screen):
    screen.page.get_by_role("button", name="Confirm prices").click()
    expect(screen.page.get_by_text("ready to use")).to_be_visible()


def import_workflow(screen, workflow):
    file = {"name": "portrait.json", "mimeType": "application/json", "buffer": json.dumps(workflow).encode()}
    screen.choose_files("Import a workflow", [file])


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
        pick(screen, model.url.split("/")[2], among="Connected")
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
        expect(screen.page.get_by_role("checkbox", name="pictures")).to_be_visible()
        confirm(screen)
        screen.button("Close").click()
        screen.button("scripted").click()
        screen.find("menuitem", "second").click()
        expect(screen.button("second")).to_be_visible()
        screen.say("Hello")
        expect(screen.text("From the second.")).to_be_visible()


def open_openai(screen, canvas, standin, key=IMAGES_KEY):
    screen.page.goto(f"{screen.address}/canvas/{canvas.id}?settings")
    pick(screen, "OpenAI")
    expect(screen.page.get_by_label("API key")).to_be_focused()
    screen.page.keyboard.insert_text(key)
    screen.page.get_by_text("api.openai.com").click()
    screen.find("textbox", "Address").fill(standin.url.removesuffix("/v1"))
    screen.button("Test").click()


def test_from_no_key_to_a_picture(screen, canvas):
    canvas.create("image", title="Cup", recipe={"prompt": "A cup"})
    with ImageProvider() as provider:
        open_openai(screen, canvas, provider)
        expect(screen.text(f"It works. Requests will go to {provider.url}")).to_be_visible()
        expect(screen.find("form", "OpenAI")).to_contain_text("unverified")
        expect(screen.find("listitem", IMAGE_MODEL)).to_contain_text("$30.00 / 1M picture tokens")
        assert provider.requests == []
        confirm(screen)
        screen.button("Close").click()
        screen.node("Cup").click()
        screen.page.get_by_role("button", name="Generate · $").click()
        expect(screen.find("img", "Cup")).to_be_visible()
        assert provider.headers[-1]["Authorization"] == f"Bearer {IMAGES_KEY}"


def test_a_failed_test_names_its_cause_and_saves_nothing(screen, studio, canvas):
    with ImageProvider() as provider:
        provider.listing = error(401)
        open_openai(screen, canvas, provider, key="mistyped")
        expect(screen.page.get_by_role("alert")).to_contain_text("refused the key")
    screen.button("Test").click()
    expect(screen.page.get_by_role("alert")).to_contain_text("Nothing answers at 127.0.0.1")
    assert studio.ok("GET", "/connections")["connections"] == []


def test_a_corrected_price_reaches_the_quote_and_ours_is_offered_back(screen, studio, canvas, provider):
    canvas.create("image", title="Cup", recipe={"prompt": "A cup"})
    screen.open(canvas)
    screen.node("Cup").click()
    screen.button("Settings").click()
    pick(screen, "OpenAI", among="Connected")
    screen.button(f"Edit {IMAGE_MODEL}").click()
    for unit in ("prompt", "reference", "picture"):
        screen.find("spinbutton", f"Per 1M {unit} tokens").clear()
    screen.find("spinbutton", "Per result").fill("0.25")
    confirm(screen)
    screen.button("Close").click()
    expect(screen.button("Generate · $0.25")).to_be_enabled()
    [saved] = studio.ok("GET", "/connections")["connections"][0]["models"]
    assert (saved["source"], saved["priced_on"]) == ("Entered by you", str(datetime.now().astimezone().date()))

    screen.button("Settings").click()
    pick(screen, "OpenAI", among="Connected")
    screen.button("Use this price").click()
    confirm(screen)
    screen.button("Close").click()
    expect(screen.button("Generate · $0.044")).to_be_enabled()


def test_an_added_model_needs_a_price_and_can_be_made_the_default(screen, canvas, provider):
    canvas.create("image", title="Cup", recipe={"prompt": "A cup", "ratio": "1:1"})
    with ImageProvider() as relay:
        screen.page.goto(f"{screen.address}/canvas/{canvas.id}?settings")
        pick(screen, RELAY)
        screen.find("textbox", "Address").fill(relay.url)
        screen.find("combobox", "Kind").select_option(label="Images")
        screen.find("textbox", "Model name").fill("painter")
        screen.button("Add").click()
        screen.button("Confirm prices and connect").click()
        expect(screen.page.get_by_role("alert")).to_contain_text("painter needs a price")
        screen.find("spinbutton", "Per result").fill("0.02")
        screen.text("What it can do").click()
        for edge in ("Width", "Height"):
            screen.find("spinbutton", f"{edge} at 1:1").fill("512")
        confirm(screen)
        screen.find("combobox", "Images").select_option("painter")
        screen.button("Close").click()
        screen.node("Cup").click()
        screen.button("Generate · $0.02").click()
        expect(screen.find("img", "Cup")).to_be_visible()
        assert [(each["model"], each["size"]) for each in relay.requests] == [("painter", "512x512")]


def test_a_workflow_is_imported_and_its_marks_are_corrected(screen, studio):
    screen.button("Settings").click()
    pick(screen, "ComfyUI")
    import_workflow(screen, {"nodes": [], "links": []})
    expect(screen.page.get_by_role("alert")).to_contain_text("not for its API")
    import_workflow(screen, WORKFLOW)
    expect(screen.find("combobox", "CLIPTextEncode #1 · text")).to_have_value("prompt")
    with screen.page.expect_response("**/workflow"):
        screen.find("combobox", "LoadImage #3 · image").select_option(label="Leave as it is")
    screen.text("What it can do").click()
    expect(screen.find("spinbutton", "Most references")).to_have_value("0")
    confirm(screen)
    [saved] = studio.ok("GET", "/connections")["connections"][0]["models"]
    assert (saved["name"], saved["options"]["marks"]) == ("portrait", {"1.text": "prompt", "2.seed": "seed"})


def test_a_model_is_switched_off_and_its_service_disconnected(screen, studio, ark):
    def connected():
        return [[model["name"] for model in each["models"]] for each in studio.ok("GET", "/connections")["connections"]]

    screen.button("Settings").click()
    expect(screen.find("region", "Connect a service")).to_be_visible()
    pick(screen, "Volcengine Ark", among="Connected")
    screen.find("checkbox", SEEDREAM).check()
    screen.find("checkbox", VIDEO_MODEL).uncheck()
    confirm(screen)
    assert connected() == [[SEEDREAM]]
    pick(screen, "Volcengine Ark", among="Connected")
    screen.button("Disconnect").click()
    expect(screen.page.get_by_role("status").filter(has_text="Volcengine Ark")).to_be_visible()
    expect(screen.find("region", "Connected")).to_have_count(0)
    assert connected() == []


@pytest.mark.parametrize("locale", ["zh-CN"])
def test_a_price_reads_as_on_a_card_and_its_source_is_translated(screen):
    screen.button("设置").click()
    pick(screen, "火山方舟", among="连接服务")
    expect(screen.find("listitem", SEEDREAM)).to_contain_text("每个结果 ¥0.30")
    expect(screen.find("listitem", SEEDREAM)).to_contain_text("第三方价格表，2026 年末")
