import pytest

from tests.support.chat import call, reply
from tests.support.scripts import propose
from tests.support.studio import new_id

SCRIPT = """INT. CAFE - NIGHT

Rain runs down the window.

MARA
You came back.

JON
(quietly)
I never really left, you know. I only walked round and round the block until the last bus had gone.

She puts the key on the table.
"""
TABLE = "Shot,Action,Duration\n1,Rain on the window,5\n2,Mara crosses the square,22\n"


def shot(number, lines, seconds=5, **more):
    node = {"id": f"shot-{number}", "kind": "video", "title": f"Shot {number}", "recipe": {"duration": seconds}}
    return node | {"shot": {"number": number, "lines": lines}} | more


def attach(studio, text, name="script.fountain"):
    return {"asset_ids": [studio.upload(text.encode(), name)]}


def table(canvas):
    return canvas.studio.ok("GET", f"/nodes/{canvas.node('Shots')['id']}/shots")


@pytest.fixture
def storyboard(studio, talk, model, ark):
    shots = [shot(1, "a1:1-2"), shot(2, "a1:3", 4), shot(3, "a1:4", 4)]
    model.script, model.unscripted = [reply(call("read", id="a1/script")), reply(propose(*shots))], reply("Done.")
    proposal = talk.say("Film this", **attach(studio, SCRIPT))
    talk.approve(proposal)
    return proposal


def test_the_proposal_shows_uncovered_lines_and_crowded_dialogue(model, storyboard):
    assert "3 dialogue: MARA: You came back." in model.results()[0]
    uncovered, crowded = (each["en"] for each in storyboard["checks"])
    assert uncovered == "No shot covers line 5: She puts the key on the table."
    assert crowded.startswith("Shot 3 lasts 4 s, but its dialogue takes about")


def test_shots_keep_their_order_lines_and_duration_in_a_group(canvas, storyboard):
    shots = table(canvas)
    assert [(each["number"], each["seconds"], each["crowded"]) for each in shots["rows"]] == [
        (1, 5, False),
        (2, 4, False),
        (3, 4, True),
    ]
    assert (shots["seconds"], shots["rows"][1]["dialogue"], shots["checks"]) == (
        13,
        "You came back.",
        storyboard["checks"],
    )
    group, frames = canvas.node("Shots")["frame"], [canvas.node(f"Shot {at}")["frame"] for at in (1, 2, 3)]
    assert group["x"] < frames[0]["x"] < frames[1]["x"] < frames[2]["x"] < group["x"] + group["width"]


def test_a_later_stage_joins_the_same_shots(canvas, talk, model, provider, storyboard):
    frame = {
        "id": "frame-2",
        "kind": "image",
        "title": "Frame 2",
        "recipe": {"prompt": "Mara looks up", "ratio": "16:9"},
    }
    start = {"id": "shot-2", "inputs": [{"id": "frame-2", "role": "first_frame"}]}
    model.script = [reply(propose(frame, start, shot(4, "a1:5"), {"id": "shot-3", "recipe": {"duration": 9}}))]
    talk.approve(proposal := talk.say("Key frames next"))
    rows = table(canvas)["rows"]
    assert (proposal["checks"], [len(each["node_ids"]) for each in rows]) == ([], [1, 2, 1, 1])
    above, below = canvas.node("Frame 2")["frame"], canvas.node("Shot 2")["frame"]
    assert above["x"] == below["x"] and above["y"] + above["height"] < below["y"]


def test_reordering_is_one_batch_that_can_be_undone(studio, canvas, storyboard):
    first, second, third = (each["lead_id"] for each in table(canvas)["rows"])
    path, batch_id = f"/nodes/{canvas.node('Shots')['id']}/order", new_id()
    assert studio.post(path, json={"id": new_id(), "lead_ids": [third, first]}).status_code == 409
    studio.ok("POST", path, {"id": batch_id, "lead_ids": [third, first, second]})
    assert [each["lead_id"] for each in table(canvas)["rows"]] == [third, first, second]
    assert canvas.node(third)["frame"]["x"] < canvas.node(first)["frame"]["x"]
    studio.ok("POST", f"/batches/{batch_id}/undo")
    assert [each["lead_id"] for each in table(canvas)["rows"]] == [first, second, third]


