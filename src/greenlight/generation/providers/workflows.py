"""A ComfyUI workflow in API format, and the marks that say which of its inputs a request fills."""

import math
import re
from collections.abc import Iterator
from typing import Literal, get_args

from pydantic import BaseModel, Field, JsonValue

from greenlight.canvas.recipes import FRAMES
from greenlight.core.errors import Problem

Reference = Literal["image_1", "image_2", "image_3", "image_4", "image_5", "image_6"]
Number = Literal["seed", "width", "height", "seconds", "frame_count"]
Mark = Literal["prompt", Number, "first_frame", "last_frame", Reference]

REFERENCES: tuple[Mark, ...] = get_args(Reference)
NUMBERS: tuple[Mark, ...] = get_args(Number)
PICTURES: tuple[Mark, ...] = ("first_frame", "last_frame", *REFERENCES)


class Node(BaseModel):
    class_type: str
    # A value, or a link as [node id, output].
    inputs: dict[str, JsonValue]
    meta: dict[str, JsonValue] = Field({}, alias="_meta")


class WorkflowInput(BaseModel):
    id: str = Field(description="Its key in the marks.")
    label: str
    value: str | int | float
    accepts: list[Mark]


class Workflow(BaseModel, extra="forbid"):
    """What a ComfyUI model keeps in its options."""

    workflow: dict[str, Node] = Field(min_length=1)
    marks: dict[str, Mark] = {}
    fps: float = Field(24, gt=0, le=240)

    def inputs(self) -> Iterator[tuple[str, str, WorkflowInput]]:
        """Those that can be marked, each with its node's id and its name."""
        for node_id, node in self.workflow.items():
            for name, value in node.inputs.items():
                if isinstance(value, str | int | float) and (accepts := _accepts(name, value)):
                    label = f"{node.meta.get('title') or node.class_type} #{node_id} · {name}"
                    yield (
                        node_id,
                        name,
                        WorkflowInput(id=f"{node_id}.{name}", label=label, value=value, accepts=accepts),
                    )

    @property
    def pictures(self) -> list[Mark]:
        return [mark for mark in PICTURES if mark in self.marks.values()]

    @property
    def frames(self) -> int:
        return sum(mark in FRAMES for mark in self.pictures)

    def number(self, mark: Mark) -> float | None:
        """What the workflow itself has at a marked input."""
        values = (each.value for *_, each in self.inputs() if self.marks.get(each.id) == mark)
        return next((value for value in values if not isinstance(value, str) and value > 0), None)

    def check(self) -> None:
        accepted = {each.id: each.accepts for *_, each in self.inputs()}
        for key, mark in self.marks.items():
            if mark not in accepted.get(key, []):
                raise Problem(
                    f"The workflow has no input {key} that could be its {mark}.",
                    f"工作流里没有可以用作 {mark} 的输入 {key}。",
                )
        if "prompt" not in self.marks.values():
            raise Problem("Mark the input that takes the prompt.", "请标出填写提示词的输入。")
        if self.pictures != list((PICTURES if self.frames else REFERENCES)[: len(self.pictures)]):
            raise Problem(
                "Mark a first frame with an optional last frame, or images counted from 1, but not both.",
                "请标出首帧（可加尾帧），或从 1 起连续编号的参考图，两者不能混用。",
            )

    def filled(self, values: dict[Mark, JsonValue]) -> dict[str, JsonValue]:
        graph = {node_id: node.model_dump(by_alias=True) for node_id, node in self.workflow.items()}
        for node_id, name, each in self.inputs():
            if (mark := self.marks.get(each.id)) in values:
                graph[node_id]["inputs"][name] = values[mark]
        return dict(graph)


def _accepts(name: str, value: str | float) -> list[Mark]:
    if not isinstance(value, str):
        return list(NUMBERS) if math.isfinite(value) and value % 1 == 0 and not isinstance(value, bool) else []
    if name == "image":
        return list(PICTURES)
    # The rest are choices from a list, such as a sampler or a checkpoint.
    return ["prompt"] if re.search("text|prompt|string|value|caption|clip_[lg]$|t5xxl", name, re.I) else []
