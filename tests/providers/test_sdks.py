"""The makers' own SDKs as judges: for the same inputs they send what we send, and they can read the stand-ins."""

import base64
import importlib
import json
import os
import re

import pytest

from tests.support.makers.maker import KEY, result
from tests.support.makers.rigs import FRAMES, PROMPT

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore:.*experimental")
SETTINGS = re.compile("(OPENAI|GOOGLE|GEMINI|ARK|VOLC|E2E|DASHSCOPE)_.*|.*_PROXY", re.I)


@pytest.fixture(autouse=True)
def nothing_ambient(monkeypatch, tmp_path):
    """The SDKs look for keys, addresses and proxies in the environment and the home folder."""
    for name in list(filter(SETTINGS.fullmatch, os.environ)):
        monkeypatch.delenv(name)
    monkeypatch.setenv("DASHSCOPE_CONFIG", str(tmp_path / "none"))
    monkeypatch.setenv("DASHSCOPE_API_KEY_FILE_PATH", str(tmp_path / "none"))
    monkeypatch.setenv("DASHSCOPE_DISABLE_SDK_HEADERS", "1")


@pytest.fixture
def sdk(rig):
    """Imported late, as each takes seconds."""
    common = {"api_key": KEY, "base_url": rig.maker.url, "max_retries": 0}
    if rig.case.service == "gemini":
        options = {"base_url": rig.maker.origin, "api_version": "v1beta", "retry_options": {"attempts": 1}}
        client = importlib.import_module("google.genai").Client(api_key=KEY, vertexai=False, http_options=options)
    elif rig.case.service == "dashscope":
        client = importlib.import_module("dashscope").Client(**common, strict_validation=True)
    elif rig.case.service == "ark":
        client = importlib.import_module("volcenginesdkarkruntime").Ark(**common)
    else:
        client = importlib.import_module("openai").OpenAI(**common)
    yield client
    client.close()


def of(*names):
    return pytest.mark.parametrize("name", names)


def ours(rig, **specs):
    """Pictures are taken from it, so that the SDK is given the same bytes."""
    assert rig.make(**specs)["state"] == "done"
    return rig.maker.requests[0]


def assert_same(rig):
    first, second = rig.maker.requests
    assert first == second


@of("openai-images")
@pytest.mark.parametrize("roles", [[], ["reference"] * 2])
def test_openai_images(rig, sdk, roles):
    sent = ours(rig, roles=roles, ratio="3:2", quality="high")
    asked = {"model": "gpt-image-2.6-flare", "prompt": PROMPT, "n": 1, "size": "1536x1024", "quality": "high"}
    pictures = [("photo.jpg", each, "image/jpeg") for each in sent.get("image[]", [])]
    answer = sdk.images.edit(image=pictures, **asked) if roles else sdk.images.generate(**asked)
    assert_same(rig)
    assert (base64.b64decode(answer.data[0].b64_json), answer.usage.output_tokens) == (result("image"), 1000)


@of("openai-videos")
def test_openai_videos(rig, sdk):
    [frame] = ours(rig, roles=FRAMES[:1], duration=8, ratio="9:16")["input_reference"]
    video = sdk.videos.create(
        model=rig.name, prompt=PROMPT, seconds="8", size="720x1280", input_reference=("a.jpg", frame, "image/jpeg")
    )
    assert_same(rig)
    assert sdk.videos.retrieve(video.id).status == "completed"
    assert sdk.videos.download_content(video.id).content == result("video")


@of("openai-speech")
def test_openai_speech(rig, sdk):
    ours(rig, voice="nova")
    answer = sdk.audio.speech.create(model=rig.name, input=PROMPT, voice="nova", response_format="mp3")
    assert_same(rig)
    assert answer.content == result("audio")


@of("seedream")
def test_seedream(rig, sdk):
    pictures = ours(rig, roles=["reference"] * 2, ratio="16:9", quality="high")["image"]
    asked = {"size": "2560x1440", "response_format": "b64_json", "watermark": False}
    answer = sdk.images.generate(model=rig.case.model, prompt=PROMPT, image=pictures, **asked)
    assert_same(rig)
    assert base64.b64decode(answer.data[0].b64_json) == result("image")