@pytest.mark.parametrize("seconds", [22, 15], ids=["as written", "quietly shortened"])
def test_a_shot_beyond_the_models_limit_brings_the_question(studio, canvas, talk, model, ark, seconds):
    shortened = propose(shot(1, "a1:2"), shot(2, "a1:3", 15))
    own_choice = call("note", fields=[{"key": "long_shots", "value": "Shorten"}])
    frame = {"id": "frame", "kind": "image", "shot": {"number": 2}}
    model.script = [reply(own_choice, propose(shot(1, "a1:2"), shot(2, "a1:3", seconds), frame)), reply(shortened)]
    card = talk.say("Film this", **attach(studio, TABLE, "shots.csv"))
    [question] = card["questions"]
    assert "Shot 2 runs up to 22 s" in question["text"] and "15 s" in question["text"]
    assert [each["label"] for each in question["options"]] == ["Split", "Shorten"]

    proposal = talk.decide(card, "answer", answers={question["key"]: {"choices": ["Shorten"]}})
    assert "was not shown" in model.results()[1]
    assert [each["en"] for each in proposal["checks"]] == ["The script gives line 3 22 s, and the shots give it 15 s."]
    assert canvas.nodes() == []


@pytest.mark.parametrize(("lines", "says"), [("3-4", "Write lines as"), ("a1:4-9", "has lines 1 to 5")])
def test_lines_that_the_script_lacks_are_refused(studio, talk, model, ark, lines, says):
    model.script = [reply(propose(shot(1, lines))), reply("Sorry.")]
    talk.say("Film this", **attach(studio, SCRIPT))
    assert says in model.results()[0]


def test_another_film_gets_its_own_group_and_a_second_clip_its_own_row(canvas, talk, model, storyboard):
    model.script = [reply(propose(*(shot(at, None, id=f"new-{at}", title=f"New {at}") for at in (1, 2))))]
    talk.approve(talk.say("Now the trailer"))
    group = canvas.node("Shot 1")["group_id"]
    assert canvas.node("New 1")["group_id"] != group
    canvas.create("video", recipe={"duration": 6}, shot={"number": 2}, group_id=group)
    assert [each["seconds"] for each in table(canvas)["rows"]] == [5, 4, 6, 4]


def test_shots_approved_for_later_need_no_second_approval(canvas, talk, model, ark):
    model.script = [
        reply(propose(shot(1, None, later=True))),
        reply(call("edit", nodes=[{"id": "shot-1"}])),
        reply("Ok."),
    ]
    assert talk.approve(talk.say("One shot")) is None
    assert [node["kind"] for node in canvas.nodes()] == ["group", "video"]


def test_changed_dialogue_reaches_its_speech_and_orders_no_clip_again(canvas, talk, model, storyboard):
    first = canvas.node("Shot 2")
    own = {"shot": {"number": 2}, "group_id": first["group_id"]}
    speech = canvas.create("audio", recipe={"prompt": "You came back."}, **own)
    canvas.edit("Shot 2", recipe={"prompt": "She looks up"})
    canvas.edit("Shot 3", recipe={"prompt": "He"}, inputs=[{"node_id": first["id"], "role": "first_frame"}])
    for each in ("Shot 2", "Shot 3"):
        canvas.generate(canvas.node(each)["id"])
        canvas.ended(each)
    canvas.edit("Shot 2", shot=first["shot"] | {"dialogue": "You are back."})
    assert canvas.node(speech)["recipe"]["prompt"] == "You are back."

    canvas.edit(speech, deleted=True)
    model.script = [reply(call("edit", nodes=[{"id": "shot-2", "shot": {"dialogue": "Back."}}], generate=True))]
    assert [each["generate"] for each in talk.say("Shorter")["effects"]] == [False]
