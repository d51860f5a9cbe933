"""Seedance video on Volcengine Ark."""

import asyncio
import base64
import zlib
from urllib.parse import quote

from pydantic import AliasPath, BaseModel, Field, ValidationError

from greenlight.generation.models import Abilities, Seconds
from greenlight.generation.pricing import Usage
from greenlight.generation.providers import sending
from greenlight.generation.providers.interface import (
    REFERENCE_PIXELS,
    Accepted,
    Call,
    Made,
    Provider,
    Refused,
    Unknown,
)
from greenlight.generation.requests import Request
from greenlight.media import images

TASKS = "/contents/generations/tasks"
RESOLUTIONS = {"low": "480p", "medium": "720p", "high": "1080p"}
FRAMES_A_SECOND, PIXELS_A_TOKEN = 24, 1024
CLOCK_SLACK_SECONDS = 300


class _Task(BaseModel):
    id: str = Field(min_length=1)
    status: str | None = None
    created_at: int | None = None
    execution_expires_after: int | None = None
    url: str | None = Field(None, validation_alias=AliasPath("content", "video_url"))
    tokens: int | None = Field(None, validation_alias=AliasPath("usage", "completion_tokens"))
    error: str | None = Field(None, validation_alias=AliasPath("error", "message"))


class _Tasks(BaseModel):
    items: list[_Task]


class Seedance(Provider):
    usual = (
        Abilities(
            kind="video",
            # Ark is sent the ratio and resolution. These sizes, of about equal area, only serve the estimate.
            sizes={"16:9": (1280, 720), "9:16": (720, 1280), "4:3": (1112, 834), "3:4": (834, 1112), "1:1": (960, 960)},
            qualities={"low": 0.6667, "medium": 1, "high": 1.5},
            seconds=Seconds(shortest=4, longest=15),
            frames=2,
            max_references=9,
        ),
    )
    token_units = ("token",)
    concurrency = 3

    def expected_usage(self, request: Request) -> Usage:
        pixels = request.size[0] * request.size[1] * FRAMES_A_SECOND * (request.duration or 0)
        return super().expected_usage(request) | {"token": pixels // PIXELS_A_TOKEN}

    async def submit(self, call: Call, references: list[bytes]) -> Accepted:
        request = call.request
        content: list[object] = [{"type": "text", "text": request.prompt}]
        for reference, data in zip(request.references, references, strict=True):
            picture = await asyncio.to_thread(images.rendition, data, REFERENCE_PIXELS, "JPEG")
            url = f"data:image/jpeg;base64,{base64.b64encode(picture).decode()}"
            role = reference.role if reference.role.endswith("_frame") else "reference_image"
            content.append({"type": "image_url", "image_url": {"url": url}, "role": role})
        body = {
            "model": request.model,
            "content": content,
            "ratio": request.ratio,
            "resolution": RESOLUTIONS[request.quality or "medium"],
            "duration": request.duration,
            "watermark": False,
            "execution_expires_after": _mark(call),
        }
        response = await sending.submit(call.endpoint, TASKS, json=body)
        try:
            return Accepted(_Task.model_validate_json(response.content).id)
        except ValidationError:
            raise Unknown(
                "Ark accepted the request but named no task.", "方舟接受了请求，但没有返回任务编号。"
            ) from None

    async def poll(self, call: Call, remote_id: str) -> Made | None:
        task = await _task(call, remote_id)
        if task.status in ("failed", "cancelled", "expired"):
            said = call.endpoint.redact(task.error or task.status)
            raise Refused(f"Ark did not make the clip: {said}", f"方舟未能生成视频：{said}")
        if task.status == "succeeded" and task.url:
            return Made(url=task.url, usage={"token": task.tokens} if task.tokens else None)
        return None

    async def look_up(self, call: Call) -> Accepted | None:
        query = {"page_size": 100, "filter.model": call.request.model}
        listed = _Tasks.model_validate_json(await sending.ask(call.endpoint, "GET", TASKS, params=query))
        earliest = call.sent_at.timestamp() - CLOCK_SLACK_SECONDS
        for task in listed.items:
            if task.execution_expires_after == _mark(call) and (task.created_at or 0) >= earliest:
                return Accepted(task.id, exact=False)
        return None

    async def cancel(self, call: Call, remote_id: str) -> bool:
        # Only a queued task can be stopped, and the same call would erase a finished one.
        if (await _task(call, remote_id)).status != "queued":
            return False
        await sending.ask(call.endpoint, "DELETE", f"{TASKS}/{quote(remote_id, safe='')}")
        return True


async def _task(call: Call, remote_id: str) -> _Task:
    return _Task.model_validate_json(await sending.ask(call.endpoint, "GET", f"{TASKS}/{quote(remote_id, safe='')}"))


def _mark(call: Call) -> int:
    """Ark takes no id of ours, but it echoes this expiry, so each job gets its own between two and three days."""
    return 172_800 + zlib.crc32(call.job_id.encode()) % 86_400
