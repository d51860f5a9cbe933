"""Resolves a node's recipe to exactly what would be sent."""

from pydantic import BaseModel

from greenlight.canvas.nodes import Edge, Node
from greenlight.canvas.recipes import Quality, Role
from greenlight.core.database import Db
from greenlight.core.errors import Problem
from greenlight.core.money import Money
from greenlight.generation import catalogue
from greenlight.generation.pricing import Tariff
from greenlight.media.posters import render
from greenlight.media.posters.layout import SIZES, Layout, Ratio

POSTER = "poster"


class NotReady(Problem):
    """Nothing is wrong with the recipe, but it is not written yet or waits for another node's result."""

    code = "not_ready"


class Reference(BaseModel):
    role: Role
    asset_id: str
    sha256: str


class Request(BaseModel):
    provider: str
    model: str
    address: str | None = None
    prompt: str | None = None
    layout: Layout | None = None
    ratio: Ratio
    size: tuple[int, int]
    quality: Quality | None = None
    references: list[Reference]
    # Null for a built-in renderer and nothing else.
    price: Money | None = None
    # For a model that is billed by usage.
    tariff: Tariff | None = None

    @property
    def is_estimate(self) -> bool:
        return self.tariff is not None


def resolve(db: Db, node: Node) -> Request:
    if node.deleted:
        raise Problem(f"“{node.name}” has been deleted.", f"“{node.name}”已被删除。")
    if node.kind != "image":
        raise Problem(f"“{node.name}” is text, which is written and not generated.", f"“{node.name}”是文本，无需生成。")
    if not node.is_configured:
        raise NotReady(f"“{node.name}” has no prompt or layout yet.", f"“{node.name}”还没有提示词或版式。")
    pictures = [edge for edge in node.live_edges if edge.source.kind == "image"]
    if node.recipe.layout:
        return _poster(node, node.recipe.layout, pictures)
    return _picture(node, _model(db, node.recipe.model), pictures)


def _poster(node: Node, layout: Layout, pictures: list[Edge]) -> Request:
    if node.prompt or len(pictures) > 1:
        raise Problem(
            f"“{node.name}” is a typeset poster: it takes one photo at most, and no prompt or text input.",
            f"“{node.name}”是排版海报：最多连入一张图片，不接受提示词或文本输入。",
        )
    ratio = node.recipe.shape
    render.check(layout, ratio)
    references = _references(node, pictures)
    return Request(provider=POSTER, model=POSTER, layout=layout, ratio=ratio, size=SIZES[ratio], references=references)


def _picture(node: Node, model: catalogue.Model, pictures: list[Edge]) -> Request:
    limits, ratio, quality = model.limits, node.recipe.shape, node.recipe.quality or "medium"
    if len(pictures) > limits.max_references:
        raise Problem(
            f"“{node.name}” has {len(pictures)} reference pictures; {model.name} takes {limits.max_references}.",
            f"“{node.name}”连入了 {len(pictures)} 张参考图，而 {model.name} 最多接受 {limits.max_references} 张。",
        )
    if len(node.prompt) > limits.max_prompt_characters:
        raise Problem(
            f"The prompt of “{node.name}” is over the {limits.max_prompt_characters:,} characters of {model.name}.",
            f"“{node.name}”的提示词超过了 {model.name} 的 {limits.max_prompt_characters:,} 字上限。",
        )
    price = model.price
    return Request(
        provider=model.provider,
        model=model.name,
        address=model.address,
        prompt=node.prompt,
        ratio=ratio,
        size=limits.sizes[ratio],
        quality=quality,
        references=_references(node, pictures),
        price=price.estimate(node.prompt, len(pictures), quality) if isinstance(price, Tariff) else price,
        tariff=price if isinstance(price, Tariff) else None,
    )


def _model(db: Db, wanted: str | None) -> catalogue.Model:
    models = catalogue.connected(db)
    if not models:
        raise Problem(
            "No image model is connected, so a prompt cannot be drawn. Connect one in Settings.",
            "还没有连接图像模型，无法按提示词生成。请先到设置里连接。",
        )
    for model in models:
        if wanted in (None, model.name):
            return model
    names = ", ".join(model.name for model in models)
    raise Problem(f"{wanted} is not connected. Connected: {names}.", f"{wanted} 尚未连接。已连接：{names}。")


def _references(node: Node, pictures: list[Edge]) -> list[Reference]:
    references = []
    for edge in pictures:
        if not (take := edge.source.take):
            raise NotReady(
                f"“{node.name}” needs a picture in “{edge.source.name}” first.",
                f"“{node.name}”要等“{edge.source.name}”有了图片才能生成。",
            )
        references.append(Reference(role=edge.role, asset_id=take.asset_id, sha256=take.asset.sha256))
    return references
