import copy
import io
import json

import pytest
from PIL import Image

from tests.support import images
from tests.support.makers.comfyui import PICTURE_WORKFLOW, VIDEO_WORKFLOW
from tests.support.makers.rigs import PROMPT


@pytest.fixture
def name():
    return "comfyui"


def imported(studio, workflow, marks=None):
    data = workflow if isinstance(workflow, bytes) else json.dumps(workflow).encode()
    form = {"marks": json.dumps(marks)} if marks is not None else {}
    return studio.post("/connections/workflow", files={"file": ("我的.json", data)}, data=form).json()


def inputs(rig, node_id):
    return [each["prompt"][node_id]["inputs"] for each in rig.maker.requests]


def test_a_picture_workflow_is_marked_and_drafted_free(studio):
    draft = imported(studio, PICTURE_WORKFLOW)
    assert draft["marks"] == {"3.text": "prompt", "4.width": "width", "4.height": "height", "5.seed": "seed"}
    assert {"id": "3.text", "label": "CLIPTextEncode #3 · text", "value": "a bottle", "accepts": ["prompt"]} in draft[
        "inputs"
    ]
    model = draft["model"]
    assert (model["name"], model["kind"], model["tariff"]["rates"]) == ("我的", "image", {"result": "0"})
    assert (model["sizes"]["1:1"], model["sizes"]["16:9"]) == ([1024, 1024], [1376, 768])


def test_a_video_workflow_shows_its_frames_and_length(studio):
    draft = imported(studio, VIDEO_WORKFLOW)
    assert [draft["marks"][each] for each in ("5.image", "4.image", "6.value", "3.text")] == [
        "first_frame",
        "last_frame",
        "frame_count",
        "prompt",
    ]
    model = draft["model"]
    assert (model["kind"], model["frames"], model["min_references"], model["max_references"]) == ("video", 2, 2, 0)
    assert (model["sizes"]["16:9"], model["seconds"]["longest"]) == ([832, 480], 5)


def test_a_prompt_that_also_serves_as_the_zeroed_negative_is_still_the_prompt(studio):
    workflow = copy.deepcopy(PICTURE_WORKFLOW)
    workflow["2"] = {"class_type": "ConditioningZeroOut", "inputs": {"conditioning": ["3", 0]}}
    workflow["8"] = {"class_type": "FluxGuidance", "inputs": {"conditioning": ["3", 0], "guidance": 3.5}}
    workflow["5"]["inputs"]["positive"] = ["8", 0]
    assert imported(studio, workflow)["marks"]["3.text"] == "prompt"


def test_the_users_marks_replace_the_guess_and_decide_the_abilities(studio):
    model = imported(studio, VIDEO_WORKFLOW, {"2.text": "prompt", "5.image": "image_1"})["model"]
    assert (model["frames"], model["max_references"], model["options"]["marks"]["2.text"]) == (0, 1, "prompt")


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b'{"nodes": [], "links": [], "version": 0.4}', "for ComfyUI's editor, not for its API. In ComfyUI choose"),
        (b"{}", "not a ComfyUI workflow"),
        (b"\x89PNG", "not a ComfyUI workflow"),
        (b'{"1": {"class_type": "SaveAnimatedWEBP", "inputs": {}}}', "Save Video node"),
        (b" " * 2**20 + b"{}", "1 MB at most"),
    ],
    ids=["editor", "empty", "picture", "animated", "large"],
)
def test_another_kind_of_file_is_told_what_is_needed(studio, data, says):
    assert says in imported(studio, data)["message"]["en"]


@pytest.mark.parametrize(
    ("marks", "changes", "says"),
    [
        ({}, {}, "takes the prompt"),
        ({"3.text": "prompt", "9.seed": "seed"}, {}, "no input 9.seed"),
        ({"3.text": "prompt", "2.text": "width"}, {}, "no input 2.text"),
        ({"3.text": "prompt", "4.image": "last_frame"}, {}, "Mark a first frame"),
        ({"3.text": "prompt", "4.image": "first_frame", "5.image": "image_1"}, {}, "not both"),
        (None, {"min_references": 0}, "exactly the 2 picture"),
        (None, {"options": {}}, "needs a workflow"),
    ],
)
def test_marks_that_cannot_work_are_not_saved(studio, marks, changes, says):
    model = imported(studio, VIDEO_WORKFLOW, marks)["model"] | changes
    form = {"service": "comfyui", "base_url": "http://127.0.0.1:1", "models": [model]}
    assert says in studio.put("/connections/other", json=form).json()["message"]["en"]


def test_only_the_marked_inputs_change_and_each_take_has_its_own_seed(rig):
    rig.canvas.generate(rig.make(ratio="16:9")["id"])
    rig.canvas.ended(rig.canvas.nodes()[0]["id"])
    assert (inputs(rig, "3")[0]["text"], inputs(rig, "2")[0]) == (PROMPT, PICTURE_WORKFLOW["2"]["inputs"])
    assert inputs(rig, "4")[0] == {"width": 1376, "height": 768, "batch_size": 1}
    assert len({7, *(each["seed"] for each in inputs(rig, "5"))}) == 3


@pytest.mark.parametrize("name", ["comfyui video"])
def test_each_frame_reaches_its_own_node_in_the_clips_shape(rig):
    rig.make(roles=["last_frame", "first_frame"], duration=3, ratio="9:16")
    assert inputs(rig, "6") == [{"value": 49}]
    for seed, node_id in enumerate(["4", "5"]):
        sent = Image.open(io.BytesIO(rig.maker.uploads[inputs(rig, node_id)[0]["image"]]))
        own = Image.open(io.BytesIO(images.picture(seed=seed)))
        assert (sent.size, sent.getpixel((0, 0))) == ((480, 832), pytest.approx(own.getpixel((0, 0)), abs=4))


def test_a_missing_checkpoint_is_named(rig):
    assert "'model.safetensors' not in" in rig.make("invalid")["job"]["problem"]["en"]


def test_a_restart_of_comfyui_ends_the_job_and_does_not_repeat_it(rig):
    rig.job_when(node := rig.start("running"), lambda job: job["state"] == "running")
    rig.maker.tasks.clear()
    job = rig.canvas.ended(node)["job"]
    assert (job["state"], len(rig.maker.requests)) == ("failed", 1)
    assert "It was restarted" in job["problem"]["en"]


def test_a_running_workflow_is_interrupted(rig):
    rig.control(rig.job_when(node := rig.start("running"), lambda job: job["state"] == "running"), "cancel")
    assert rig.canvas.ended(node)["job"]["state"] == "cancelled"
