"""From a node's recipe to the requests that could make it."""

from pydantic import BaseModel

from greenlight.canvas.nodes import Node
from greenlight.core.database import Db
from greenlight.core.errors import Problem
from greenlight.core.money import Money
from greenlight.generation import catalogue, prompts
from greenlight.generation.catalogue import Model
from greenlight.generation.providers.interface import providers
from greenlight.generation.requests import Reference, Request
from greenlight.media.posters import render
from greenlight.media.posters.layout import Layout, size_of

POSTER = "poster"
USUAL_SECONDS = 5
MARKED_DIFFERENCE = 0.2
FRAMES = ("first_frame", "last_frame")


class NotReady(Problem):
    """Nothing is wrong with the recipe, but it is not written yet or waits for another node's result."""

    code = "not_ready"


class Alternative(BaseModel):
    model: str
    price: Money
    # So far from the first choice that the user should see it without looking for it.
    marked: bool


def resolve(db: Db, node: Node) -> Request:
    found = candidates(db, node)
    if not node.is_configured:
        raise NotReady(f"“{node.name}” has no prompt or layout yet.", f"“{node.name}”还没有提示词或版式。")
    for source in (edge.source for edge in node.live_edges):
        if not source.take and not source.text.strip():
            raise NotReady(
                f"“{node.name}” needs “{source.name}” first.", f"“{node.name}”要等“{source.name}”完成才能生成。"
            )
    return found[0]


def candidates(db: Db, node: Node) -> list[Request]:
    """The preferred one first. It checks what is feasible and not what is complete, so it serves forecasts too."""
    if node.deleted:
        raise Problem(f"“{node.name}” has been deleted.", f"“{node.name}”已被删除。")
    if not node.is_media:
        raise Problem(f"“{node.name}” is neither a picture nor a clip.", f"“{node.name}”不是图片或视频，无需生成。")
    references = _references(node)
    if node.recipe.layout:
        return [_poster(node, node.recipe.layout, references)]
    models = [model for model in catalogue.connected(db) if model.can.kind == node.kind]
    if not models and node.kind == "image" and not node.is_configured:
        return []  # It can still become a poster.
    wanted = _named(node, models)
    misfits = {model.name: misfit for model in models if (misfit := _misfit(node, model, references))}
    if all(model.name in misfits for model in wanted):
        raise misfits[wanted[0].name]
    requests = [_request(node, model, references) for model in models if model.name not in misfits]
    if node.recipe.prefer and len({each.price.currency for each in requests if each.price}) == 1:
        requests.sort(key=lambda each: each.price.micros if each.price else 0, reverse=node.recipe.prefer == "best")
    return sorted(requests, key=lambda each: each.model != node.recipe.model)


def alternatives(found: list[Request]) -> list[Alternative]:
    """To the first of these candidates."""
    first = found[0].price
    return [
        Alternative(
            model=each.model,
            price=each.price,
            marked=each.price.currency != first.currency
            or abs(each.price.micros - first.micros) > first.micros * MARKED_DIFFERENCE
            or each.duration != found[0].duration,
        )
        for each in found[1:]
        if first and each.price
    ]


def _references(node: Node) -> list[Reference]:
    if clip := next((edge.source for edge in node.live_edges if edge.source.kind == "video"), None):
        raise Problem(f"“{clip.name}” is a clip, and no model takes one.", f"“{clip.name}”是视频，不能作为输入。")
    if sound := next((edge.source for edge in node.live_edges if edge.source.kind == "audio"), None):
        raise Problem(f"“{sound.name}” is a sound, and no model takes one.", f"“{sound.name}”是音频，不能作为输入。")
    return [
        Reference(role=edge.role, asset_id=take.asset_id, sha256=take.asset.sha256)
        if (take := edge.source.take)
        else Reference(role=edge.role, asset_id="", sha256="")
        for edge in prompts.pictures(node)
    ]


