import json
import threading

import pytest

from greenlight.agent import turns
from greenlight.core import hub
from tests.support import scripts
from tests.support.chat import ChatModel, call, reply
from tests.support.images import picture
from tests.support.scripts import MOOD, propose, scene
from tests.support.servers import studio_in_thread
from tests.support.standin import error
from tests.support.studio import Canvas, Talk, new_id, until

READ = call("read", id="canvas")


def test_nothing_runs_after_a_wait_and_a_reply_that_asks_writes_nothing(canvas, talk, model):
    write = call("edit", nodes=[{"id": "copy", "text": "Smuggled"}])
    model.script = [
        reply(propose({"id": "copy", "kind": "text"})),
        reply(write, call("ask", questions=[MOOD]), write, scripts.PLAN),
        reply("Fine."),
    ]
    talk.approve(talk.say("Go"))
    talk.say("Hello")
    assert [result.split()[0] for result in model.results()[1:]] == ["Not", "Shown", "Not", "Not"]
    assert (canvas.nodes()[0]["text"], talk.plan()) == ("", {})


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (call("ask", '{"questions": ['), "not valid JSON"),
        (call("ask", questions=[MOOD | {"options": []}]), "needs options"),
        (call("paint"), "no such tool"),
        (propose(scene("a", "A", inputs=[{"id": "n7"}])), "no node n7"),
        (propose(scene("a", "A", inputs=[{"id": "a"}])), "circle"),
        (propose(scene("a", "A", recipe={"prompt": "Cup", "model": "invented"})), "invented is not a connected"),
        (propose(scene("a", "A", recipe={"layout": {"composition": "burst", "headline": "🎉"}})), "🎉"),
        (call("plan", steps=[{"key": "a", "title": "A"}], delivered="a"), "no text"),
    ],
)
def test_a_bad_call_gets_its_exact_error_and_two_corrections(canvas, talk, model, provider, bad, cause):
    model.script = [reply(bad)] * 4
    assert talk.say("Go") is None
    assert cause in model.results()[-1]
    assert (len(model.requests), talk.state()["halt"]["reason"]) == (3, "corrections")
    assert (canvas.nodes(), talk.plan()) == ([], {})


def test_an_emoji_split_between_chunks_is_whole_and_half_of_one_is_harmless(talk, model):
    model.script = [reply("Nice \ud83d", "\ude00", call("\ud800", id="\ud800")), reply("Fine \ud800")]
    talk.say("Go")
    assert talk.replies() == ["Nice 😀", "Fine \ufffd"]


def test_nulls_and_json_in_a_string_are_understood(talk, model):
    model.script = [reply(call("ask", questions=json.dumps([MOOD]), step=None))]
    assert talk.say("Go")["questions"][0]["text"] == MOOD["text"]


def test_a_reply_cut_off_by_the_output_limit_runs_nothing(talk, model):
    model.script = [reply(scripts.PLAN, finish="length"), reply("Sorry.")]
    talk.say("Go")
    assert "cut off" in model.results()[0]
    assert talk.plan() == {}


def test_only_a_person_refills_the_steps(talk, model):
    model.script = [*[reply(READ)] * turns.MOST_STEPS, reply("Done.")]
    talk.say("Go")
    talk.go_on(wait_id="invented")
    assert (talk.state()["halt"]["reason"], len(model.requests)) == ("steps", turns.MOST_STEPS)
    talk.go_on()
    assert talk.replies() == ["Done."]


def test_the_model_is_not_called_when_nobody_is_watching(talk, model, monkeypatch):
    model.script = [reply(lambda: monkeypatch.setattr(hub, "PRESENCE_SECONDS", 0), READ)]
    talk.say("Go")
    assert (talk.state()["halt"]["reason"], len(model.requests)) == ("interrupted", 1)


def test_a_message_typed_mid_reply_is_answered_after_it(talk, model):
    model.script = [reply("First."), reply("Second.")]
    model.gate.clear()
    talk.post("messages", id=new_id(), text="One")
    until(lambda: model.requests)
    talk.post("messages", id=new_id(), text="Two")
    model.gate.set()
    talk.settle()
    assert [each["content"] for each in model.requests[1]["messages"][-2:]] == ["First.", "Two"]
    assert talk.replies() == ["First.", "Second."]


