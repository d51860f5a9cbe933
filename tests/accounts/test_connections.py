import pytest

from greenlight.accounts.connections import api_root
from greenlight.core.errors import Problem
from tests.support.chat import ChatModel, call, reply
from tests.support.standin import error
from tests.support.studio import CHAT_KEY, IMAGES_KEY


@pytest.mark.parametrize(
    ("pasted", "root"),
    [
        ("https://api.example.com", "https://api.example.com/v1"),
        (" https://api.example.com/v1/ ", "https://api.example.com/v1"),
        ("https://api.example.com/api/v3/chat/completions", "https://api.example.com/api/v3"),
        ("https://api.example.com/chat/completions", "https://api.example.com"),
        ("http://[::1]:8080/v1/images/generations", "http://[::1]:8080/v1"),
    ],
)
def test_any_usual_form_of_an_address_gives_its_root(pasted, root):
    assert api_root(pasted) == root


@pytest.mark.parametrize(
    "pasted", ["", "api.example.com", "ftp://example.com", "https://me:key@example.com", "http://example.com:99999"]
)
def test_other_addresses_are_refused(pasted):
    with pytest.raises(Problem, match="must look like"):
        api_root(pasted)


def test_a_key_is_trimmed_kept_and_appears_nowhere(studio, home, canvas, talk, model, provider):
    studio.connect_chat(model, key=f" {CHAT_KEY}\n")
    saved = studio.connect_chat(model, key=None, model="renamed")
    model.script = [error(400, f"Bad request with {CHAT_KEY}")]
    provider.script = [error(400, f"Bad request with {IMAGES_KEY}")]
    talk.say("Hi")
    canvas.generate(node := canvas.create("image", recipe={"prompt": "A cup"}))

    assert model.headers[0]["Authorization"] == f"Bearer {CHAT_KEY}"
    assert "Bad request with [key]" in canvas.ended(node)["job"]["problem"]["en"]
    assert "Bad request with [key]" in talk.state()["halt"]["message"]["en"]
    refused = studio.put("/connections/openai-chat", json={"key": CHAT_KEY})
    stored = b"".join(path.read_bytes() for path in home.glob("greenlight.db*"))
    for key in (CHAT_KEY, IMAGES_KEY):
        assert key not in f"{saved}{talk.thread()}{canvas.board()}{refused.text}"
        assert key.encode() not in stored


def test_a_saved_key_does_not_follow_a_new_address(studio, talk, model):
    with ChatModel() as other:
        response = studio.put("/connections/openai-chat", json={"base_url": other.url, "model": "m"})
    assert "never sent to a new host" in response.json()["message"]["en"]
    model.script = [reply("Still here.")]
    talk.say("Hi")
    assert talk.replies() == ["Still here."]


def test_an_image_model_without_a_known_price_is_not_taken_for_free(studio, canvas, provider):
    form = {"base_url": provider.url, "model": "relay-model"}
    assert "no price for relay-model" in studio.put("/connections/openai-images", json=form).json()["message"]["en"]
    studio.connect_images(provider, model="relay-model", price={"micros": 250_000, "currency": "CNY"})
    canvas.generate(node := canvas.create("image", recipe={"prompt": "A cup"}))
    canvas.ended(node)
    assert [each["text"] for each in canvas.board()["spent"]] == ["¥0.25"]


def test_chat_models_can_be_switched_in_the_middle_of_a_conversation(studio, talk, model):
    with ChatModel() as other:
        studio.ok("PUT", "/connections/openai-chat-2", {"base_url": other.url, "model": "other"})
        other.script, model.script = [reply(call("read", id="canvas")), reply("From the other.")], [reply("Back.")]
        talk.say("Hi")
        assert studio.ok("POST", "/connections/openai-chat/choose")["chat_model"] == "openai-chat"
        talk.say("And you?")
    assert (talk.replies(), model.results()) == (["From the other.", "Back."], ["Nothing."])
    assert CHAT_KEY not in str([each.items() for each in other.headers])
