"""ComfyUI, which runs a workflow that the user imported."""

import uuid
from typing import Any
from urllib.parse import urlencode

from pydantic import BaseModel, Field, JsonValue, RootModel, ValidationError

from greenlight.core.errors import Problem
from greenlight.generation.models import Abilities, Model, Seconds
from greenlight.generation.providers import sending
from greenlight.generation.providers.interface import Accepted, Call, Made, NotSent, Provider, Refused, Unknown
from greenlight.generation.providers.pictures import Limits, Picture
from greenlight.generation.providers.workflows import Mark, Workflow

LIMITS = Limits(alpha=True)
SUFFIXES = {"image": (".png", ".jpg", ".jpeg", ".webp"), "video": (".mp4", ".webm", ".mov", ".mkv")}


class _Queued(BaseModel):
    prompt_id: str = Field(min_length=1)


class _Uploaded(BaseModel):
    name: str


class _Queue(BaseModel):
    """Each entry has its id in second place."""

    queue_running: list[list[Any]]
    queue_pending: list[list[Any]]


class _Run(BaseModel):
    # By node, then by `images`, `gifs` or whatever else the node calls them. Clips come under either.
    outputs: dict[str, dict[str, Any]] = {}
    status: str | None = sending.at("status.status_str")
    messages: list[tuple[str, dict[str, Any]]] | None = sending.at("status.messages")

    def file(self, kind: str) -> dict[str, str] | None:
        """The first of the last node that saved any, or else a preview."""
        listed = (each for node in reversed(self.outputs.values()) for each in node.values() if isinstance(each, list))
        files = [file for each in listed for file in each if isinstance(file, dict) and file.get("type") != "input"]
        fitting = (file for file in files if str(file.get("filename")).lower().endswith(SUFFIXES[kind]))
        return min(fitting, key=lambda file: file.get("type") != "output", default=None)


class _History(RootModel[dict[str, _Run]]):
    pass


class ComfyUI(Provider):
    usual = (
        Abilities(kind="image", sizes={"1:1": (1024, 1024)}),
        Abilities(kind="video", sizes={"16:9": (832, 480)}, seconds=Seconds(shortest=1, longest=5)),
    )
    # It runs one at a time. With a second waiting it is never idle.
    concurrency = 2

    def check(self, model: Model) -> None:
        try:
            flow = Workflow.model_validate(model.options)
        except ValidationError:
            raise Problem(f"{model.name} needs a workflow. Import one.", f"请为 {model.name} 导入工作流。") from None
        flow.check()
        count = len(flow.pictures)
        if (model.frames, model.min_references, model.max_references) != (flow.frames, count, count - flow.frames):
            raise Problem(
                f"{model.name} must take exactly the {count} picture(s) that are marked in its workflow.",
                f"{model.name} 接受的图片数量必须与工作流里标出的 {count} 张一致。",
            )

    async def submit(self, call: Call, references: list[bytes]) -> Accepted:
        request, flow, ours = call.request, Workflow.model_validate(call.request.options), _id(call)
        values: dict[Mark, JsonValue] = {"prompt": request.prompt, "width": request.size[0], "height": request.size[1]}
        # With the same seed ComfyUI would answer from its cache, and every take would be the first.
        values["seed"] = ours.int % 2**31
        if request.duration:
            # Most video models count the first frame on top: five seconds at 16 a second are 81.
            extra = int(flow.number("frame_count") or 0) % 2
            values |= {"seconds": request.duration, "frame_count": round(request.duration * flow.fps) + extra}
        for mark, picture in zip(flow.pictures, await LIMITS.fit(request, references), strict=True):
            values[mark] = await _upload(call, picture)
        body = {"prompt": flow.filled(values), "prompt_id": str(ours)}
        return Accepted((await sending.order(call.endpoint, "/prompt", _Queued, json=body)).prompt_id)

    async def poll(self, call: Call, remote_id: str) -> Made | None:
        run = await _find(call, remote_id)
        if isinstance(run, str):
            return None
        # A workflow with a price has paid nodes, which may have run.
        ending = Unknown if call.request.price and call.request.price.micros else Refused
        if not run:
            raise ending(
                "ComfyUI no longer has this job. It was restarted, or its queue was cleared.",
                "ComfyUI 里已经没有这个任务：它重启过，或队列被清空了。",
            )
        if run.status == "error":
            event, details = run.messages[-1] if run.messages else ("error", {})
            said = call.endpoint.redact(f"{details.get('node_type', '')} {details.get('exception_message', event)}")
            raise ending(f"The workflow stopped: {said}", f"工作流中途停止：{said}")
        if not (file := run.file(call.request.kind)):
            raise ending(f"The workflow ran, but saved no {call.request.kind}.", "工作流已运行完毕，但没有保存结果。")
        return Made(url=f"view?{urlencode({key: file.get(key, '') for key in ('filename', 'subfolder', 'type')})}")

    async def look_up(self, call: Call) -> Accepted | None:
        # Sending it again is no way to ask: ComfyUI queues a repeated id a second time.
        return Accepted(ours) if await _find(call, ours := str(_id(call))) else None

    async def cancel(self, call: Call, remote_id: str) -> bool:
        await sending.ask(call.endpoint, "POST", "/queue", json={"delete": [remote_id]})
        if (run := await _find(call, remote_id)) == "running":
            await sending.ask(call.endpoint, "POST", "/interrupt", json={"prompt_id": remote_id})
        return run is None


def _id(call: Call) -> uuid.UUID:
    return uuid.uuid5(uuid.NAMESPACE_OID, call.job_id)


async def _upload(call: Call, picture: Picture) -> str:
    # Named by content, so that ComfyUI keeps one copy however often it is used.
    file = picture.file(f"greenlight-{uuid.uuid5(uuid.NAMESPACE_OID, picture.base64)}")
    try:
        return (await sending.order(call.endpoint, "/upload/image", _Uploaded, files={"image": file})).name
    except Unknown:
        raise NotSent("A picture could not be uploaded to ComfyUI.", "图片未能上传到 ComfyUI。") from None


async def _find(call: Call, prompt_id: str) -> _Run | str | None:
    """The queue is read first: a job moves from there to the history, and would else be missed in both."""
    queue = await sending.get(call.endpoint, "/queue", _Queue)
    for state, entries in (("running", queue.queue_running), ("pending", queue.queue_pending)):
        if any(entry[1:2] == [prompt_id] for entry in entries):
            return state
    return (await sending.get(call.endpoint, sending.under("/history", prompt_id), _History)).root.get(prompt_id)
