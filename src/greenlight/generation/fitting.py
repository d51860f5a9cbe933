"""Whether a model can make what a node asks for."""

from greenlight.canvas.nodes import Node
from greenlight.canvas.recipes import FRAMES, Quality
from greenlight.core.errors import Problem
from greenlight.generation.models import Model
from greenlight.generation.prompts import Picture

Reason = tuple[str, str] | None


class NotReady(Problem):
    """Nothing is wrong with the recipe, but it is not written yet or waits for an input."""

    code = "not_ready"


def quality(node: Node, model: Model) -> Quality:
    return node.recipe.quality or model.usual_quality


def misfit(node: Node, model: Model, pictures: list[Picture]) -> Problem | None:
    if reason := _specs(node, model) or _inputs(model, pictures):
        return Problem(f"“{node.name}”: {model.name} {reason[0]}.", f"“{node.name}”：{model.name} {reason[1]}。")
    if len(pictures) < (least := model.min_references):
        return NotReady(
            f"“{node.name}”: {model.name} needs {least} input picture(s).",
            f"“{node.name}”：{model.name} 至少需要 {least} 张输入图片。",
        )
    return None


def _specs(node: Node, model: Model) -> Reason:
    duration, voice = node.recipe.duration, node.recipe.voice
    if duration and not model.seconds:
        return "takes no duration", "不能指定时长"
    if duration and model.seconds and duration not in model.seconds.choices:
        return f"makes {model.seconds} s, not {duration} s", f"只能生成 {model.seconds} 秒，做不了 {duration} 秒"
    if model.kind != "audio" and node.ratio not in model.sizes:
        ratios = ", ".join(model.sizes)
        return f"makes {ratios}, not {node.ratio}", f"只支持 {ratios}，不支持 {node.ratio}"
    if quality(node, model) not in model.qualities:
        return f"has the qualities {', '.join(model.qualities)}", "不支持所选的画质"
    if voice and voice not in model.voices:
        voices = ", ".join(model.voices) or "-"
        return f"has no voice {voice}. Its voices: {voices}", f"没有音色 {voice}。可选：{voices}"
    if len(node.prompt) > (most := model.max_prompt_characters):
        return f"takes a prompt of {most:,} characters at most", f"的提示词不能超过 {most:,} 字"
    return None


def _inputs(model: Model, pictures: list[Picture]) -> Reason:
    count, frames = len(pictures), sorted(each.role for each in pictures if each.role in FRAMES)
    if frames and not model.frames:
        return "takes no first or last frame", "不接受首帧或尾帧"
    if frames and (len(frames) < count or frames != list(FRAMES[: len(frames)])):
        return (
            "takes one first frame with an optional last frame, or references, but not both",
            "只能用一张首帧（可加一张尾帧）或参考图，不能混用",
        )
    if len(frames) > model.frames:
        return "takes no last frame", "不接受尾帧"
    if not frames and count > (most := model.max_references):
        return f"takes {most} reference(s), not {count}", f"最多接受 {most} 张参考图，现有 {count} 张"
    return None
