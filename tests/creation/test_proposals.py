import pytest

from tests.support.chat import call, reply
from tests.support.images import picture
from tests.support.scripts import PLAN, propose, scene
from tests.support.studio import IMAGE_MODEL, VIDEO_MODEL

SHOT = {"id": "shot", "kind": "video", "title": "Shot", "inputs": [{"id": "frame", "role": "first_frame"}]}


def test_missing_parameters_block_nothing_and_the_whole_stage_is_forecast(canvas, talk, model, provider, ark):
    model.script = [reply(propose(scene("frame", "Frame"), SHOT | {"recipe": {"duration": 10}}))]
    proposal = talk.say("A clip")
    assert [each["text"] for each in proposal["forecast"]] == ["¥4.968", "$0.044"]
    assert [(each["model"], each["configured"]) for each in proposal["effects"]] == [
        (IMAGE_MODEL, True),
        (VIDEO_MODEL, False),
    ]
    assert [item["title"] for item in talk.approve(proposal)["items"]] == ["Frame"]
    assert canvas.node("Shot")["state"] == "unconfigured"


@pytest.mark.parametrize(("connected", "cause"), [(True, "4–15 s, not 60 s"), (False, "No video model")])
def test_an_impossible_node_is_never_shown_or_created(request, canvas, talk, model, connected, cause):
    if connected:
        request.getfixturevalue("ark")
    model.script = [reply(propose({"id": "shot", "kind": "video", "recipe": {"duration": 60}})), reply("It cannot.")]
    assert talk.say("One minute") is None
    assert cause in model.results()[0]
    assert canvas.nodes() == []


def test_an_approved_model_is_not_swapped(studio, canvas, talk, model, provider):
    model.script = [reply(propose(scene("a", "A", generate=False))), reply("Ready.")]
    talk.approve(talk.say("Go"))
    studio.connect_images(provider, name="gpt-image-2.6-sunburst")
    assert IMAGE_MODEL in canvas.offer(canvas.node("A")["id"])["obstacle"]["en"]


def test_the_briefs_ratio_is_the_default(talk, model, provider):
    ratio = call("note", fields=[{"key": "ratio", "value": "竖屏 9:16", "quote": "竖屏"}])
    model.script = [reply(ratio, propose(scene("a", "A")))]
    assert talk.say("要竖屏")["effects"][0]["ratio"] == "9:16"


def test_a_new_version_shows_what_changed(talk, model, provider):
    first = propose(scene("a", "A"), scene("b", "B"), scene("c", "C"), content="Same\n\nOld")
    second = propose(scene("a", "A"), scene("b", "B", recipe={"prompt": "New"}), scene("d", "D"), content="Same\n\nNew")
    model.script = [reply(first), reply(second)]
    assert talk.decide(talk.say("Go"), "decline", changes="Again")["difference"] == {
        "version": 1,
        "added": ["D"],
        "removed": ["C"],
        "changed": ["B"],
        "lines_removed": ["Old"],
        "lines_added": ["New"],
    }


def test_a_plan_keeps_what_has_run_its_revisions_and_its_evidence(talk, model):
    def steps(*keys):
        return [{"key": key.lstrip("-"), "title": key, "skip": key.startswith("-")} for key in keys]

    model.script = [
        reply(PLAN, propose({"id": "copy", "kind": "text", "text": "Hi"})),
        reply(call("plan", steps=steps("make"), reason="Shorter")),
        reply(call("plan", steps=steps("-ask", "propose", "check"), reason="Added a check")),
        reply("It is all done, trust me."),
    ]
    proposal = talk.say("Go")
    talk.approve(proposal)
    assert "has run" in model.results()[-2]
    assert talk.plan() == {"ask": "skipped", "propose": "done", "check": "not_started"}
    assert talk.state()["plan"][1]["message_id"] == proposal["id"]
    assert [(len(each["steps"]), each["reason"]) for each in talk.tasks()[0]["revisions"]] == [
        (4, ""),
        (3, "Added a check"),
    ]


def test_a_number_that_the_user_never_gave_is_marked_and_always_needs_a_person(canvas, talk, model):
    layout = {"composition": "burst", "headline": "Sale", "price": "$9", "subline": "Save 50%"}
    poster = {"id": "poster", "kind": "image", "recipe": {"layout": layout}}
    model.script = [reply(propose(poster)), reply(propose({"id": "poster", "kind": "image"}))]
    proposal = talk.say("A poster at $9")
    assert (proposal["effects"][0]["unsourced"], proposal["only_adds"]) == (["50%"], False)

    empty = talk.say("Leave it empty for now")
    model.script = [reply(call("edit", nodes=[poster]))]
    assert (talk.approve(empty)["kind"], canvas.nodes()[0]["recipe"]["layout"]) == ("batch", None)


@pytest.mark.parametrize("scene_is_made", [True, False])
def test_a_poster_whose_words_do_not_fit_is_never_shown(studio, canvas, talk, model, provider, scene_is_made):
    def menu(composition, dishes):
        layout = {"composition": composition, "headline": "Menu", "subline": "Tea\n" * dishes}
        return scene("menu", "Menu", recipe={"layout": layout}, inputs=[{"id": "n1", "role": "scene"}])

    canvas.create("image", studio.upload(picture()) if scene_is_made else None)
    model.script = [reply(propose(menu("gallery", 50))), reply(propose(menu("plain", 6)))]
    assert talk.say("A menu")["version"] == 1
    assert model.results()[0].startswith("Error: “Menu”: The subline is too long")