def _poster(node: Node, layout: Layout, references: list[Reference]) -> Request:
    if node.kind != "image" or node.prompt or len(references) > 1:
        raise Problem(
            f"“{node.name}” has a layout, so it is a still poster with one photo at most, and no prompt or text input.",
            f"“{node.name}”是排版海报：最多连入一张图片，不接受提示词或文本输入。",
        )
    render.check(layout, node.ratio)
    size = size_of(layout, node.ratio)
    return Request(provider=POSTER, model=POSTER, layout=layout, ratio=node.ratio, size=size, references=references)


def _named(node: Node, models: list[Model]) -> list[Model]:
    if not models:
        zh = "视频" if node.kind == "video" else "图像"
        raise Problem(
            f"No {node.kind} model is connected, so “{node.name}” cannot be generated. Connect one in Settings.",
            f"还没有连接{zh}模型，无法生成“{node.name}”。请先到设置里连接。",
        )
    if named := [model for model in models if node.recipe.model in (None, model.name)]:
        return named
    wanted, names = node.recipe.model, ", ".join(model.name for model in models)
    raise Problem(
        f"{wanted} is not a connected {node.kind} model. Choose from: {names}.",
        f"“{node.name}”不能用 {wanted}。可选：{names}。",
    )


def _misfit(node: Node, model: Model, references: list[Reference]) -> Problem | None:
    can, recipe = model.can, node.recipe
    frames = sorted(each.role for each in references if each.role in FRAMES)
    shortest, longest = can.seconds or (0, 0)
    if recipe.duration and not shortest <= recipe.duration <= longest:
        en, zh = (
            f"makes {shortest} to {longest} s, not {recipe.duration} s",
            f"只能生成 {shortest}–{longest} 秒，做不了 {recipe.duration} 秒",
        )
        if not can.seconds:
            en, zh = "makes stills, which have no duration", "生成的是图片，没有时长"
    elif node.ratio not in can.sizes:
        en, zh = (
            f"makes {', '.join(can.sizes)}, not {node.ratio}",
            f"只支持 {'、'.join(can.sizes)}，不支持 {node.ratio}",
        )
    elif (recipe.quality or "medium") not in can.qualities:
        en, zh = f"has the qualities {', '.join(can.qualities)}", "不支持所选的画质"
    elif frames and not can.takes_frames:
        en, zh = "takes no first or last frame", "不接受首帧或尾帧"
    elif frames and (len(frames) < len(references) or frames != list(FRAMES[: len(frames)])):
        en, zh = (
            "takes one first frame with an optional last frame, or references, but not both",
            "只能用一张首帧（可加一张尾帧）或参考图，不能混用",
        )
    elif not frames and len(references) > can.max_references:
        en, zh = (
            f"takes {can.max_references} reference(s), not {len(references)}",
            f"最多接受 {can.max_references} 张参考图，现有 {len(references)} 张",
        )
    elif len(node.prompt) > can.max_prompt_characters:
        en, zh = (
            f"takes a prompt of {can.max_prompt_characters:,} characters at most",
            f"的提示词不能超过 {can.max_prompt_characters:,} 字",
        )
    else:
        return None
    return Problem(f"“{node.name}”: {model.name} {en}.", f"“{node.name}”：{model.name} {zh}。")


def _request(node: Node, model: Model, references: list[Reference]) -> Request:
    can, quality = model.can, node.recipe.quality or "medium"
    width, height = (round(edge * can.qualities[quality]) for edge in can.sizes[node.ratio])
    usual = min(max(USUAL_SECONDS, can.seconds[0]), can.seconds[1]) if can.seconds else None
    request = Request(
        kind=can.kind,
        provider=model.provider,
        model=model.name,
        address=model.address,
        prompt=prompts.as_sent(node),
        ratio=node.ratio,
        size=(width, height),
        quality=quality,
        duration=node.recipe.duration or usual,
        references=references,
        tariff=model.tariff,
    )
    request.price = model.tariff.quote(providers()[model.provider].expected_usage(request))
    return request
