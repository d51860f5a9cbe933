import os
import socket

import pytest

from greenlight.accounts.endpoints import api_root
from greenlight.core.errors import Problem
from greenlight.core.http import clients, proxy_for
from greenlight.generation import probing
from greenlight.generation.pricing import Tariff
from tests.support.chat import ChatModel, call, reply
from tests.support.standin import error
from tests.support.studio import CHAT_KEY, IMAGE_MODEL, IMAGES_KEY, tariff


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
    "pasted",
    [
        "",
        "api.example.com",
        "ftp://example.com",
        "https://me:key@example.com",
        "http://example.com:99999",
        "http://127.0.0.300",
        "http://a..b",
    ],
)
def test_other_addresses_are_refused(pasted):
    with pytest.raises(Problem, match="must look like"):
        api_root(pasted)


@pytest.mark.sqlite
def test_a_key_is_trimmed_kept_and_appears_nowhere(studio, home, canvas, talk, model, provider):
    studio.connect_chat(model, key=f" {CHAT_KEY}\n")
    saved = studio.connect_chat(model, key=None, name="renamed")
    model.script = [error(400, f"Bad request with {CHAT_KEY}")]
    provider.script = [error(400, f"Bad request with {IMAGES_KEY}")]
    talk.say("Hi")
    canvas.generate(node := canvas.create("image", recipe={"prompt": "A cup"}))

    assert model.headers[0]["Authorization"] == f"Bearer {CHAT_KEY}"
    assert "Bad request with [key]" in canvas.ended(node)["job"]["problem"]["en"]
    assert "Bad request with [key]" in talk.state()["halt"]["message"]["en"]
    refused = studio.put("/connections/compatible", json={"key": CHAT_KEY})
    stored = b"".join(path.read_bytes() for path in home.glob("greenlight.db*"))
    for key in (CHAT_KEY, IMAGES_KEY):
        assert key not in f"{saved}{talk.thread()}{canvas.board()}{refused.text}"
        assert key.encode() not in stored


def test_a_saved_key_does_not_follow_a_new_address(studio, talk, model):
    with ChatModel() as other:
        moved = {"service": "compatible", "base_url": other.url}
        saved = studio.put("/connections/compatible", json=moved | {"models": []})
        tested = studio.post("/connections/compatible/test", json=moved)
    assert ["never sent to a new host" in each.json()["message"]["en"] for each in (saved, tested)] == [True, True]
    assert other.headers == []
    model.script = [reply("Still here.")]
    talk.say("Hi")
    assert talk.replies() == ["Still here."]


def own_model(**more):
    return {"name": "own", "kind": "image", "provider": "openai-images", "sizes": {"1:1": [512, 512]}} | more


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"tariff": None}, "needs a price"),
        ({"tariff": tariff("CNY")}, "needs a price"),
        ({"tariff": tariff("CNY", second=1)}, "needs a price"),
        ({"tariff": tariff("CNY", reference=1)}, "needs a price"),
        ({"tariff": tariff("CNY", **{"result:high": 1})}, "needs a price"),
        ({"sizes": {}}, "needs a ratio"),
        ({"kind": "video"}, "no video models"),
        ({"provider": "seedance"}, "no image models"),
        ({"name": IMAGE_MODEL}, "connected already"),
        ({"kind": "chat", "provider": "chat", "tariff": tariff("CNY", input=1)}, "both an input and an output"),
    ],
)
def test_a_model_that_could_not_be_quoted_is_not_saved(studio, provider, changes, says):
    model = own_model(tariff=tariff("CNY", result=1)) | changes
    form = {"service": "compatible", "base_url": provider.url, "models": [model]}
    assert says in studio.put("/connections/relay", json=form).json()["message"]["en"]
    assert [each["name"] for each in studio.ok("GET", "/studio")["models"]] == [IMAGE_MODEL]


