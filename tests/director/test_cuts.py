import time

import pytest

from greenlight.generation import errands, quotes
from greenlight.generation.providers import cut
from tests.support import files
from tests.support.chat import call, reply
from tests.support.images import picture
from tests.support.scripts import propose
from tests.support.studio import new_id, until
from tests.support.zips import take_file


@pytest.fixture
def group(studio, canvas):
    """A clip, a shot with only a key frame and speech, and a shot with nothing."""
    group_id, frame = canvas.create("group", title="Episode"), canvas.create("image", studio.upload(picture()))

    def shot(kind, number, asset=None, dialogue="", **more):
        asset_id = asset and studio.upload(asset, "file")
        return canvas.create(kind, asset_id, shot={"number": number, "dialogue": dialogue}, group_id=group_id, **more)

    shot("video", 3, title="Three", recipe={"duration": 1})
    shot("video", 1, files.clip(2), "Hello.", title="One")
    shot("video", 2, title="Two", recipe={"duration": 1}, inputs=[{"node_id": frame, "role": "first_frame"}])
    shot("audio", 2, files.sound(1.5))
    return group_id


def made(canvas, group):
    canvas.studio.ok("POST", f"/nodes/{group}/cut", {"id": new_id()})
    return canvas.ended("Episode · cut")


def test_an_animatic_is_free_and_needs_no_video_model(canvas, group):
    asset = made(canvas, group)["takes"][0]["asset"]
    assert (asset["width"], asset["height"], asset["has_sound"], asset["generated"]) == (1280, 720, True, False)
    # The second shot is held until its speech has ended.
    assert asset["seconds"] == pytest.approx(2 + 1.5 + 1, abs=0.1)
    assert (canvas.money(), canvas.board()["run"]) == ((0, 0), None)


def test_captions_keep_pace_with_the_recording(studio, canvas):
    group = canvas.create("group", title="Episode")
    shot = {"number": 1, "dialogue": "一二三\n一二三四五六七八"}
    canvas.create("audio", studio.upload(files.sound(1.5), "file"), shot=shot, group_id=group)
    made(canvas, group)
    assert "2\n00:00:00,500 --> " in take_file(canvas, "Episode · cut", "srt").text


@pytest.mark.parametrize("stored_by", ["offer", "approve"])
def test_a_cut_that_was_stored_without_the_length_of_its_speech_is_still_made(canvas, group, monkeypatch, stored_by):
    real = getattr(quotes, stored_by)

    def as_an_older_version(*args, **more):
        quote = real(*args, **more) or args[1]
        for item in quote.items:
            older = item.request.model_copy(deep=True)
            for part in older.timeline.parts:
                part.speech_seconds = None
            item.request = older
        return quote

    monkeypatch.setattr(quotes, stored_by, as_an_older_version)
    assert made(canvas, group)["state"] == "done"


def test_a_changed_line_makes_the_cut_stale_and_not_the_clip(canvas, group):
    made(canvas, group)
    canvas.edit("One", shot={"number": 1, "dialogue": "Goodbye."})
    assert [canvas.node(each)["state"] for each in ("One", "Episode · cut")] == ["done", "stale"]
    again = made(canvas, group)
    assert (again["state"], len(again["takes"])) == ("done", 2)


def test_a_cut_shows_its_progress_and_can_be_cancelled(studio, canvas, group, monkeypatch):
    def endless(timeline, size, sources, progress):
        while True:
            progress(0.25)
            time.sleep(0.01)

    monkeypatch.setattr(cut, "render", endless)
    monkeypatch.setattr(errands, "PROGRESS_SECONDS", 0.02)
    studio.ok("POST", f"/nodes/{group}/cut", {"id": new_id()})
    until(lambda: canvas.node("Episode · cut")["job"]["progress"] == 0.25)
    studio.ok("POST", f"/jobs/{canvas.node('Episode · cut')['job']['id']}/cancel")
    node = canvas.ended("Episode · cut")
    assert (node["job"]["state"], node["takes"]) == ("cancelled", [])


def test_the_agents_cut_takes_all_the_shots_and_needs_approval(canvas, talk, model, group):
    film = {"id": "film", "kind": "video", "title": "Film", "recipe": {"cut": "plain", "quality": "low"}}
    model.script = [reply(propose(film | {"generate": True})), reply(call("read", id="film"))]
    card = talk.say("Cut it")
    assert canvas.jobs() == []
    assert talk.approve(card) is None
    node = canvas.node("Film")
    assert (len(node["inputs"]), node["takes"][0]["asset"]["height"]) == (4, 480)


def test_a_clip_joins_its_key_frames_shot_and_the_cut_that_shows_it(studio, canvas, talk, model, ark, group):
    still = canvas.create("image", studio.upload(picture()), shot={"number": 4}, group_id=group)
    before = made(canvas, group)
    start = [{"id": f"n{canvas.node(still)['number']}", "role": "first_frame"}]
    model.script = [reply(propose({"id": "four", "kind": "video", "title": "Four", "inputs": start})), reply("Ready.")]
    talk.approve(talk.say("Animate the last one"))
    clip = canvas.node("Four")
    assert (clip["shot"]["number"], clip["group_id"]) == (4, group)
    assert [each["node_id"] for each in canvas.node(before["id"])["inputs"]][len(before["inputs"]) :] == [clip["id"]]


def test_a_trailer_is_not_taken_for_the_groups_cut(canvas, group):
    trailer = canvas.create("video", recipe={"cut": "plain"}, inputs=[{"node_id": canvas.node("One")["id"]}])
    assert (len(made(canvas, group)["inputs"]), len(canvas.node(trailer)["inputs"])) == (4, 1)


def test_the_table_has_the_cuts_real_length_and_speech_taken_out_stays_out(studio, canvas, group):
    table = studio.ok("GET", f"/nodes/{group}/shots")
    assert table["seconds"] == pytest.approx(4.5, abs=0.1)
    node, speech = made(canvas, group), table["rows"][1]["node_ids"][-1]
    canvas.edit(node["id"], inputs=[each for each in node["inputs"] if each["node_id"] != speech])
    asset = made(canvas, group)["takes"][-1]["asset"]
    assert (asset["seconds"], asset["has_sound"]) == (pytest.approx(4, abs=0.1), False)


def test_speech_is_not_said_to_be_trimmed(canvas):
    speech = {"op": "create", "node_id": new_id(), "kind": "audio", "fields": {"shot": {"number": 1, "seconds": 2}}}
    assert "never trimmed" in canvas.apply(speech).json()["message"]["en"]
