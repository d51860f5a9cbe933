from datetime import timedelta

import pytest

from greenlight.generation import quotes
from tests.support import scripts
from tests.support.chat import call, reply
from tests.support.images import CHARGE_MICROS
from tests.support.scripts import MOOD, propose, scene
from tests.support.standin import error

PRICE = {"key": "price", "text": "What price?", "type": "text", "fact": True}


@pytest.fixture
def quote(talk, model, provider):
    model.script = [reply(scripts.PLAN, scripts.TWO_SCENES)]
    return talk.approve(talk.say("Two pictures"))


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"mood": {"delegated": True}, "price": {"delegated": True}}, "Only you"),
        ({"mood": {"choices": ["Warm"]}}, "no answer yet"),
        ({"mood": {"choices": ["Odd"]}, "price": {"text": "9"}}, "no such option"),
        ({"mood": {"choices": ["Warm", "Cool"]}, "price": {"text": "9"}}, "one choice"),
    ],
)
def test_a_card_stays_open_until_it_is_really_answered(studio, talk, model, answers, cause):
    model.script = [reply(call("ask", questions=[MOOD, PRICE]))]
    card = talk.say("Go")
    assert cause in studio.post(f"/cards/{card['id']}/answer", json={"answers": answers}).json()["message"]["en"]
    assert talk.settle() == card


def test_typed_words_approve_nothing_and_void_nothing(talk, model, provider, quote):
    model.script = [reply("Please use the card.")]
    assert talk.say("继续") == quote
    assert provider.requests == []


def test_an_old_proposal_keeps_what_it_showed_and_does_nothing(studio, canvas, talk, model, provider):
    model.script = [reply(propose(scene("a", "First"))), reply(propose(scene("a", "Second")))]
    first = talk.say("Go")
    second = talk.decide(first, "decline", changes="Make it later")
    assert "Make it later" in model.heard()
    assert talk.cards()[0] == first | {"state": "changes_requested"}
    assert second["version"] == 2
    assert studio.post(f"/cards/{first['id']}/approve").status_code == 409
    assert canvas.nodes() == []


def test_an_edit_voids_a_quote_and_one_click_brings_a_new_one(studio, canvas, talk, model, provider, quote):
    canvas.edit("Dawn", frame={"x": 9, "y": 9, "width": 99, "height": 99})
    assert talk.settle()["void"] is None
    canvas.edit("Dawn", recipe={"prompt": "A mug"})
    assert studio.post(f"/cards/{quote['id']}/approve").json()["code"] == "quote_void"
    talk.approve(talk.decide(quote, "requote"))
    assert sorted(each["prompt"] for each in provider.requests) == ["A cup at Dusk", "A mug"]
    assert len(model.requests) == 1


def test_an_edit_after_approval_cancels_only_the_item_that_it_changes(canvas, talk, provider, quote):
    provider.script = [error(429), error(429)]
    provider.gate.clear()
    canvas.studio.ok("POST", f"/cards/{quote['id']}/approve")
    canvas.edit("Dawn", recipe={"prompt": "A mug"})
    provider.gate.set()
    assert [canvas.ended(title)["job"]["state"] for title in ("Dawn", "Dusk")] == ["cancelled", "succeeded"]
    assert canvas.money() == (CHARGE_MICROS, 0)


def test_a_quote_is_void_after_a_new_price_a_generation_by_hand_or_its_time(
    studio, canvas, talk, provider, quote, monkeypatch
):
    studio.connect_images(provider, tariff={"currency": "USD", "rates": {"result": "0.000001"}})
    assert "price" in talk.settle()["void"]["en"]
    talk.decide(quote, "requote")
    canvas.generate(canvas.node("Dawn")["id"])
    canvas.ended("Dawn")
    assert "generated since" in talk.settle()["void"]["en"]
    monkeypatch.setattr(quotes, "LIFETIME", timedelta(0))
    expired = talk.decide(talk.settle(), "requote")
    assert "expired" in studio.post(f"/cards/{expired['id']}/approve").json()["message"]["en"]
    assert len(provider.requests) == 1


def test_a_mixed_batch_keeps_its_success_and_redoes_only_the_failure(canvas, talk, model, provider, quote):
    provider.script = [error(400, "Blocked.")]
    talk.approve(quote)
    [failed] = [node for node in canvas.nodes() if node["state"] == "failed"]
    step = talk.state()["plan"][2]
    assert (step["state"], step["made"], step["ordered"], canvas.money()) == ("failed", 1, 2, (CHARGE_MICROS, 0))

    model.script = [reply(call("generate", ids=[failed["title"].lower()], step="make"))]
    again = talk.go_on()
    assert "Blocked." in model.heard()
    assert [item["title"] for item in again["items"]] == [failed["title"]]
    talk.approve(again)
    assert (talk.plan()["make"], len(provider.requests)) == ("done", 3)


def test_a_node_that_depends_on_a_result_is_quoted_when_that_exists(talk, model, provider):
    model.script = [
        reply(scripts.PLAN, propose(scene("second", "Second", inputs=[{"id": "first"}]), scene("first", "First"))),
        reply(call("generate", ids=["second"])),
    ]
    quote = talk.approve(talk.say("Go"))
    assert [item["title"] for item in quote["items"]] == ["First"]
    talk.approve(talk.decide(quote, "requote"))
    assert [(step["state"], step["made"], step["ordered"]) for step in talk.state()["plan"]][2] == (
        "partly_done",
        1,
        2,
    )
    [item] = talk.go_on()["items"]
    assert "(partly_done: 1 of 2 made, and the rest waits for your generate call)" in model.heard()
    assert item["request"]["references"][0]["asset_id"] == talk.cards()[2]["items"][0]["asset"]["id"]
    talk.approve(talk.settle())
    assert talk.plan()["make"] == "done"
