"""OpenAI, and a new-api relay that adds video and speech."""

import math
from typing import Annotated, ClassVar, Literal

from pydantic import Field, field_validator

from tests.support.images import USAGE
from tests.support.makers.maker import Fields, Maker, check_picture, data_url, encoded, result, route


def _error(code, message):
    return {"error": {"message": message, "type": "invalid_request_error", "param": None, "code": code}}


BLOCKED = _error("moderation_blocked", "Your request was rejected.")
FAILED = _error("upstream_error", "The upstream gave up.")


class Generation(Fields):
    model: str
    prompt: str
    n: Literal[1]
    size: str
    quality: Literal["low", "medium", "high"]

    @field_validator("size")
    @classmethod
    def is_allowed(cls, size):
        edges = [int(edge) for edge in size.split("x")]
        assert math.gcd(*edges) % 16 == 0 and 655_360 <= math.prod(edges) <= 8_294_400
        return size


class Edit(Generation):
    n: Literal["1"]
    images: list[bytes] = Field(alias="image[]", max_length=16)


class _Clip(Fields):
    model: str
    prompt: str
    seconds: Literal["4", "8", "12"]
    size: Literal["1280x720", "720x1280"]


class Video(_Clip):
    input_reference: Annotated[list[bytes], Field(max_length=1)] | None = None


class VideoTask(_Clip):
    duration: int
    image: data_url() = None


class Speech(Fields):
    model: str
    input: str = Field(max_length=4096)
    voice: str
    response_format: Literal["mp3"]


class OpenAI(Maker):
    errors: ClassVar = {
        "wrong_key": (401, _error("invalid_api_key", "Incorrect API key provided.")),
        "busy": (429, _error("rate_limit_exceeded", "Slow down.")),
        "broke": (429, _error("insufficient_quota", "Check your plan.")),
    }

    @route("GET", "/models")
    def models(self, *_):
        return 200, {"object": "list", "data": []}

    def _at_once(self, fate, made):
        return {"moderated": (400, BLOCKED), "failed": (200, FAILED), "hollow": (200, {"data": []})}.get(fate, made)

    @route("POST", "/images/generations", Generation, paid=True)
    def generate(self, exchange, _fields):
        picture = {"url": self.link("image")} if self.expiring else {"b64_json": encoded("image")}
        usage = USAGE | {"input_tokens": 10, "total_tokens": 1010}
        return self._at_once(exchange.fate, (200, {"created": 1, "data": [picture], "usage": usage}))

    @route("POST", "/images/edits", Edit, paid=True)
    def edit(self, exchange, fields):
        return self.generate(exchange, fields)

    @route("POST", "/audio/speech", Speech, paid=True)
    def speak(self, exchange, _fields):
        return self._at_once(exchange.fate, (200, result("audio"), "audio/mpeg"))

    @route("POST", "/videos", Video, paid=True)
    def start_video(self, exchange, fields):
        assert exchange.headers["Content-Type"].startswith("multipart/")
        for frame in fields.get("input_reference", []):
            assert "{}x{}".format(*check_picture(frame, "image/jpeg").size) == fields["size"]
        return 200, self._video(self.open_task(fields, exchange.fate)) | {"status": "queued", "error": None}

    @route("GET", r"/videos/([\w-]+)")
    def video(self, _exchange, _fields, task_id):
        return 200, self._video(task_id)

    def _video(self, task_id):
        task = self.tasks[task_id]
        error = {"moderated": BLOCKED, "failed": FAILED}.get(task["fate"], {}).get("error")
        video = {name: task["request"][name] for name in ("model", "seconds", "size")}
        video |= {"id": task_id, "object": "video", "created_at": 1, "progress": 100, "error": error}
        return video | {"status": "failed" if error else "completed"}

    @route("GET", r"/videos/([\w-]+)/content")
    def content(self, exchange, _fields, task_id):
        return (404, FAILED) if self.tasks[task_id]["fate"] == "hollow" else self.file(exchange, "video")

    @route("POST", "/video/generations", VideoTask, paid=True)
    def start_task(self, exchange, fields):
        return 200, {"task_id": self.open_task(fields, exchange.fate), "status": "queued"}

    @route("GET", r"/video/generations/([\w-]+)")
    def task(self, _exchange, _fields, task_id):
        fate = self.tasks[task_id]["fate"]
        reason = {"moderated": "Blocked by moderation.", "failed": "The upstream gave up."}.get(fate, "")
        task = {"task_id": task_id, "status": "FAILURE" if reason else "SUCCESS", "fail_reason": reason}
        made = {} if fate else {"result_url": self.link("video")}
        return 200, {"code": "success", "message": "", "data": task | made}
