"""From a node's recipe to the requests that could make it."""

import sys
from collections.abc import Iterator

from pydantic import BaseModel

from greenlight.accounts import users
from greenlight.canvas.nodes import Node
from greenlight.core.database import Db
from greenlight.core.errors import Problem
from greenlight.core.money import Money
from greenlight.generation import connections, fitting, prompts, rendering
from greenlight.generation.connections import Connected
from greenlight.generation.fitting import NotReady
from greenlight.generation.providers.interface import providers
from greenlight.generation.requests import Request

USUAL_SECONDS = 5
MARKED_DIFFERENCE = 0.2
KINDS_IN_CHINESE = {"image": "图像", "video": "视频", "audio": "语音"}


class Alternative(BaseModel):
    model: str
    price: Money
    # So far from the first choice that the user should see it without looking for it.
    marked: bool


def resolve(db: Db, node: Node) -> Request:
    found = candidates(db, node)
    if not node.is_configured:
        raise NotReady(f"“{node.name}” has no prompt or layout yet.", f"“{node.name}”还没有提示词或版式。")
    if missing := next(_missing(node, found[0]), None):
        raise NotReady(f"“{node.name}” needs {missing[0]} first.", f"“{node.name}”还缺{missing[1]}，暂时无法生成。")
    return found[0]


def _missing(node: Node, request: Request) -> Iterator[tuple[str, str]]:
    if request.timeline:
        yield from [] if request.timeline.parts else [("a clip or a picture", "视频或图片")]
        return
    sources = [each for edge in node.live_edges for each in edge.source.portraits or [edge.source]]
    yield from ((f"“{each.name}”",) * 2 for each in sources if not each.take and not each.text.strip())
    for name in sorted(node.recipe.filled(node.facts).marks):
        yield f"a fact for {{{name}}}", f" {{{name}}} 对应的事实"


def candidates(db: Db, node: Node) -> list[Request]:
    """The preferred one first. It checks what is feasible and not what is complete, so it serves forecasts too."""
    if node.deleted:
        raise Problem(f"“{node.name}” has been deleted.", f"“{node.name}”已被删除。")
    if not node.is_media:
        raise Problem(f"“{node.name}” is no picture, clip or sound.", f"“{node.name}”不是图片、视频或音频。")
    if node.recipe.layout or node.recipe.cut:
        return [rendering.poster(node) if node.recipe.layout else rendering.cut(node)]
    found = {each.model.name: each for each in connections.connected(db, node.kind)}
    if not found and node.kind == "image" and not node.is_configured:
        return []  # It can still become a poster.
    _check_inputs(node)
    wanted = _named(db, node, list(found))
    pictures = {name: prompts.pictures(node, each.model.max_references) for name, each in found.items()}
    misfits = {name: fitting.misfit(node, each.model, pictures[name]) for name, each in found.items()}
    if all(misfits[name] for name in wanted) and (misfit := misfits[wanted[0]]):
        raise misfit
    requests = [_request(node, each, pictures[name]) for name, each in found.items() if not misfits[name]]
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


def _check_inputs(node: Node) -> None:
    for edge in node.live_edges:
        source = edge.source
        if source.kind in ("audio", "font") or (source.kind == "video" and edge.role != "first_frame"):
            raise Problem(
                f"No model takes “{source.name}”: it is {source.kind}. A clip can only give its end as a first frame.",
                f"“{source.name}”不能作为模型的输入。视频只能把尾帧用作下一段的首帧。",
            )


def _named(db: Db, node: Node, names: list[str]) -> list[str]:
    if not names:
        admins = None if users.current(db).is_admin else users.whom_to_ask(db)
        raise Problem(
            f"No {node.kind} model is connected, so “{node.name}” cannot be generated. "
            + (f"Ask {admins.en}." if admins else "Connect one in Settings."),
            f"还没有连接{KINDS_IN_CHINESE[node.kind]}模型，无法生成“{node.name}”。"
            + (f"请联系{admins.zh}。" if admins else "请先到设置里连接。"),
        )
    if (wanted := node.recipe.model) not in (None, *names):
        raise Problem(
            f"{wanted} is not a connected {node.kind} model. Choose from: {', '.join(names)}.",
            f"“{node.name}”不能用 {wanted}。可选：{'、'.join(names)}。",
        )
    return [wanted] if wanted else names


def _request(node: Node, through: Connected, pictures: list[prompts.Picture]) -> Request:
    model, recipe, quality = through.model, node.recipe, fitting.quality(node, through.model)
    assert model.tariff and model.kind != "chat"
    request = Request(
        kind=model.kind,
        provider=model.provider,
        model=model.name,
        connection=through.connection.id,
        address=through.connection.base_url,
        options=model.options,
        prompt=prompts.as_sent(node, pictures),
        facts=[value for name, value in node.facts.items() if name in recipe.fact_names],
        references=[each.reference for each in pictures],
        unsent_pictures=len(prompts.pictures(node, sys.maxsize)) - len(pictures) or None,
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
