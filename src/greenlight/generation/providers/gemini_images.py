"""Gemini's picture models."""

import math

from pydantic import Base64Bytes, BaseModel

from greenlight.generation.models import Abilities
from greenlight.generation.pricing import Usage
from greenlight.generation.providers import sending
from greenlight.generation.providers.interface import BYTES_A_TOKEN, Call, Made, Provider, every_ratio
from greenlight.generation.providers.pictures import Limits
from greenlight.generation.requests import Request

# By the edge of a square of the same area.
IMAGE_SIZES = {512: "512", 1024: "1K", 2048: "2K", 4096: "4K", 8192: "8K"}
TOKENS_A_REFERENCE, THINKING_TOKENS = 1120, 800
# The whole request must stay under 20 MB.
LIMITS = Limits(megabytes_each=7, megabytes_in_all=14, alpha=True)


class _Part(BaseModel):
    text: str = ""
    data: Base64Bytes | None = sending.at("inlineData.data")
    # A sketch made on the way.
    thought: bool = False


class _Tokens(BaseModel):
    modality: str = ""


class _Answer(sending.Complaint):
    parts: list[_Part] | None = sending.at("candidates.0.content.parts")
    reason: str | None = sending.at("promptFeedback.blockReason", "candidates.0.finishReason")
    input: int | None = sending.at("usageMetadata.promptTokenCount")
    thinking: int | None = sending.at("usageMetadata.thoughtsTokenCount")
    billed: list[_Tokens] | None = sending.at("usageMetadata.candidatesTokensDetails")


class GeminiImages(Provider):
    usual = (
        Abilities(
            kind="image",
            sizes=every_ratio((1024, 1024), (896, 1200), (928, 1152), (768, 1376), (848, 1264)),
            qualities={"medium": 1, "high": 2},
            max_references=14,
            max_prompt_characters=32_000,
        ),
    )
    # The picture itself is priced as a result. The output that is left is thinking.
    token_units = ("input", "output")

    def expected_usage(self, request: Request) -> Usage:
        sent = len(request.prompt.encode()) // BYTES_A_TOKEN + len(request.references) * TOKENS_A_REFERENCE
        return super().expected_usage(request) | {"input": sent, "output": THINKING_TOKENS}

    async def submit(self, call: Call, references: list[bytes]) -> Made:
        request, edge = call.request, math.sqrt(math.prod(call.request.size))
        pictures = await LIMITS.fit(request, references)
        parts = [{"inlineData": {"mime_type": each.media_type, "data": each.base64}} for each in pictures]
        size = IMAGE_SIZES[min(IMAGE_SIZES, key=lambda each: abs(each - edge))]
        body = {
            "contents": [{"role": "user", "parts": [*parts, {"text": request.prompt}]}],
            "generationConfig": {
                "responseModalities": ["IMAGE"],
                "imageConfig": {"aspectRatio": request.ratio, "imageSize": size},
            },
        }
        path = f"{sending.under('/models', request.model)}:generateContent"
        answer = await sending.order(call.endpoint, path, _Answer, json=body)
        final = [part for part in answer.parts or [] if not part.thought]
        if picture := next((part.data for part in final if part.data), None):
            usage = {"input": answer.input, "output": answer.thinking or 0} if answer.input else None
            return Made(picture, usage=usage)
        said = " ".join(filter(None, [answer.reason, answer.message, *(part.text for part in final)]))
        complaint = sending.Complaint(message=said)
        # Without picture tokens, only the prompt is billed: a fraction of a cent.
        if answer.reason and all(each.modality != "IMAGE" for each in answer.billed or []):
            raise sending.refusal(call.endpoint, complaint)
        raise sending.no_result(call.endpoint, complaint)
