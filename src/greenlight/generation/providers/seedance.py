"""Seedance video on Volcengine Ark."""

import zlib

from pydantic import BaseModel, Field

from greenlight.generation.models import Abilities, Seconds
from greenlight.generation.pricing import Usage
from greenlight.generation.providers import sending
from greenlight.generation.providers.interface import CLOCK_SLACK_SECONDS, Accepted, Call, Made, Options, Provider
from greenlight.generation.providers.pictures import Limits
from greenlight.generation.requests import Request

TASKS = "/contents/generations/tasks"
RESOLUTIONS = {"low": "480p", "medium": "720p", "high": "1080p"}
FRAMES_A_SECOND, PIXELS_A_TOKEN = 24, 1024
LIMITS = Limits(shortest_edge=300, ratio=2.4)


class _Options(Options):
    sound: bool = True
    # From 2.5 on, a job with a first frame is refused unless it takes its ratio from that frame.
    adaptive_frames: bool = False


class _Task(sending.Complaint):
    id: str = Field(min_length=1)
    status: str | None = None
    created_at: int | None = None
    execution_expires_after: int | None = None
    url: str | None = sending.at("content.video_url")
    tokens: int | None = sending.at("usage.completion_tokens")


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
    options = _Options
    token_units = ("token",)
    concurrency = 3

    def expected_usage(self, request: Request) -> Usage:
        pixels = request.size[0] * request.size[1] * FRAMES_A_SECOND * (request.duration or 0)
        return super().expected_usage(request) | {"token": pixels // PIXELS_A_TOKEN}

    async def submit(self, call: Call, references: list[bytes]) -> Accepted:
        request, options = call.request, _Options.model_validate(call.request.options)
        pictures = await LIMITS.fit(request, references)
        content = [{"type": "image_url", "image_url": {"url": each.url}, "role": each.role} for each in pictures]
        body = {
            "model": request.model,
            "content": [{"type": "text", "text": request.prompt}, *content],
            "ratio": "adaptive" if options.adaptive_frames and request.has_frames else request.ratio,
            "resolution": RESOLUTIONS[request.quality or "medium"],
            "duration": request.duration,
            "generate_audio": options.sound,
            "watermark": False,
            "execution_expires_after": _mark(call),
        }
        return Accepted((await sending.order(call.endpoint, TASKS, _Task, json=body)).id)

    async def poll(self, call: Call, remote_id: str) -> Made | None:
        task = await sending.get(call.endpoint, sending.under(TASKS, remote_id), _Task)
        if task.status in ("failed", "cancelled", "expired"):
            raise sending.refusal(call.endpoint, task, task.status)
        if task.status != "succeeded":
            return None
        if not task.url:
            raise sending.no_result(call.endpoint, task)
        return Made(url=task.url, usage={"token": task.tokens} if task.tokens else None)

    async def look_up(self, call: Call) -> Accepted | None:
        query = {"page_size": 100, "filter.model": call.request.model}
        earliest = call.sent_at.timestamp() - CLOCK_SLACK_SECONDS
        for task in (await sending.get(call.endpoint, TASKS, _Tasks, params=query)).items:
            if task.execution_expires_after == _mark(call) and (task.created_at or 0) >= earliest:
                return Accepted(task.id, exact=False)
        return None

    async def cancel(self, call: Call, remote_id: str) -> bool:
        path = sending.under(TASKS, remote_id)
        # Only a queued task can be stopped, and the same call would erase a finished one.
        if (await sending.get(call.endpoint, path, _Task)).status != "queued":
            return False
        await sending.ask(call.endpoint, "DELETE", path)
        return True


def _mark(call: Call) -> int:
    """Ark takes no id of ours, but it echoes this expiry, so each job gets its own between two and three days."""
    return 172_800 + zlib.crc32(call.job_id.encode()) % 86_400
