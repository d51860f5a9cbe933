"""From an exported ComfyUI workflow to a model: guesses its marks, and works out what it can make."""

import math
import re
from collections import defaultdict

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from greenlight.core.errors import Problem, TooLarge
from greenlight.core.tables import now
from greenlight.core.wording import Words
from greenlight.generation.models import Model, Seconds
from greenlight.generation.pricing import Tariff
from greenlight.generation.providers.workflows import REFERENCES, Mark, Node, Workflow, WorkflowInput
from greenlight.media.posters.layout import SIZES, Ratio

MOST_BYTES = 2**20
USUAL_EDGE, USUAL_SECONDS, LONGEST_SECONDS = 1024, 5, 600
SAVES_VIDEO = re.compile("SaveVideo|SaveWEBM|VideoCombine")
BY_NAME: dict[str, Mark] = {
    "seed": "seed",
    "noise_seed": "seed",
    "width": "width",
    "height": "height",
    "duration": "seconds",
    "length": "frame_count",
    "num_frames": "frame_count",
    "video_frames": "frame_count",
}


class WorkflowDraft(BaseModel):
    inputs: list[WorkflowInput]
    marks: dict[str, Mark] = Field(description="By input. Those that were given, or else a guess.")
    model: Model = Field(description="What the workflow can make with these marks, ready to be saved.")


def draft(name: str, data: bytes, marks: dict[str, Mark] | None) -> WorkflowDraft:
    flow = _read(data)
    classes = " ".join(node.class_type for node in flow.workflow.values())
    is_video = bool(SAVES_VIDEO.search(classes))
    if not is_video and "SaveAnimated" in classes:
        raise Problem(
            "This workflow saves an animated picture. End it with a Save Video node instead.",
            "这个工作流保存的是动图。请改用“保存视频”节点。",
        )
    readers = _Readers(flow)
    flow.marks = _guess(flow, readers, is_video) if marks is None else marks
    rates = (
        value
        for node_id, node in flow.workflow.items()
        for key, value in node.inputs.items()
        if readers.name(node_id, key) in ("fps", "frame_rate")
    )
    flow.fps = next((rate for rate in rates if isinstance(rate, int | float) and 1 <= rate <= 240), flow.fps)
    model = Model(
        name="".join(filter(str.isprintable, name)).removesuffix(".json").strip()[:200] or "workflow",
        provider="comfyui",
        kind="video" if is_video else "image",
        sizes=_sizes(flow),
        seconds=_seconds(flow) if is_video else None,
        frames=flow.frames,
        # A picture that was left out would be the one that the workflow was exported with.
        min_references=len(flow.pictures),
        max_references=len(flow.pictures) - flow.frames,
        options=flow.model_dump(by_alias=True),
        tariff=Tariff.model_validate({"currency": "USD", "rates": {"result": 0}}),
        priced_on=now().date(),
        source=Words(
            en="Free on your own machine, unless the workflow has paid API nodes",
            zh="在自己的机器上免费，除非工作流里有付费的 API 节点",
        ),
    )
    return WorkflowDraft(inputs=[each for *_, each in flow.inputs()], marks=flow.marks, model=model)


def _read(data: bytes) -> Workflow:
    if len(data) > MOST_BYTES:
        raise TooLarge("A workflow can be 1 MB at most.", "工作流文件不能超过 1 MB。")
    try:
        return Workflow(workflow=TypeAdapter(dict[str, Node]).validate_json(data))
    except ValidationError:
        en, zh = ("This is not a ComfyUI workflow.", "这不是 ComfyUI 工作流。")
        if b'"nodes"' in data and b'"links"' in data:
            en, zh = ("This workflow is saved for ComfyUI's editor, not for its API.", "这是界面格式的工作流。")
        raise Problem(
            f"{en} In ComfyUI choose File → Export (API), and import that file.",
            f"{zh}请在 ComfyUI 里选择“文件 → 导出 (API)”，再导入得到的文件。",
        ) from None


class _Readers:
    """Which inputs read each node's output."""

    def __init__(self, flow: Workflow) -> None:
        self._of: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for node_id, node in flow.workflow.items():
            for name, value in node.inputs.items():
                if isinstance(value, list) and value:
                    self._of[str(value[0])].append((node_id, name))

    def name(self, node_id: str, name: str) -> str:
        """A primitive node's value is known by the input that it feeds."""
        return self._of[node_id][0][1] if name == "value" and self._of[node_id] else name

    def near(self, node_id: str) -> list[str]:
        """The inputs that it feeds, then those that they feed: there is often a resize in between."""
        first = self._of[node_id]
        return [name for _, name in first] + [name for reader, _ in first for _, name in self._of[reader]]

    def is_negative(self, node_id: str) -> bool:
        # Some workflows make their negative by zeroing the prompt, so the nearest use decides, and a tie is positive.
        for names in ([name for _, name in self._of[node_id]], self.near(node_id)):
            if uses := re.findall("positive|negative", " ".join(names)):
                return "positive" not in uses
        return False


def _guess(flow: Workflow, readers: _Readers, is_video: bool) -> dict[str, Mark]:
    marks: dict[str, Mark] = {}
    texts, pictures = [], []
    for node_id, name, each in flow.inputs():
        if (mark := BY_NAME.get(readers.name(node_id, name))) in each.accepts:
            if is_video or mark in ("seed", "width", "height"):
                marks[each.id] = mark
        elif "prompt" in each.accepts and "negative" not in name and not readers.is_negative(node_id):
            texts.append(each)
        elif "image_1" in each.accepts:
            pictures.append((readers.near(node_id), each.id))
    # A second pass often repeats the prompt and has a size of its own.
    prompt = max((str(each.value) for each in texts), key=len, default=None)
    marks |= {each.id: "prompt" for each in texts if each.value == prompt}
    values = {each.id: each.value for *_, each in flow.inputs()}
    for edge in ("width", "height"):
        keys = [key for key, mark in marks.items() if mark == edge]
        smallest = min((float(values[key]) for key in keys if values[key]), default=None)
        marks = {key: mark for key, mark in marks.items() if mark != edge or values[key] == smallest}
    if is_video and len(pictures) <= 2 and not any("ref" in name for names, _ in pictures for name in names):
        pictures.sort(key=lambda each: any(re.match("end_|last_", name) for name in each[0]))
        frames: tuple[Mark, ...] = ("first_frame", "last_frame")
        return marks | dict(zip((key for _, key in pictures), frames, strict=False))
    pictures.sort(key=lambda each: next((name for name in each[0] if re.search(r"image_?\d", name)), ""))
    return marks | dict(zip((key for _, key in pictures), REFERENCES, strict=False))


def _sizes(flow: Workflow) -> dict[Ratio, tuple[int, int]]:
    """Every ratio at the workflow's own area, on a grid as coarse as its own size allows."""
    width, height = (min(8192, max(64, int(flow.number(edge) or USUAL_EDGE))) for edge in ("width", "height"))
    grid = max(8, math.gcd(width, height, 32))
    scales = {ratio: math.sqrt(width * height / (across * down)) / grid for ratio, (across, down) in SIZES.items()}
    return {
        ratio: (grid * round(across * scales[ratio]), grid * round(down * scales[ratio]))
        for ratio, (across, down) in SIZES.items()
    }


def _seconds(flow: Workflow) -> Seconds:
    own = flow.number("seconds") or (flow.number("frame_count") or 0) / flow.fps
    if not own:
        return Seconds(shortest=USUAL_SECONDS, longest=USUAL_SECONDS)
    return Seconds(shortest=1, longest=min(LONGEST_SECONDS, max(USUAL_SECONDS, round(own))))
