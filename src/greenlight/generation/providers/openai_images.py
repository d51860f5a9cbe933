"""OpenAI Images, and services that copy its shape."""

import asyncio
import base64
import re
from contextlib import suppress

from pydantic import AliasPath, BaseModel, Field

from greenlight.generation.models import Abilities
from greenlight.generation.pricing import Usage
from greenlight.generation.providers import sending
from greenlight.generation.providers.interface import REFERENCE_PIXELS, Call, Made, Provider, Unknown
from greenlight.generation.requests import Request
from greenlight.media import images

# Third-party figures for a square picture, which is the dearest of our sizes.
OUTPUT_TOKENS = {"low": 820, "medium": 1450, "high": 1760}
TOKENS_A_REFERENCE = 1500
# A little under the real figure for English and about right for Chinese, so estimates err upwards.
BYTES_A_TOKEN = 3


class _Usage(BaseModel):
    text_in: int = Field(ge=0, validation_alias=AliasPath("input_tokens_details", "text_tokens"))
    image_in: int = Field(ge=0, validation_alias=AliasPath("input_tokens_details", "image_tokens"))
    # Relays that do not count report zeros, which would make a paid picture look free.
    image_out: int = Field(gt=0, validation_alias="output_tokens")


class _Answer(BaseModel):
    data: str | None = Field(None, validation_alias=AliasPath("data", 0, "b64_json"))
    url: str | None = Field(None, validation_alias=AliasPath("data", 0, "url"))
    # Odd figures are no reason to lose the picture.
    usage: _Usage | object = Field(None, union_mode="left_to_right")


class OpenAIImages(Provider):
    usual = (
        Abilities(
            kind="image",
            # Edges are multiples of 16, and a picture has at least 655,360 pixels.
            sizes={
                "1:1": (1024, 1024),
                "3:4": (1056, 1408),
                "4:5": (1024, 1280),
                "9:16": (864, 1536),
                "16:9": (1536, 864),
                "4:3": (1408, 1056),
                "2:3": (1024, 1536),
                "3:2": (1536, 1024),
            },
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
        if references:
            # Re-encoded, so that each is upright and carries no location.
            pictures = [await asyncio.to_thread(images.rendition, each, REFERENCE_PIXELS, "PNG") for each in references]
            files = [("image[]", (f"{at}.png", picture, "image/png")) for at, picture in enumerate(pictures, 1)]
            response = await sending.submit(call.endpoint, "/images/edits", data=fields, files=files)
        else:
            response = await sending.submit(call.endpoint, "/images/generations", json=fields)
        return await asyncio.to_thread(_made, response.content)


def _made(content: bytes) -> Made:
    """Relays put the picture in either field: as base64, a data URL, an address or a Markdown link."""
    with suppress(ValueError):
        answer = _Answer.model_validate_json(content)
        usage = answer.usage.model_dump() if isinstance(answer.usage, _Usage) else None
        given = answer.data or (answer.url or "").strip()
        if link := re.fullmatch(r"!?\[[^]]*]\((.+)\)", given):
            given = link[1]
        if answer.data or given.startswith("data:"):
            return Made(base64.b64decode(given.rpartition(",")[2]), usage=usage)
        if given:
            return Made(url=given, usage=usage)
    raise Unknown("The provider accepted the request but sent no picture.", "服务商接受了请求，但没有返回图片。")