def test_a_model_that_we_do_not_list_is_charged_at_the_users_price(studio, canvas, provider):
    studio.connect("compatible", provider.url, "sk-own", own_model(tariff=tariff("CNY", result="0.25")))
    canvas.generate(node := canvas.create("image", recipe={"prompt": "A cup", "model": "own"}))
    canvas.ended(node)
    assert [each["text"] for each in canvas.board()["spent"]] == ["¥0.25"]
    assert (provider.requests[0]["size"], provider.headers[0]["Authorization"]) == ("512x512", "Bearer sk-own")


def test_a_rate_for_one_quality_replaces_the_plain_one():
    rates = Tariff(currency="CNY", rates={"second:high": "1.2", "second": "0.6", "reference": "0.05"})
    costs = [rates.at(quality).cost({"second": 5, "reference": 2}).text for quality in ("low", "high")]
    assert costs == ["¥3.10", "¥6.10"]


def test_every_listed_model_can_be_connected_and_says_where_its_price_is_from(studio):
    for service in studio.ok("GET", "/connections")["services"]:
        studio.connect(service["name"], "http://127.0.0.1", "", *service["models"])
        assert [each["name"] for each in service["models"] if each["tariff"] and not each["source"]] == []
        assert [each["name"] for each in service["models"] if each["tariff"] and not each["priced_on"]] == []
        studio.ok("DELETE", f"/connections/{service['name']}")


def tried(studio, address, **more):
    return studio.post("/connections/openai/test", json={"service": "openai", "base_url": address} | more).json()


def test_a_test_uses_the_saved_key_and_the_real_address_and_spends_nothing(studio, provider):
    assert tried(studio, f" {provider.url}/images/generations ") == {"base_url": provider.url, "offered": ["listed"]}
    assert (provider.headers[0]["Authorization"], provider.requests) == (f"Bearer {IMAGES_KEY}", [])


@pytest.mark.parametrize(
    ("answer", "says"),
    [
        (error(401), "refused the key"),
        (error(403, f"{IMAGES_KEY} is not allowed in this region"), "[key] is not allowed in this region"),
        (error(402, "Top up"), "credit"),
        (error(404), "not as this service's API"),
        (lambda exchange: exchange.send(200, b"<html>", "text/html"), "not as this service's API"),
        (lambda exchange: exchange.server.gate.wait(), "did not answer in time"),
    ],
)
def test_a_failed_test_names_the_cause(studio, provider, monkeypatch, answer, says):
    monkeypatch.setattr(probing, "TIMEOUT_SECONDS", 0.3 if "in time" in says else 15)
    provider.listing = answer
    provider.gate.clear()
    assert says in tried(studio, provider.url)["message"]["en"]


def test_a_test_tells_a_closed_port_from_a_wrong_scheme(studio, provider):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        closed = tried(studio, f"http://127.0.0.1:{unused.getsockname()[1]}", key="k")
    assert "Nothing answers" in closed["message"]["en"]
    assert "does not speak HTTPS" in tried(studio, provider.url.replace("http", "https"), key="k")["message"]["en"]


def test_a_socks_proxy_serves_public_hosts_and_never_local_ones(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("all_proxy", "socks://127.0.0.1:1")
    monkeypatch.setenv("no_proxy", "direct.example")
    near = ["127.0.0.1:8188", "localhost", "[::1]", "192.168.1.20:8188", "gpu-box", "mac.local", "direct.example"]
    assert {proxy_for(f"http://{host}/v1") for host in near} == {None}
    assert proxy_for("https://api.example.com/v1") == "socks5://127.0.0.1:1"
    assert clients.to("https://api.example.com") is not clients.to("http://localhost")


def test_chat_models_can_be_switched_in_the_middle_of_a_conversation(studio, talk, model):
    with ChatModel() as other:
        studio.connect_chat(other, key="", connection="second", name="other")
        studio.ok("PUT", "/chat-model", {"name": "other"})
        other.script, model.script = [reply(call("read", id="canvas")), reply("From the other.")], [reply("Back.")]
        talk.say("Hi")
        assert studio.ok("PUT", "/chat-model", {"name": "scripted"})["chat_model"] == "scripted"
        talk.say("And you?")
    assert (talk.replies(), model.results()) == (["From the other.", "Back."], ["Nothing."])
    assert CHAT_KEY not in str([each.items() for each in other.headers])
