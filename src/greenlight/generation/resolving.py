"""From a node's recipe to the requests that could make it."""

import sys
from collections.abc import Iterator

from pydantic import BaseModel

from greenlight.accounts import users
from greenlight.canvas.nodes import Node
from greenlight.canvas.recipes import Recipe
from greenlight.core.errors import Problem
from greenlight.core.money import Money
from greenlight.core.transaction import Db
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
        if not request.timeline.parts:
            yield "a clip or a picture", "视频或图片"
        return
    for source in node.ingredients:
        if not source.take and not source.text.strip():
            yield f"“{source.name}”", f"“{source.name}”"
    for name in sorted(node.recipe.filled(node.facts).marks):
        yield f"a fact for {{{name}}}", f" {{{name}}} 对应的事实"


def candidates(db: Db, node: Node) -> list[Request]:
    """The preferred one first. It checks what is feasible and not what is complete, so it serves forecasts too."""
    if node.deleted:
        raise Problem(f"“{node.name}” has been deleted.", f"“{node.name}”已被删除。")
    if not node.is_media:
        raise Problem(f"“{node.name}” is no picture, clip or sound.", f"“{node.name}”不是图片、视频或音频。")
    if node.recipe.layout:
        return [rendering.poster(node)]
    if node.recipe.cut:
        return [rendering.cut(node)]
    connected = {each.model.name: each for each in connections.connected(db, node.kind)}
    if not connected and node.kind == "image" and not node.is_configured:
        return []  # It can still become a poster.
    _check_inputs(node)
    return _preferred_first(_fitting_requests(db, node, connected), node.recipe)


def _fitting_requests(db: Db, node: Node, connected: dict[str, Connected]) -> list[Request]:
    """Raises the reason if the model that the recipe names cannot make it, or no model can."""
    wanted = _named(db, node, list(connected))
    pictures = {name: prompts.pictures(node, each.model.max_references) for name, each in connected.items()}
    misfits = {name: fitting.misfit(node, each.model, pictures[name]) for name, each in connected.items()}
    if all(misfits[name] for name in wanted) and (misfit := misfits[wanted[0]]):
        raise misfit
    return [_request(node, each, pictures[name]) for name, each in connected.items() if not misfits[name]]


def _preferred_first(requests: list[Request], recipe: Recipe) -> list[Request]:
    currencies = {each.price.currency for each in requests if each.price}
    if recipe.prefer and len(currencies) == 1:
        requests.sort(key=lambda each: each.price.micros if each.price else 0, reverse=recipe.prefer == "best")
    return sorted(requests, key=lambda each: each.model != recipe.model)


def alternatives(found: list[Request]) -> list[Alternative]:
    """To the first of these candidates."""
    first, *others = found
    return [
        Alternative(
            model=each.model,
            price=each.price,
            marked=_is_far(each.price, first.price) or each.duration != first.duration,
        )
        for each in others
        if first.price and each.price
    ]


def _is_far(price: Money, usual: Money) -> bool:
    return price.currency != usual.currency or abs(price.micros - usual.micros) > usual.micros * MARKED_DIFFERENCE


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
        facts=node.shown_facts,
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