def test_a_message_sent_twice_is_stored_and_answered_once(talk, model):
    model.script, message_id = [reply("Hello.")], new_id()
    for _ in range(2):
        talk.post("messages", id=message_id, text="Hi")
        talk.settle()
    assert [each["text"] for each in talk.thread()["messages"]] == ["Hi", "Hello."]


def test_stop_discards_the_reply_and_continue_asks_again(talk, model):
    model.script = [reply(call("ask", questions=[MOOD])), reply("Again.")]
    model.gate.clear()
    talk.post("messages", id=new_id(), text="Go")
    until(lambda: model.requests)
    talk.post("stop")
    model.gate.set()
    assert talk.state()["halt"]["reason"] == "stopped"
    assert (talk.go_on(), talk.replies()) == (None, ["Again."])


def test_a_turn_cut_off_by_a_restart_shows_as_interrupted(home):
    with ChatModel() as model:
        model.script = [reply("Never seen."), reply("Back.")]
        model.gate.clear()
        with studio_in_thread(home) as studio:
            studio.connect_chat(model)
            talk = studio.new_canvas().new_talk()
            talk.post("messages", id=new_id(), text="Go")
            until(lambda: model.requests)
        model.gate.set()
        with studio_in_thread(home) as studio:
            talk = Talk(Canvas(studio, talk.canvas.id), talk.id)
            assert talk.state()["halt"]["reason"] == "interrupted"
            talk.go_on()
            assert talk.replies() == ["Back."]


@pytest.mark.parametrize("settings", [{"chat_timeout_seconds": 1}])
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (error(401), "refused the key"),
        (error(503, "Overloaded"), "error 503. Overloaded"),
        (reply(lambda: threading.Event().wait(5)), "took too long"),
        (reply("Half a", lambda: threading.Event().wait(5)), "took too long"),
        (reply("Half a", finish=False), "connection broke"),
        (reply(), "empty reply"),
        (lambda exchange: exchange.send(200, b"<html>Welcome</html>", "text/html"), "Check the address"),
    ],
)
def test_a_failing_model_names_the_cause_and_a_retry_loses_nothing(talk, model, fault, cause):
    model.script = [fault, reply("Hello.")]
    talk.say("My long brief")
    assert cause in talk.state()["halt"]["message"]["en"]
    talk.go_on()
    assert model.requests[1]["messages"] == model.requests[0]["messages"]
    assert [each["text"] for each in talk.thread()["messages"]] == ["My long brief", "Hello."]


def test_a_model_that_is_down_says_so(studio, talk):
    with ChatModel() as gone:
        studio.connect_chat(gone)
    talk.say("Hi")
    assert "could not be reached" in talk.state()["halt"]["message"]["en"]


@pytest.mark.parametrize("vision", [True, False])
def test_pictures_go_only_to_a_model_that_can_see(studio, talk, model, vision):
    studio.connect_chat(model, vision=vision)
    model.script = [reply("Nice.")]
    talk.say("Look", asset_ids=[studio.upload(picture())])
    assert ("data:image/jpeg" in model.heard()) == vision
    assert "a1: image “photo.jpg”, 640x480" in model.heard()


def test_each_request_extends_the_last(talk, model, provider):
    model.script = scripts.question_to_review()
    proposal = talk.decide(talk.say("Go"), "answer", answers={"mood": {"delegated": True}})
    talk.approve(talk.approve(proposal))
    talk.go_on()
    first, second, third = (request["messages"] for request in model.requests)
    assert (second[: len(first)], third[: len(second)]) == (first, second)


def test_reading_between_failures_does_not_renew_the_corrections(talk, model):
    model.script = [reply(call("generate", ids=["n9"])), reply(call("read", id="canvas"))] * 6
    talk.say("Go")
    assert (talk.state()["halt"]["reason"], len(model.requests)) == ("corrections", 5)