@of("seedance")
@pytest.mark.parametrize(("roles", "ratio"), [(FRAMES, "adaptive"), (["reference"], "16:9")])
def test_seedance(rig, sdk, roles, ratio):
    sent, tasks = ours(rig, roles=roles, duration=20, quality="low"), sdk.content_generation.tasks
    pictures = [
        {"type": "image_url", "image_url": each["image_url"], "role": role if role in FRAMES else "reference_image"}
        for each, role in zip(sent["content"][1:], roles, strict=True)
    ]
    asked = {"ratio": ratio, "resolution": "480p", "duration": 20, "generate_audio": True, "watermark": False}
    task = tasks.create(
        model=rig.case.model,
        content=[{"type": "text", "text": PROMPT}, *pictures],
        execution_expires_after=sent["execution_expires_after"],
        **asked,
    )
    assert_same(rig)
    assert "/files/video" in tasks.get(task_id=task.id).content.video_url
    assert task.id in [each.id for each in tasks.list(page_size=100, model=rig.case.model).items]


@of("dashscope-images", "dashscope-images at once")
def test_dashscope_images(rig, sdk):
    picture = ours(rig, roles=["reference"], ratio="3:4")["input"]["messages"][0]["content"][1]["image"]
    asked = {"model": rig.case.model, "prompt": PROMPT, "image_urls": [picture], "n": 1, "size": "864x1152"}
    asked |= {"prompt_extend": False, "watermark": False}
    if rig.name.endswith("at once"):
        job = sdk.images.generate(**asked)
    else:
        job = sdk.images.jobs.fetch(sdk.images.jobs.create(**asked).task_id)
    assert_same(rig)
    assert job.succeeded and "/files/image" in job.image_urls[0]


@of("wan")
def test_wan(rig, sdk):
    sent = ours(rig, roles=FRAMES[::-1], ratio="9:16", duration=3, quality="high")["input"]["media"]
    media = [{"type": role, "url": each["url"]} for each, role in zip(sent, FRAMES, strict=True)]
    asked = {"resolution": "1080P", "ratio": "9:16", "duration": 3, "watermark": False, "parameters": {"audio": True}}
    job = sdk.videos.jobs.create(model=rig.case.model, prompt=PROMPT, media=media, **asked)
    assert_same(rig)
    assert "/files/video" in sdk.videos.jobs.fetch(job.task_id).video_url
    assert job.task_id in [each.task_id for each in sdk.videos.jobs.list(model_name=rig.case.model).tasks]


@of("dashscope-speech")
def test_dashscope_speech(rig, sdk):
    ours(rig, voice="longanhuan_v3.1")
    answer = sdk.audio.tts.http.synthesize(PROMPT, model=rig.case.model, voice="longanhuan_v3.1", format="mp3")
    assert_same(rig)
    assert "/files/audio" in answer.audio_url


@of("gemini-images")
def test_gemini_images(rig, sdk):
    sent = ours(rig, roles=["reference"], ratio="4:5", quality="high")
    picture = base64.b64decode(standard := sent["contents"][0]["parts"][0]["inlineData"]["data"])
    answer = sdk.models.generate_content(
        model=rig.case.model,
        contents=[{"inline_data": {"data": picture, "mime_type": "image/jpeg"}}, PROMPT],
        config={"response_modalities": ["IMAGE"], "image_config": {"aspect_ratio": "4:5", "image_size": "2K"}},
    )
    # The SDK writes base64 in the URL alphabet. The API takes either.
    theirs = json.dumps(rig.maker.requests[1]).replace(base64.urlsafe_b64encode(picture).decode(), standard)
    assert json.loads(theirs) == sent
    assert [part.inline_data.data for part in answer.parts if not part.thought] == [result("image")]


@of("gemini-video")
@pytest.mark.parametrize(
    ("roles", "heading"),
    [(FRAMES, "Sources <FIRST_FRAME>@Image1 <LAST_FRAME>@Image2"), (["reference"], "References <IMAGE_REF_0>@Image1")],
)
def test_gemini_video(rig, sdk, roles, heading):
    *pictures, _ = ours(rig, roles=roles, duration=8)["input"][0]["content"]
    video = {"type": "video", "aspect_ratio": "16:9", "resolution": "720p", "duration": "8s", "delivery": "uri"}
    started = sdk.interactions.create(
        model=rig.case.model,
        input=[*pictures, {"type": "text", "text": f"[# {heading}]\n{PROMPT}"}],
        background=True,
        response_format=video,
    )
    assert_same(rig)
    assert "/files/video" in sdk.interactions.get(started.id).output_video.uri
    assert sdk.interactions.cancel(started.id).status == "cancelled"


@of("gemini-speech")
def test_gemini_speech(rig, sdk):
    ours(rig, voice="Puck")
    answer = sdk.interactions.create(
        model=rig.case.model,
        input=PROMPT,
        response_format={"type": "audio", "mime_type": "audio/wav"},
        generation_config={"speech_config": [{"voice": "Puck"}]},
    )
    assert_same(rig)
    assert base64.b64decode(answer.output_audio.data) == result("audio")
