"""Cards, printed."""

import difflib

from rich.console import Group, RenderableType
from rich.markdown import Markdown
from rich.panel import Panel
from rich.text import Text

from greenlight.api.views.cards import BatchView, CardView, ProposalView, QuestionsView, QuoteView
from greenlight.api.views.orders import ItemView
from greenlight.canvas.operations import Fields
from greenlight.cli import console
from greenlight.cli.console import plain, say
from greenlight.core.money import Money
from greenlight.creation.questions import Question
from greenlight.creation.work import Effect

ACTIONS = {
    "create": ("New", "新建"),
    "change": ("Change", "修改"),
    "delete": ("Delete", "删除"),
    "keep": ("Use", "沿用"),
}


def show(card: CardView) -> None:
    parts: list[RenderableType]
    match card:
        case QuestionsView():
            title, parts = say("Questions", "问题"), [_text(question_text(each)) for each in card.questions]
        case ProposalView():
            title = f"{say('Proposal', '方案')} v{card.version}"
            parts = [
                Text(plain(card.title), "bold"),
                Markdown(plain(card.content), hyperlinks=False),
                Text(),
                *_terms(card),
                *_effects(card),
            ]
        case BatchView():
            title = say("Changes", "改动")
            parts = [
                _text(card.summary),
                *_points(say("You agreed to keep", "已约定保持不变"), card.keeps),
                *_effects(card),
            ]
        case QuoteView():
            title = say("Cost", "费用")
            parts = [*map(_item, card.items), Text(f"{say('Total', '合计')} {amounts(card.total)}", "bold")]
    console.out.print(Panel(Group(*parts), title=_text(title), title_align="left"))


def question_text(question: Question) -> str:
    options = [
        f"  {chr(ord('a') + at)}) {each.label} {each.detail}".rstrip() for at, each in enumerate(question.options)
    ]
    return "\n".join(filter(None, [question.again, question.text, *options]))


def amounts(total: list[Money]) -> str:
    return " + ".join(each.text for each in total)


def _terms(card: ProposalView) -> list[RenderableType]:
    fields = [f"{each.label}: {f'{each.was} → ' if each.was else ''}{each.value}" for each in card.brief if each.value]
    return [
        *_points(say("Brief", "需求"), fields),
        *_points(say("Cannot be made", "做不到"), card.gaps),
        *_points(say("Stays as it is", "保持不变"), card.keeps),
        *_points(say("The agent will choose", "由智能体决定"), card.my_choices),
    ]


def _points(name: str, items: list[str]) -> list[RenderableType]:
    return [Text.assemble((f"{name}  ", "bold"), plain(" · ".join(items)))] if items else []


def _effects(card: ProposalView | BatchView) -> list[RenderableType]:
    parts: list[RenderableType] = [_effect(each) for each in card.effects]
    parts += [Text(plain(f"! {say(each.en, each.zh)}"), "yellow") for each in card.checks]
    if card.forecast:
        about = amounts(card.forecast)
        parts.append(Text(say(f"About {about}, quoted before it is spent.", f"预计 {about}，生成前会另行确认费用。")))
    return parts


def _effect(effect: Effect) -> Text:
    head = f"{say(*ACTIONS[effect.action])} {effect.title}" + (say(", generate", "，生成") if effect.generate else "")
    before, after = (_describe(each, effect.action == "change") for each in (effect.before, effect.after))
    lines = [effect.purpose, *(_compared(before, after) if before else after)]
    if effect.inputs:
        lines.append(say("From: ", "输入：") + ", ".join(each.title for each in effect.inputs))
    if effect.unsourced:
        lines.append(say("Not from your words: ", "并非出自你的原话：") + " · ".join(effect.unsourced))
    if effect.leeway:
        lines.append(say("The agent may still edit: ", "智能体之后可修改：") + ", ".join(effect.leeway))
    return Text.assemble((plain(head), "bold"), *(plain(f"\n  {line}") for line in lines if line))


def _describe(fields: Fields, with_title: bool) -> list[str]:
    """In full, since it is what the user approves."""
    parts = [fields.title if with_title else "", fields.text, fields.shot.dialogue if fields.shot else ""]
    if recipe := fields.recipe:
        specs = dict(recipe.specs)
        if recipe.layout and recipe.layout.pixels:
            specs["ratio"] = recipe.layout.pixels.replace("x", "×")
        parts += [*recipe.wording, " · ".join(str(spec) for spec in specs.values() if spec)]
    parts.append(f"{fields.frame.x:.0f},{fields.frame.y:.0f}" if fields.frame else "")
    return [line for part in parts if part for line in part.splitlines()]


def _compared(before: list[str], after: list[str]) -> list[str]:
    """The lines that go and come, each change with a line on either side."""
    changes = list(difflib.unified_diff(before, after, n=1))[3:]
    return ["  …" if line.startswith("@@") else f"{line[0]} {line[1:]}" for line in changes]


def _item(item: ItemView) -> Text:
    request = item.request
    price = (say("about ", "约 ") if request.is_estimate else "") + (request.price.text if request.price else "")
    references = say(f"{len(request.references)} reference(s)", f"{len(request.references)} 张参考图")
    looks = request.voice or f"{request.size[0]}×{request.size[1]} · {request.quality} · {references}"
    spec = f"{request.model} · {looks}"
    spec += f" · {request.duration} s" if request.duration else ""
    return Text.assemble((plain(f"{item.title}  {price}"), "bold"), plain(f"\n  {spec}\n  {request.prompt}"))


def _text(text: str) -> Text:
    return Text(plain(text))
