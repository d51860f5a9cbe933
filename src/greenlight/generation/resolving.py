"""From a node's recipe to the requests that could make it."""

from pydantic import BaseModel

from greenlight.canvas.nodes import Node
from greenlight.core.database import Db
from greenlight.core.errors import Problem
from greenlight.core.money import Money
from greenlight.generation import connections, fitting, prompts
from greenlight.generation.connections import Connected
from greenlight.generation.providers.interface import providers
from greenlight.generation.requests import Reference, Request
from greenlight.media.posters import render
from greenlight.media.posters.layout import Layout, size_of

POSTER = "poster"
USUAL_SECONDS = 5
MARKED_DIFFERENCE = 0.2
KINDS_IN_CHINESE = {"image": "图像", "video": "视频", "audio": "语音"}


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
        raise Problem(f"“{node.name}” is no picture, clip or sound.", f"“{node.name}”不是图片、视频或音频。")
    references = _references(node)
    if node.recipe.layout:
        return [_poster(node, node.recipe.layout, references)]
    found = {each.model.name: each for each in connections.connected(db, node.kind)}
    if not found and node.kind == "image" and not node.is_configured:
        return []  # It can still become a poster.
    wanted = _named(node, list(found))
    misfits = {name: fitting.misfit(node, each.model, references) for name, each in found.items()}
    if all(misfits[name] for name in wanted) and (misfit := misfits[wanted[0]]):
        raise misfit
    requests = [_request(node, each, references) for name, each in found.items() if not misfits[name]]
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


def _named(node: Node, names: list[str]) -> list[str]:
    if not names:
        raise Problem(
            f"No {node.kind} model is connected, so “{node.name}” cannot be generated. Connect one in Settings.",
            f"还没有连接{KINDS_IN_CHINESE[node.kind]}模型，无法生成“{node.name}”。请先到设置里连接。",
        )
    if (wanted := node.recipe.model) not in (None, *names):
        raise Problem(
            f"{wanted} is not a connected {node.kind} model. Choose from: {', '.join(names)}.",
            f"“{node.name}”不能用 {wanted}。可选：{'、'.join(names)}。",
        )
    return [wanted] if wanted else names


def _request(node: Node, through: Connected, references: list[Reference]) -> Request:
    model, recipe, quality = through.model, node.recipe, fitting.quality(node, through.model)
    assert model.tariff and model.kind != "chat"
    request = Request(
        kind=model.kind,
        provider=model.provider,
        model=model.name,
        connection=through.connection.id,
        address=through.connection.base_url,
        options=model.options,
        prompt=node.prompt if model.kind == "audio" else prompts.as_sent(node),
        references=references,
    )
    if model.kind == "audio":
        request.voice = recipe.voice or model.voices[0]
    else:
        width, height = (round(edge * model.qualities[quality]) for edge in model.sizes[node.ratio])
        request.ratio, request.size, request.quality = node.ratio, (width, height), quality
    if model.seconds:
        request.duration = recipe.duration or min(model.seconds.choices, key=lambda each: abs(each - USUAL_SECONDS))
    request.tariff = model.tariff.at(quality)
    request.price = request.tariff.quote(providers()[model.provider].expected_usage(request))
    return request
