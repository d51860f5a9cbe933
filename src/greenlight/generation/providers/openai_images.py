"""OpenAI Images, and services that copy its shape."""

import asyncio

from pydantic import AliasPath, Base64Bytes, BaseModel, Field, ValidationError

from greenlight.accounts.connections import Endpoint
from greenlight.generation.pricing import Tokens
from greenlight.generation.providers import sending
from greenlight.generation.providers.interface import Delivered, Provider, Unknown
from greenlight.generation.requests import Request
from greenlight.media import images

REFERENCE_PIXELS = 2048


class _Usage(Tokens):
    text_in: int = Field(ge=0, validation_alias=AliasPath("input_tokens_details", "text_tokens"))
    image_in: int = Field(ge=0, validation_alias=AliasPath("input_tokens_details", "image_tokens"))
    # Relays that do not count report zeros, which would make a paid picture look free.
    image_out: int = Field(gt=0, validation_alias="output_tokens")


class _Answer(BaseModel):
    picture: Base64Bytes = Field(validation_alias=AliasPath("data", 0, "b64_json"))
    # Odd figures are no reason to lose the picture.
    usage: _Usage | object = Field(None, union_mode="left_to_right")


async def submit(request: Request, references: list[bytes], endpoint: Endpoint | None) -> Delivered:
    assert endpoint
    width, height = request.size
    # Every option that affects the price is sent: the provider's defaults vary.
    fields = {
        "model": request.model,
        "prompt": request.prompt,
        "n": 1,
        "size": f"{width}x{height}",
        "quality": request.quality,
    }
    if references:
        # Re-encoded, so that each is upright and carries no location.
        pictures = [await asyncio.to_thread(images.rendition, each, REFERENCE_PIXELS, "PNG") for each in references]
        files = [("image[]", (f"{at}.png", picture, "image/png")) for at, picture in enumerate(pictures, 1)]
        response = await sending.post(endpoint, "/images/edits", data=fields, files=files)
    else:
        response = await sending.post(endpoint, "/images/generations", json=fields)
    try:
        answer = _Answer.model_validate_json(response.content)
    except ValidationError:
        raise Unknown(
            "The provider accepted the request but sent no picture.", "服务商接受了请求，但没有返回图片。"
        ) from None
    return Delivered(data=answer.picture, usage=answer.usage if isinstance(answer.usage, Tokens) else None)


provider = Provider(submit, concurrency=8)
