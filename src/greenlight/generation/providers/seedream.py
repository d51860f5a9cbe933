"""Seedream pictures on Volcengine Ark."""

from pydantic import Base64Bytes, BaseModel, Field

from greenlight.generation.models import Abilities
from greenlight.generation.pricing import Usage
from greenlight.generation.providers import sending
from greenlight.generation.providers.interface import Call, Made, Options, Provider, every_ratio
from greenlight.generation.providers.pictures import Limits
from greenlight.generation.requests import Request

LIMITS = Limits(shortest_edge=15, ratio=16)


class _Options(Options):
    free_references: int = Field(0, ge=0)


class _Answer(BaseModel):
    picture: Base64Bytes | None = sending.at("data.0.b64_json")
    failure: sending.Complaint | None = sending.at("data.0.error", "error")


class Seedream(Provider):
    usual = (
        Abilities(
            kind="image",
            # The price steps up at 2.61 million pixels, which lies between these two qualities.
            sizes=every_ratio((1536, 1536), (1296, 1728), (1344, 1680), (1080, 1920), (1248, 1872)),
            qualities={"medium": 1, "high": 1.3333},
            max_references=10,
        ),
    )
    options = _Options
    concurrency = 8

    def expected_usage(self, request: Request) -> Usage:
        free = _Options.model_validate(request.options).free_references
        return super().expected_usage(request) | {"reference": max(0, len(request.references) - free)}

    async def submit(self, call: Call, references: list[bytes]) -> Made:
        request = call.request
        body: dict[str, object] = {
            "model": request.model,
            "prompt": request.prompt,
            "size": "x".join(map(str, request.size)),
            "response_format": "b64_json",
            "watermark": False,
        }
        if pictures := await LIMITS.fit(request, references):
            body["image"] = [each.url for each in pictures]
        answer = await sending.order(call.endpoint, "/images/generations", _Answer, json=body)
        if answer.picture:
            return Made(answer.picture)
        # Ark bills only the pictures that it delivers.
        raise sending.refusal(call.endpoint, answer.failure) if answer.failure else sending.no_result(call.endpoint)
