"""Alibaba's DashScope."""

import math
import time
from typing import ClassVar, Literal

from pydantic import Field

from tests.support.makers.maker import Fields, Maker, data_url, route

CHARACTERS = 20
STATUSES = {"waiting": "PENDING", "running": "RUNNING", "cancelled": "CANCELED"}
FAILURES = {
    "moderated": {"code": "DataInspectionFailed", "message": "It may contain inappropriate content."},
    "failed": {"code": "InternalError.Algo", "message": "The upstream gave up."},
}


class Message(Fields):
    role: Literal["user"]
    content: list[dict[Literal["text"], str] | dict[Literal["image"], data_url(shortest=384)]] = Field(max_length=4)


class ImageParameters(Fields):
    n: Literal[1]
    size: str
    prompt_extend: bool
    watermark: bool


class Generation(Fields):
    model: str
    input: dict[Literal["messages"], list[Message]]
    parameters: ImageParameters


class Medium(Fields):
    type: Literal["first_frame", "last_frame", "reference_image"]
    url: data_url(shortest=240, ratio=8, alpha=False)


class VideoInput(Fields):
    prompt: str
    media: list[Medium] = Field(None, min_length=1, max_length=10)


class VideoParameters(Fields):
    resolution: Literal["480P", "720P", "1080P"]
    ratio: Literal["16:9", "4:3", "1:1", "3:4", "9:16", "adaptive"]
    duration: int = Field(ge=2, le=30)
    audio: bool
    watermark: bool


class Video(Fields):
    model: str
    input: VideoInput
    parameters: VideoParameters


class Script(Fields):
    text: str
    voice: str
    format: Literal["mp3", "wav"]


class Speech(Fields):
    model: str
    input: Script


class Listing(Fields):
    model_name: str = ""
    page_no: str = "1"
    page_size: str = "10"


class DashScope(Maker):
    root = "/api/v1"
    errors: ClassVar = {
        "wrong_key": (401, {"code": "InvalidApiKey", "message": "Invalid API-key provided."}),
        "busy": (429, {"code": "Throttling.RateQuota", "message": "Slow down."}),
        "broke": (400, {"code": "Arrearage", "message": "Top up."}),
    }

    @route("POST", "/services/aigc/(image|multimodal)-generation/generation", Generation, paid=True)
    def generate(self, exchange, fields, service):
        assert 512**2 <= math.prod(map(int, fields["parameters"]["size"].split("*"))) <= 2048**2
        return self._start(exchange, fields) if service == "image" else self._at_once(exchange, "image")

    @route("POST", "/services/aigc/video-generation/video-synthesis", Video, paid=True)
    def film(self, exchange, fields):
        return self._start(exchange, fields)

    @route("POST", "/services/audio/tts/SpeechSynthesizer", Speech, paid=True)
    def speak(self, exchange, _fields):
        return self._at_once(exchange, "audio")

    @route("GET", "/tasks", Listing)
    def listed(self, *_):
        rows = [{"task_id": name, "gmt_create": each["at"], "status": "RUNNING"} for name, each in self.tasks.items()]
        return 200, {"total": len(rows), "data": rows, "page_no": 1, "page_size": 100}

    @route("GET", r"/tasks/([\w-]+)")
    def task(self, _exchange, _fields, task_id):
        if task_id not in self.tasks:
            return 200, {"output": {"task_id": task_id, "task_status": "UNKNOWN"}}
        request, fate, _ = self.tasks[task_id].values()
        output = {"task_id": task_id, "task_status": "FAILED" if fate in FAILURES else STATUSES.get(fate, "SUCCEEDED")}
        made = self._made("image" if "messages" in request["input"] else "video") if fate in (None, "lost") else {}
        return 200, {"request_id": "r", "output": output | FAILURES.get(fate, made)}

    @route("POST", r"/tasks/([\w-]+)/cancel")
    def cancel(self, _exchange, _fields, task_id):
        if self.tasks[task_id]["fate"] != "waiting":
            return 400, {"code": "UnsupportedOperation", "message": "The task is not pending."}
        self.tasks[task_id]["fate"] = "cancelled"
        return 200, {"request_id": "r"}

    def _start(self, exchange, fields):
        assert exchange.headers["X-DashScope-Async"] == "enable"
        task_id = self.open_task(fields, exchange.fate)
        self.tasks[task_id]["at"] = int((time.time() + self.clock_error_seconds) * 1000)
        return 200, {"request_id": "r", "output": {"task_id": task_id, "task_status": "PENDING"}}

    def _at_once(self, exchange, kind):
        assert "X-DashScope-Async" not in exchange.headers
        if exchange.fate in FAILURES:
            return 400 if exchange.fate == "moderated" else 200, FAILURES[exchange.fate]
        output = {} if exchange.fate == "hollow" else self._made(kind)
        return 200, {"request_id": "r", "output": output, "usage": {"characters": CHARACTERS}}

    def _made(self, kind):
        link = self.link(kind)
        choice = {"finish_reason": "stop", "message": {"role": "assistant", "content": [{"image": link}]}}
        return {"image": {"choices": [choice]}, "video": {"video_url": link}, "audio": {"audio": {"url": link}}}[kind]
