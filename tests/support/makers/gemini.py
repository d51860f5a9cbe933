"""Google's Gemini API."""

import base64
from typing import ClassVar, Literal

from pydantic import Field, model_validator

from tests.support.makers.maker import Fields, Maker, check_picture, encoded, route

INPUT_TOKENS, THINKING_TOKENS, OUTPUT_TOKENS = 100, 200, 30_000
STATUSES = {"waiting": "queued", "running": "in_progress", "cancelled": "cancelled"}
FAILURES = {
    "moderated": {"code": "safety", "message": "The request was blocked."},
    "failed": {"code": "api_error", "message": "The upstream gave up."},
}


def _error(code, status, message, *details):
    return code, {"error": {"code": code, "message": message, "status": status, "details": details}}


class Blob(Fields):
    data: str
    mime_type: str

    @model_validator(mode="after")
    def is_a_picture(self):
        check_picture(base64.urlsafe_b64decode(self.data), self.mime_type)
        return self


class Content(Fields):
    role: Literal["user"]
    parts: list[dict[Literal["text"], str] | dict[Literal["inlineData"], Blob]] = Field(max_length=15)


class ImageConfig(Fields):
    aspectRatio: Literal["1:1", "2:3", "3:2", "3:4", "4:3", "4:5", "5:4", "9:16", "16:9", "21:9"]
    imageSize: Literal["512", "1K", "2K", "4K"]


class Config(Fields):
    responseModalities: list[Literal["IMAGE"]]
    imageConfig: ImageConfig


class Generation(Fields):
    contents: list[Content]
    generationConfig: Config


class Text(Fields):
    type: Literal["text"]
    text: str


class Picture(Blob):
    type: Literal["image"]


class Step(Fields):
    type: Literal["user_input"]
    content: list[Text | Picture]


class VideoFormat(Fields):
    type: Literal["video"]
    aspect_ratio: Literal["16:9", "9:16"]
    resolution: Literal["360p", "720p", "1080p", "4k"]
    duration: str = Field(pattern=r"^([3-9]|10)s$")
    delivery: Literal["inline", "uri"]


class AudioFormat(Fields):
    type: Literal["audio"]
    mime_type: Literal["audio/wav", "audio/mp3"]


class Interaction(Fields):
    model: str
    input: str | list[Step]
    response_format: VideoFormat | AudioFormat
    background: bool = False
    generation_config: dict[Literal["speech_config"], list[dict[Literal["voice"], str]]] = None


class Reading(Fields):
    stream: Literal["false"] = "false"


class Gemini(Maker):
    root = "/v1beta"
    key_header, key_prefix = "x-goog-api-key", ""
    errors: ClassVar = {
        "wrong_key": _error(400, "INVALID_ARGUMENT", "Pass a valid API key.", {"reason": "API_KEY_INVALID"}),
        "busy": _error(429, "RESOURCE_EXHAUSTED", "Slow down.", {"retryDelay": "1s"}),
        "broke": _error(429, "RESOURCE_EXHAUSTED", "Your prepayment credits are depleted."),
    }

    @route("GET", "/models")
    def models(self, *_):
        return 200, {"models": []}

    @route("POST", r"/models/[\w.-]+:generateContent", Generation, paid=True)
    def generate(self, exchange, _fields):
        assert len(exchange.body) < 20e6
        usage = {"promptTokenCount": INPUT_TOKENS, "thoughtsTokenCount": THINKING_TOKENS}
        if exchange.fate == "moderated":
            return 200, {"candidates": [{"finishReason": "IMAGE_SAFETY"}], "usageMetadata": usage}
        sketch = {"thought": True, "inlineData": {"mimeType": "image/jpeg", "data": "c2tldGNo"}}
        parts = [sketch, {"inlineData": {"mimeType": "image/jpeg", "data": encoded("image")}}]
        parts = {"failed": [{"text": "The upstream gave up."}], "hollow": [sketch]}.get(exchange.fate, parts)
        if exchange.fate != "failed":
            usage["candidatesTokensDetails"] = [{"modality": "IMAGE", "tokenCount": 1120}]
        candidate = {"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}
        return 200, {"candidates": [candidate], "usageMetadata": usage}

    @route("POST", "/interactions", Interaction, paid=True)
    def start(self, exchange, fields):
        task_id = self.open_task(fields, exchange.fate)
        return 200, {"id": task_id, "status": "in_progress"} if fields.get("background") else self._task(task_id)

    @route("GET", r"/interactions/([\w-]+)", Reading)
    def task(self, _exchange, _fields, task_id):
        return 200, self._task(task_id)

    @route("POST", r"/interactions/([\w-]+)/cancel")
    def cancel(self, _exchange, _fields, task_id):
        self.tasks[task_id]["fate"] = "cancelled"
        return 200, self._task(task_id)

    def _task(self, task_id):
        request, fate = self.tasks[task_id].values()
        if fate in FAILURES:
            return {"id": task_id, "status": "failed", "errors": [FAILURES[fate]]}
        if fate in STATUSES:
            return {"id": task_id, "status": STATUSES[fate]}
        kind = request["response_format"]["type"]
        made = {"type": kind} | ({"uri": self.link(kind)} if kind == "video" else {"data": encoded(kind)})
        steps = [{"type": "thought"}, {"type": "model_output", "content": [] if fate == "hollow" else [made]}]
        return {"id": task_id, "status": "completed", "steps": steps, "usage": {"total_output_tokens": OUTPUT_TOKENS}}
