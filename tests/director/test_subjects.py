import base64
import io

import pytest
from PIL import Image

from greenlight.media import video
from tests.support import files
from tests.support.chat import reply
from tests.support.images import picture
from tests.support.scripts import propose, scene


@pytest.fixture
def cast(studio, canvas):
    def subject(name, text, pictures):
        shown = [canvas.create("image", studio.upload(picture(seed=name + str(at)))) for at in range(pictures)]
        return canvas.create("subject", title=name, text=text, inputs=[{"node_id": each} for each in shown])

    return {"Ann": subject("Ann", "a yellow raincoat", 3), "Ann's mother": subject("Ann's mother", "", 2)}


def linked(canvas, node):
    return [canvas.node(each["node_id"])["title"] for each in canvas.node(node)["inputs"]]


def test_a_subject_follows_each_prompt_that_names_it(studio, canvas, cast):
    node = canvas.create("image", recipe={"prompt": "Ann's mother waves to Anna"})
    assert linked(canvas, node) == ["Ann's mother"]
    batch_id = canvas.edit(node, recipe={"prompt": "ANN runs"})
    assert linked(canvas, node) == ["Ann"]
    studio.ok("POST", f"/batches/{batch_id}/undo")
    assert linked(canvas, node) == ["Ann's mother"]


def test_a_link_removed_by_hand_stays_removed(canvas, cast):
    node = canvas.create("image", recipe={"prompt": "Ann's empty chair"})
    canvas.edit(node, inputs=[])
    canvas.edit(node, recipe={"prompt": "Ann's empty chair, at dusk"})
    assert linked(canvas, node) == []


def test_a_portrait_may_name_its_own_subject(canvas, cast):
    portrait = canvas.node(cast["Ann"])["inputs"][0]["node_id"]
    canvas.edit(portrait, recipe={"prompt": "Ann, from the side"})
    assert linked(canvas, portrait) == []


def test_each_subject_brings_a_picture_and_more_within_the_limit(studio, canvas, provider, cast):
    node = canvas.create("image", recipe={"prompt": "Ann hugs Ann's mother"})
    studio.connect_images(provider, max_references=3)
    assert canvas.offer(node)["offer"]["request"]["prompt"] == (
        "Ann hugs Ann's mother\n\nAnn: a yellow raincoat\n\n"
        "Image 1 shows Ann. Image 2 shows Ann's mother. Image 3 shows Ann."
    )
    assert canvas.offer(node)["offer"]["request"]["unsent_pictures"] == 2
    studio.connect_images(provider, max_references=1)
    assert "takes 1 reference(s), not 2" in canvas.offer(node)["obstacle"]["en"]


def test_changing_a_subject_marks_exactly_its_shots_stale(studio, canvas, provider, ark, cast):
    frames = [canvas.create("image", recipe={"prompt": f"{name} waits"}) for name in cast]
    clip = canvas.create(
        "video", recipe={"prompt": "She turns"}, inputs=[{"node_id": frames[0], "role": "first_frame"}]
    )
    for node in [*frames, clip]:
        canvas.generate(node)
        canvas.ended(node)
    canvas.edit(cast["Ann"], inputs=[{"node_id": canvas.create("image", studio.upload(picture(seed=9)))}])
    assert [canvas.node(each)["state"] for each in [*frames, clip, cast["Ann"]]] == ["stale", "done", "stale", "done"]


def test_a_clips_last_frame_starts_the_next_and_no_portrait_goes_beside_it(studio, canvas, ark, cast):
    earlier = canvas.create("video", studio.upload(clip := files.clip(2, size=(640, 360)), "one.mp4"))
    node = canvas.create(
        "video", recipe={"prompt": "Ann walks on"}, inputs=[{"node_id": earlier, "role": "first_frame"}]
    )
    canvas.generate(node)
    canvas.ended(node)
    _, frame = ark.requests[0]["content"]
    sent = base64.b64decode(frame["image_url"]["url"].partition(",")[2])
    first, last, got = (
        Image.open(io.BytesIO(each)).getpixel((400, 200))
        for each in (video.frames(clip, 1, 640)[0], video.last_frame(clip), sent)
    )
    assert frame["role"] == "first_frame"
    assert got == pytest.approx(last, abs=6) != first


def test_a_subject_that_comes_later_joins_the_prompts_that_named_it(canvas, talk, model):
    node = canvas.create("image", title="Frame", recipe={"prompt": "Ann waits"})
    model.script = [
        reply(propose({"id": "ann", "kind": "subject", "title": "Ann", "text": "A raincoat"})),
        reply("Ok."),
    ]
    card = talk.say("Add Ann")
    assert ([each["en"] for each in card["checks"]], card["only_adds"]) == (["These change with it: Frame"], False)
    talk.approve(card)
    assert linked(canvas, node) == ["Ann"]


def test_undoing_a_paid_shots_creation_keeps_its_subject_and_group(studio, canvas, talk, model, provider, cast):
    model.script = [reply(propose(scene("one", "One", recipe={"prompt": "Ann waits"}, shot={"number": 1})))]
    talk.approve(talk.approve(proposal := talk.say("One shot")))
    studio.ok("POST", f"/batches/{proposal['id']}/undo")
    node = canvas.node("One")
    assert (node["state"], linked(canvas, "One"), canvas.node(node["group_id"])["title"]) == ("done", ["Ann"], "Shots")
