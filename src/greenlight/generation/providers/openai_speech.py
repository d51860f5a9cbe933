"""Speech on relays and local servers, in the shape that OpenAI's own service had."""

from greenlight.generation.models import Abilities
from greenlight.generation.providers import sending
from greenlight.generation.providers.interface import Call, Made, Provider


class OpenAISpeech(Provider):
    usual = (Abilities(kind="audio", voices=["alloy", "echo", "nova", "onyx", "shimmer"], max_prompt_characters=4096),)

    async def submit(self, call: Call, references: list[bytes]) -> Made:
        request = call.request
        body = {"model": request.model, "input": request.prompt, "voice": request.voice, "response_format": "mp3"}
        response = await sending.submit(call.endpoint, "/audio/speech", json=body)
        if "json" in response.headers.get("content-type", ""):
            raise sending.no_result(call.endpoint, sending.complaint_in(response))
        return Made(response.content)
