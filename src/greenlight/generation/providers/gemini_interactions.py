"""Gemini's video and speech, both made through its Interactions API."""

from pydantic import Base64Bytes, BaseModel

from greenlight.generation.models import Abilities, Seconds
from greenlight.generation.pricing import Usage
from greenlight.generation.providers import sending
from greenlight.generation.providers.gemini_images import LIMITS
from greenlight.generation.providers.interface import Accepted, Call, Made, Provider
from greenlight.generation.requests import Request

PATH = "/interactions"
RESOLUTIONS = {"low": "360p", "medium": "720p", "high": "1080p"}
ENDED = ("completed", "failed", "cancelled", "incomplete", "budget_exceeded")
# At 720p.
VIDEO_TOKENS_A_SECOND = 5792
# Speech is 25 tokens a second, in which about 13 bytes of English or Chinese are spoken.
SPEECH_TOKENS_A_BYTE = 2


class _Content(BaseModel):
    type: str
    data: Base64Bytes | None = None
    uri: str | None = None


class _Step(BaseModel):
    type: str
    content: list[_Content] = []


class _Interaction(sending.Complaint):
    id: str | None = None
    status: str
    steps: tuple[_Step, ...] = ()
    tokens: int | None = sending.at("usage.total_output_tokens")

    def made(self, call: Call) -> Made:
        outputs = (each for step in self.steps if step.type == "model_output" for each in step.content)
        result = next((each for each in outputs if each.type == call.request.kind and (each.data or each.uri)), None)
        if result and self.status == "completed":
            usage = {"output": self.tokens} if self.tokens else None
            return Made(result.data, usage=usage) if result.data else Made(url=result.uri, usage=usage)
        # Without output tokens, only the prompt is billed: a fraction of a cent.
        if self.status in ("failed", "cancelled") and not self.tokens:
            raise sending.refusal(call.endpoint, self, self.status)
        raise sending.no_result(call.endpoint, self)


class GeminiVideo(Provider):
    usual = (
        Abilities(
            kind="video",
            sizes={"16:9": (1280, 720), "9:16": (720, 1280)},
            seconds=Seconds(shortest=3, longest=10),
            frames=2,
            max_references=6,
        ),
    )
    token_units = ("output",)
    concurrency = 3

    def expected_usage(self, request: Request) -> Usage:
        return super().expected_usage(request) | {"output": VIDEO_TOKENS_A_SECOND * (request.duration or 0)}

    async def submit(self, call: Call, references: list[bytes]) -> Accepted:
        request, pictures = call.request, await LIMITS.fit(call.request, references)
        # There is no field for a picture's role: the model reads it from tags in the prompt.
        names = [each.role.upper() if request.has_frames else f"IMAGE_REF_{at}" for at, each in enumerate(pictures)]
        tags = " ".join(f"<{name}>@Image{at}" for at, name in enumerate(names, 1))
        heading = f"[# {'Sources' if request.has_frames else 'References'} {tags}]\n" if pictures else ""
        content = [{"type": "image", "data": each.base64, "mime_type": each.media_type} for each in pictures]
        body = {
            "model": request.model,
            "input": [
                {"type": "user_input", "content": [*content, {"type": "text", "text": heading + request.prompt}]}
            ],
            "background": True,
            "response_format": {
                "type": "video",
                "aspect_ratio": request.ratio,
                "resolution": RESOLUTIONS[request.quality or "medium"],
                "duration": f"{request.duration}s",
                "delivery": "uri",
            },
        }
        started = await sending.order(call.endpoint, PATH, _Interaction, json=body)
        if not started.id:
            raise sending.no_result(call.endpoint, started)
        return Accepted(started.id)

    async def poll(self, call: Call, remote_id: str) -> Made | None:
        interaction = await sending.get(call.endpoint, sending.under(PATH, remote_id), _Interaction)
        return interaction.made(call) if interaction.status in ENDED else None

    async def cancel(self, call: Call, remote_id: str) -> bool:
        path = sending.under(PATH, remote_id)
        # One that has begun could be stopped too, but might then be billed with nothing to show for it.
        if (await sending.get(call.endpoint, path, _Interaction)).status != "queued":
            return False
        stopped = _Interaction.model_validate_json(await sending.ask(call.endpoint, "POST", f"{path}/cancel"))
        return stopped.status == "cancelled" and not stopped.tokens


class GeminiSpeech(Provider):
    usual = (
        Abilities(
            kind="audio",
            voices=["Kore", "Puck", "Charon", "Aoede", "Zephyr", "Fenrir", "Leda", "Orus", "Sulafat"],
            max_prompt_characters=4000,
        ),
    )
    token_units = ("output",)

    def expected_usage(self, request: Request) -> Usage:
        return super().expected_usage(request) | {"output": SPEECH_TOKENS_A_BYTE * len(request.prompt.encode())}

    async def submit(self, call: Call, references: list[bytes]) -> Made:
        body = {
            "model": call.request.model,
            "input": call.request.prompt,
            "response_format": {"type": "audio", "mime_type": "audio/wav"},
            "generation_config": {"speech_config": [{"voice": call.request.voice}]},
        }
        return (await sending.order(call.endpoint, PATH, _Interaction, json=body)).made(call)
