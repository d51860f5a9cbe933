"""Volcengine Ark."""

import math
import time
from typing import ClassVar, Literal

from pydantic import Field

from tests.support.ark import TOKENS
from tests.support.makers.maker import Fields, Maker, data_url, encoded, route

TASKS = "/contents/generations/tasks"
STATUSES = {"waiting": "queued", "running": "running", "cancelled": "cancelled"}
FAILURES = {
    "moderated": {"code": "OutputVideoSensitiveContentDetected", "message": "The output may not be shown."},
    "failed": {"code": "InternalServiceError", "message": "The upstream gave up."},
}


class Generation(Fields):
    model: str
    prompt: str
    size: str
    response_format: Literal["url", "b64_json"]
    watermark: bool
    image: list[data_url(shortest=15, ratio=16)] = Field([], max_length=10)


class Text(Fields):
    type: Literal["text"]
    text: str


class Picture(Fields):
    type: Literal["image_url"]
    image_url: dict[Literal["url"], data_url(shortest=300, ratio=2.5)]
    role: Literal["first_frame", "last_frame", "reference_image"]


class Task(Fields):
    model: str
    content: list[Text | Picture]
    ratio: Literal["16:9", "4:3", "1:1", "3:4", "9:16", "21:9", "adaptive"]
    resolution: Literal["480p", "720p", "1080p"]
    duration: int = Field(ge=4, le=30)
    generate_audio: bool
    watermark: bool
    execution_expires_after: int = Field(ge=3600, le=259_200)


class Listing(Fields):
    page_size: str = "10"
    model: str = Field("", alias="filter.model")


class Ark(Maker):
    root = "/api/v3"
    errors: ClassVar = {
        "wrong_key": (401, {"error": {"code": "AuthenticationError", "message": "The API key is not right."}}),
        "busy": (429, {"error": {"code": "RateLimitExceeded.EndpointRPMExceeded", "message": "Slow down."}}),
        "broke": (403, {"error": {"code": "AccountOverdueError", "message": "Top up."}}),
    }

    @route("POST", "/images/generations", Generation, paid=True)
    def generate(self, exchange, fields):
        assert 921_600 <= math.prod(map(int, fields["size"].split("x"))) <= 4_624_220
        if exchange.fate == "moderated":
            return 400, {"error": {"code": "InputTextSensitiveContentDetected", "message": "It may not be made."}}
        made = [{"b64_json": encoded("image"), "size": fields["size"]}]
        data = {"failed": [{"error": FAILURES["failed"]}], "hollow": []}.get(exchange.fate, made)
        return 200, {"model": fields["model"], "created": 1, "data": data, "usage": {"generated_images": 1}}

    @route("POST", TASKS, Task, paid=True)
    def start(self, exchange, fields):
        roles = {each.get("role") for each in fields["content"]}
        assert not {"first_frame", "reference_image"} <= roles
        assert fields["ratio"] == "adaptive" or not ("first_frame" in roles and "-2-5-" in fields["model"])
        return 200, {"id": self.open_task(fields, exchange.fate)}

    @route("GET", TASKS, Listing)
    def listed(self, *_):
        return 200, {"total": len(self.tasks), "items": [self._task(each) for each in list(self.tasks)]}

    @route("GET", TASKS + r"/([\w-]+)")
    def task(self, _exchange, _fields, task_id):
        return 200, self._task(task_id)

    @route("DELETE", TASKS + r"/([\w-]+)")
    def delete(self, _exchange, _fields, task_id):
        assert self.tasks[task_id]["fate"] == "waiting"
        self.tasks[task_id]["fate"] = "cancelled"
        return 200, {}

    def _task(self, task_id):
        request, fate = self.tasks[task_id].values()
        task = {name: request[name] for name in ("model", "execution_expires_after")}
        task |= {"id": task_id, "created_at": int(time.time()), "status": STATUSES.get(fate, "succeeded")}
        if fate in FAILURES:
            return task | {"status": "failed", "error": FAILURES[fate]}
        made = {"content": {"video_url": self.link("video")}, "usage": {"completion_tokens": TOKENS}}
        return task | (made if fate in (None, "lost") else {})
