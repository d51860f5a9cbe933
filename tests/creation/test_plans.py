"""A step's state is read from what happened, whatever the model says."""

import threading

import pytest

from tests.support.chat import call, reply
from tests.support.scripts import PLAN, TWO_SCENES, propose, scene
from tests.support.standin import hang_up
from tests.support.studio import new_id

CLAIM = reply("All made.", call("plan", delivered="make"))
CHAIN = propose(scene("second", "Second", inputs=[{"id": "first"}]), scene("first", "First"))


@pytest.mark.parametrize("approved", [False, True])
def test_words_do_not_complete_a_step_that_is_to_generate(talk, model, provider, approved):
    model.script = [reply(PLAN, TWO_SCENES), CLAIM, reply("Truly.")]
    card = talk.say("Two pictures")
    talk.decide(talk.approve(card) if approved else card, "decline")
    assert (talk.replies()[-2:], talk.plan()["make"]) == (["All made.", "Truly."], "not_started")


@pytest.mark.parametrize("named", [None, "no-such-step"])
def test_words_complete_no_step_while_generating_that_names_none_has_made_nothing(talk, model, provider, named):
    pitch = call("propose", title="A", content="A", nodes=[scene("a", "A", generate=False)], generate_step=named)
    model.script = [reply(PLAN, pitch), CLAIM, reply("Not yet.")]
    talk.approve(talk.say("A picture"))
    assert ("cannot complete make" in model.results()[-1], talk.plan()["make"]) == (True, "not_started")


def test_words_do_not_complete_a_step_whose_generating_batch_was_declined(talk, model, provider):
    edit = call("edit", nodes=[{"id": "a", "kind": "image", "recipe": {"prompt": "A cup"}}], generate=True, step="make")
    model.script = [reply(PLAN, edit), CLAIM, reply("Truly.")]
    talk.decide(talk.say("A picture"), "decline")
    assert talk.plan()["make"] == "not_started"


def test_a_step_whose_order_was_declined_is_not_done_by_its_batch(talk, model, provider):
    edit = call("edit", nodes=[{"id": "a", "kind": "image", "recipe": {"prompt": "A cup"}}], generate=True, step="make")
    model.script = [reply(PLAN, edit), reply("Very well.")]
    talk.decide(talk.approve(talk.say("A picture")), "decline")
    assert talk.plan()["make"] == "not_started"


def test_a_partly_made_step_stays_but_its_rest_can_be_skipped(talk, model, provider):
    model.script = [
        reply(PLAN, CHAIN),
        reply(call("plan", steps=[{"key": "propose", "title": "Agree"}], reason="Shorter")),
        reply(
            call(
                "plan",
                steps=[{"key": "propose", "title": "Agree"}, {"key": "make", "title": "Make", "skip": True}],
                reason="One is enough",
            )
        ),
        reply("Done."),
    ]
    talk.approve(talk.approve(talk.say("Go")))
    talk.go_on()
    assert "make has run" in model.results()[-2]
    assert [(each["state"], each["made"], each["ordered"]) for each in talk.state()["plan"]][1] == ("skipped", 1, 2)


def test_an_unknown_outcome_waits_for_the_user_and_is_no_failure(talk, model, provider):
    model.script, provider.script = [reply(PLAN, TWO_SCENES)], [hang_up]
    talk.approve(talk.approve(talk.say("Go")))
    assert talk.plan()["make"] == "waiting_for_you"


def test_a_step_is_in_progress_only_while_the_model_is_at_it(talk, model, provider):
    released = threading.Event()
    model.script = [reply(PLAN, CHAIN), reply(released.wait)]
    talk.approve(talk.approve(talk.say("Go")))
    try:
        talk.post("messages", id=new_id(), text="Go on")
        assert (talk.plan()["ask"], talk.plan()["make"]) == ("not_started", "in_progress")
        talk.post("stop")
        assert "in_progress" not in talk.plan().values()
    finally:
        released.set()
