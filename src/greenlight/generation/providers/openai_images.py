"""OpenAI Images, and services that copy its shape."""

import asyncio
import base64
import re
from contextlib import suppress

from pydantic import AliasPath, BaseModel, Field

from greenlight.generation.models import Abilities
from greenlight.generation.pricing import Usage
from greenlight.generation.providers import sending
from greenlight.generation.providers.interface import BYTES_A_TOKEN, Call, Made, Provider, every_ratio
from greenlight.generation.providers.pictures import Limits
from greenlight.generation.requests import Request

# Third-party figures for a square picture, which is the dearest of our sizes.
OUTPUT_TOKENS = {"low": 820, "medium": 1450, "high": 1760}
TOKENS_A_REFERENCE = 1500
LIMITS = Limits(alpha=True, megabytes_in_all=160)


class _Usage(BaseModel):
    text_in: int = Field(ge=0, validation_alias=AliasPath("input_tokens_details", "text_tokens"))
    image_in: int = Field(ge=0, validation_alias=AliasPath("input_tokens_details", "image_tokens"))
    # Relays that do not count report zeros, which would make a paid picture look free.
    image_out: int = Field(gt=0, validation_alias="output_tokens")


class _Answer(sending.Complaint):
    data: str | None = sending.at("data.0.b64_json")
    url: str | None = sending.at("data.0.url")
    # Odd figures are no reason to lose the picture.
    usage: _Usage | object = Field(None, union_mode="left_to_right")


class OpenAIImages(Provider):
    usual = (
        Abilities(
            kind="image",
            # Edges are multiples of 16, and a picture has at least 655,360 pixels.
            sizes=every_ratio((1024, 1024), (1056, 1408), (1024, 1280), (864, 1536), (1024, 1536)),
            qualities={"low": 1, "medium": 1, "high": 1},
            max_references=16,
            max_prompt_characters=32_000,
        ),
    )
    token_units = ("text_in", "image_in", "image_out")
    concurrency = 8

    def expected_usage(self, request: Request) -> Usage:
        return super().expected_usage(request) | {
            "text_in": len(request.prompt.encode()) // BYTES_A_TOKEN,
            "image_in": len(request.references) * TOKENS_A_REFERENCE,
            "image_out": OUTPUT_TOKENS[request.quality or "medium"],
        }

    async def submit(self, call: Call, references: list[bytes]) -> Made:
        request = call.request
        # Every option that affects the price is sent: the provider's defaults vary.
        size = "x".join(map(str, request.size))
        fields = {"model": request.model, "prompt": request.prompt, "n": 1, "size": size, "quality": request.quality}
        if pictures := await LIMITS.fit(request, references):
            files = [("image[]", picture.file(at)) for at, picture in enumerate(pictures, 1)]
            answer = await sending.order(call.endpoint, "/images/edits", _Answer, data=fields, files=files)
        else:
            answer = await sending.order(call.endpoint, "/images/generations", _Answer, json=fields)
        if made := await asyncio.to_thread(_made, answer):
            return made
        raise sending.no_result(call.endpoint, answer)


def _made(answer: _Answer) -> Made | None:
    """Relays put the picture in either field: as base64, a data URL, an address or a Markdown link."""
    usage = answer.usage.model_dump() if isinstance(answer.usage, _Usage) else None
    given = (answer.data or answer.url or "").strip()
    if link := re.fullmatch(r"!?\[[^]]*]\((.+)\)", given):
        given = link[1]
    if given.startswith("data:") or (answer.data and not link and "://" not in given):
        with suppress(ValueError):
            return Made(base64.b64decode(given.rpartition(",")[2]), usage=usage)
        return None
    return Made(url=given, usage=usage) if given else None
