"""Alibaba's DashScope: Qwen-Image, Wan video and speech. All share one envelope, and the first two its tasks."""

import re

from pydantic import BaseModel

from greenlight.generation.models import Abilities, Seconds
from greenlight.generation.pricing import Usage
from greenlight.generation.providers import sending
from greenlight.generation.providers.interface import (
    CLOCK_SLACK_SECONDS,
    Accepted,
    Call,
    Made,
    Options,
    Provider,
    every_ratio,
)
from greenlight.generation.providers.pictures import Limits
from greenlight.generation.requests import Request

RESOLUTIONS = {"low": "480P", "medium": "720P", "high": "1080P"}
LIMITS = Limits(shortest_edge=384, ratio=8)


class _Answer(sending.Complaint):
    task_id: str | None = sending.at("output.task_id")
    status: str | None = sending.at("output.task_status")
    url: str | None = sending.at("output.choices.0.message.content.0.image", "output.video_url", "output.audio.url")
    characters: int | None = sending.at("usage.characters")


class _Row(BaseModel):
    task_id: str
    # In milliseconds.
    gmt_create: int


class _Rows(BaseModel):
    data: list[_Row] = []


async def _order(call: Call, service: str, *, as_task: bool, **body: object) -> Made | Accepted:
    headers = {"X-DashScope-Async": "enable"} if as_task else {}
    json = {"model": call.request.model} | body
    answer = await sending.order(call.endpoint, f"/services/{service}", _Answer, json=json, headers=headers)
    if as_task and answer.task_id:
        return Accepted(answer.task_id)
    return _made(call, answer)


def _made(call: Call, answer: _Answer) -> Made:
    if answer.url:
        return Made(url=answer.url, usage={"character": answer.characters} if answer.characters else None)
    # DashScope does not bill what it calls a failure.
    if answer.status in ("FAILED", "CANCELED") or (answer.code and not answer.status):
        raise sending.refusal(call.endpoint, answer, answer.status)
    raise sending.no_result(call.endpoint, answer)


class _Tasks(Provider):
    async def poll(self, call: Call, remote_id: str) -> Made | None:
        task = await sending.get(call.endpoint, sending.under("/tasks", remote_id), _Answer)
        # It answers UNKNOWN for a task that it has forgotten, which it does after a day.
        return _made(call, task) if task.status in ("SUCCEEDED", "FAILED", "CANCELED", "UNKNOWN") else None

    async def look_up(self, call: Call) -> Accepted | None:
        """The list has no prompts, so the best guess is the task of this model that began nearest in time."""
        query = {"model_name": call.request.model, "page_size": 100}
        rows = (await sending.get(call.endpoint, "/tasks", _Rows, params=query)).data
        gaps = {row.task_id: abs(row.gmt_create / 1000 - call.sent_at.timestamp()) for row in rows}
        near = [each for each, gap in gaps.items() if gap < CLOCK_SLACK_SECONDS and each not in call.taken]
        return Accepted(min(near, key=gaps.__getitem__), exact=False) if near else None

    async def cancel(self, call: Call, remote_id: str) -> bool:
        path = sending.under("/tasks", remote_id)
        # This is refused once the task has begun.
        await sending.ask(call.endpoint, "POST", f"{path}/cancel")
        return (await sending.get(call.endpoint, path, _Answer)).status == "CANCELED"


class _ImageOptions(Options):
    # A task outlives a broken connection, but some models cannot be run as one.
    as_task: bool = True


class DashScopeImages(_Tasks):
    usual = (
        Abilities(
            kind="image",
            sizes=every_ratio((1024, 1024), (864, 1152), (896, 1120), (720, 1280), (832, 1248)),
            qualities={"medium": 1, "high": 2},
            max_references=3,
        ),
    )
    options = _ImageOptions

    async def submit(self, call: Call, references: list[bytes]) -> Made | Accepted:
        request, as_task = call.request, _ImageOptions.model_validate(call.request.options).as_task
        content = [{"text": request.prompt}, *({"image": each.url} for each in await LIMITS.fit(request, references))]
        return await _order(
            call,
            f"aigc/{'image' if as_task else 'multimodal'}-generation/generation",
            as_task=as_task,
            input={"messages": [{"role": "user", "content": content}]},
            # Left on, `prompt_extend` would rewrite the approved prompt, and on some models it costs more.
            parameters={"n": 1, "size": "*".join(map(str, request.size)), "prompt_extend": False, "watermark": False},
        )


class _VideoOptions(Options):
    sound: bool = True


class Wan(_Tasks):
    usual = (
        Abilities(
            kind="video",
            sizes={"16:9": (1280, 720), "9:16": (720, 1280), "4:3": (1104, 828), "3:4": (828, 1104), "1:1": (960, 960)},
            qualities={"low": 0.6667, "medium": 1, "high": 1.5},
            seconds=Seconds(shortest=2, longest=30),
            frames=2,
            max_references=10,
        ),
    )
    options = _VideoOptions
    concurrency = 3

    async def submit(self, call: Call, references: list[bytes]) -> Made | Accepted:
        request = call.request
        media = [{"type": each.role, "url": each.url} for each in await LIMITS.fit(request, references)]
        return await _order(
            call,
            "aigc/video-generation/video-synthesis",
            as_task=True,
            input={"prompt": request.prompt} | ({"media": media} if media else {}),
            parameters={
                "resolution": RESOLUTIONS[request.quality or "medium"],
                "ratio": request.ratio,
                "duration": request.duration,
                "audio": _VideoOptions.model_validate(request.options).sound,
                "watermark": False,
            },
        )


class DashScopeSpeech(Provider):
    usual = (
        Abilities(
            kind="audio",
            voices=["longanlingxin_v3.1", "longanhuan_v3.1", "longanfengyue_v3.1", "xunanchuan_v3.1"],
        ),
    )

    def expected_usage(self, request: Request) -> Usage:
        # A Chinese character is billed as two.
        han = len(re.findall(r"[\u3400-\u9fff]", request.prompt))
        return super().expected_usage(request) | {"character": len(request.prompt) + han}

    async def submit(self, call: Call, references: list[bytes]) -> Made | Accepted:
        speech = {"text": call.request.prompt, "voice": call.request.voice, "format": "mp3"}
        return await _order(call, "audio/tts/SpeechSynthesizer", as_task=False, input=speech)
