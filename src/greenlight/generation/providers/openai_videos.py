"""Video on relays: the shape that OpenAI's own service had, and new-api's sister of it."""

from pydantic import AliasChoices, Field

from greenlight.generation.models import Abilities, Seconds
from greenlight.generation.providers import sending
from greenlight.generation.providers.interface import Accepted, Call, Made, Provider
from greenlight.generation.providers.pictures import Limits

LIMITS = Limits(exact_frames=True)


class _Started(sending.Complaint):
    id: str = Field(min_length=1, validation_alias=AliasChoices("id", "task_id"))


class _Video(sending.Complaint):
    status: str | None = sending.at("data.status", "status")
    url: str | None = sending.at("data.result_url", "data.url", "video_url", "url")


class OpenAIVideos(Provider):
    usual = (
        Abilities(
            kind="video",
            sizes={"16:9": (1280, 720), "9:16": (720, 1280)},
            seconds=Seconds(shortest=4, longest=12, step=4),
            frames=1,
        ),
    )
    path = "/videos"

    async def submit(self, call: Call, references: list[bytes]) -> Accepted:
        # Fields without a file name: the body is multipart even when there is no frame.
        fields = [(name, (None, value)) for name, value in _fields(call).items()]
        frames = [("input_reference", each.file("frame")) for each in await LIMITS.fit(call.request, references)]
        return Accepted((await sending.order(call.endpoint, self.path, _Started, files=[*fields, *frames])).id)

    async def poll(self, call: Call, remote_id: str) -> Made | None:
        video = await sending.get(call.endpoint, sending.under(self.path, remote_id), _Video)
        status = (video.status or "").lower()
        if status in ("failed", "failure", "cancelled"):
            raise sending.refusal(call.endpoint, video, status)
        if status in ("completed", "succeeded", "success"):
            return Made(url=video.url or f"{sending.under('videos', remote_id)}/content")
        return None


class NewApiVideos(OpenAIVideos):
    path = "/video/generations"

    async def submit(self, call: Call, references: list[bytes]) -> Accepted:
        # Some of its channels read `seconds`, and others `duration`.
        body = _fields(call) | {"duration": call.request.duration}
        if frames := await LIMITS.fit(call.request, references):
            body |= {"image": frames[0].url}
        return Accepted((await sending.order(call.endpoint, self.path, _Started, json=body)).id)


def _fields(call: Call) -> dict[str, str]:
    request, size = call.request, "x".join(map(str, call.request.size))
    return {"model": request.model, "prompt": request.prompt, "seconds": str(request.duration), "size": size}
