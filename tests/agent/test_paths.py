"""One agent, different paths: each of these runs through HTTP with a scripted model."""

from tests.support import scripts
from tests.support.chat import call, reply
from tests.support.images import picture
from tests.support.scripts import MOOD, propose

POSTER = {
    "id": "poster",
    "kind": "image",
    "title": "Poster",
    "recipe": {"layout": {"composition": "gallery", "headline": "Autumn is poured"}},
    "generate": True,
}


def note(**quotes):
    return call("note", fields=[{"key": key, "value": quote, "quote": quote} for key, quote in quotes.items()])


def test_a_complete_brief_goes_straight_to_a_proposal(canvas, talk, model):
    model.script = [reply(note(headline="Autumn is poured", ratio="4:5"), propose(POSTER))]
    proposal = talk.say("A 4:5 poster that says Autumn is poured")
    assert [card["kind"] for card in talk.cards()] == ["proposal"]
    assert (proposal["effects"][0]["ratio"], canvas.nodes(), canvas.jobs()) == ("4:5", [], [])


def test_a_question_answered_in_the_chat_cannot_be_asked_again(talk, model):
    ask = call("ask", questions=[MOOD])
    model.script = [reply(ask), reply(note(mood="warm"), ask), reply(propose(POSTER))]
    talk.say("A poster")
    talk.say("Make it warm")
    assert "mood is known" in model.results()[-1]
    assert [(card["kind"], card["state"]) for card in talk.cards()] == [("questions", "answered"), ("proposal", "open")]


def test_a_product_film_draws_on_two_roles_at_once(studio, talk, model, ark):
    film = {"id": "film", "kind": "video", "recipe": {"duration": 10}, "inputs": [{"id": "cup", "role": "product"}]}
    model.script = [
        reply(note(duration="10 s"), call("read", id="ecommerce-artist"), call("read", id="director")),
        reply(propose({"id": "cup", "attachment": "a1"}, film)),
    ]
    proposal = talk.say("A 10 s film of my cup", asset_ids=[studio.upload(picture())])
    assert [len(result) > 2000 for result in model.results()] == [False, True, True]
    assert [each["zh"] for each in talk.thread()["messages"][1]["activity"]] == ["参考了“电商美工”", "参考了“导演”"]
    assert [each["key"] for each in proposal["brief"]] == ["duration"]


def test_the_numbers_of_questions_and_steps_are_the_models_within_bounds(canvas, model):
    def asked(questions, steps):
        plan = call("plan", steps=[{"key": f"s{at}", "title": "A step"} for at in range(steps)])
        ask = call("ask", questions=[MOOD | {"key": f"q{at}"} for at in range(questions)])
        model.script = [reply(plan, ask), reply("Too many.")]
        card = (talk := canvas.new_talk()).say("Go")
        return card and len(card["questions"]), len(talk.plan())

    assert [asked(1, 0), asked(6, 9), asked(7, 2)] == [(1, 0), (6, 9), (None, 2)]


def test_copy_then_a_poster_then_a_small_edit(canvas, talk, model):
    model.script = [reply(note(brand="Oak")), reply("Autumn is poured.")]
    assert talk.say("Campaign copy for Oak") is None
    assert (canvas.nodes(), talk.cards(), talk.plan()) == ([], [], {})

    model.script = [reply(call("task", action="follow_up", title="Poster"), propose(POSTER)), reply(scripts.REVIEW)]
    proposal = talk.say("Now a poster")
    talk.approve(proposal)
    talk.go_on()
    copy, poster = talk.tasks()
    assert (poster["parent_id"], proposal["brief"][0]["value"]) == (copy["id"], "Oak")

    before = canvas.node("Poster")
    model.script = [reply(call("edit", nodes=[{"id": "n1", "title": "Window", "move": [-200, 0]}])), reply("Moved.")]
    talk.approve(talk.say("Move Poster left and call it Window"))
    after = canvas.node("Window")
    assert [card["kind"] for card in talk.cards()] == ["proposal", "quote", "batch"]
    assert (after["frame"]["x"] - before["frame"]["x"], after["takes"], after["state"]) == (
        -200,
        before["takes"],
        "done",
    )
