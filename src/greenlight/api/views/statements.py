"""Where a canvas's money went."""

from collections import defaultdict
from collections.abc import Callable
from datetime import datetime

from pydantic import Field
from sqlalchemy import select

from greenlight.api.downloads import number_cell, text_cell
from greenlight.api.views.nodes import View
from greenlight.canvas.nodes import Canvas
from greenlight.core.money import Money, totals
from greenlight.core.transaction import Db
from greenlight.core.wording import Language, Words
from greenlight.creation import tasks
from greenlight.creation.conversations import Task
from greenlight.generation.orders import Job
from greenlight.ledger.chat import ChatCall
from greenlight.ledger.entries import Entry

AMOUNTS = {
    "quoted": Words(en="Quoted", zh="报价"),
    "held": Words(en="Held", zh="冻结中"),
    "charged": Words(en="Charged", zh="实际扣费"),
    "released": Words(en="Released", zh="已释放"),
    "discarded": Words(en="Of which discarded takes", zh="其中弃用版本"),
    "chat": Words(en="Chat", zh="对话"),
}
HEADINGS = [
    Words(en="Time (UTC)", zh="时间（UTC）"),
    Words(en="Task", zh="任务"),
    Words(en="Node", zh="节点"),
    Words(en="Model", zh="模型"),
    Words(en="Currency", zh="币种"),
    *AMOUNTS.values(),
    Words(en="Note", zh="备注"),
]
OVER_ESTIMATE = Words(en="Above its estimate", zh="高于预估")
UNREPORTED = Words(en="Tokens not reported; estimated", zh="服务商未报告用量，此为估算")
UNPRICED = Words(en="No price entered for this model", zh="未填写该模型的价格")


class Line(View):
    """One job, or one call to the chat model."""

    at: datetime
    task_id: str | None
    task: str
    node_id: str | None = None
    node: str = ""
    model: str
    quoted: Money | None = None
    held: Money | None = None
    charged: Money | None = None
    released: Money | None = None
    discarded: Money | None = Field(None, description="Charged for a take that is not the chosen one.")
    chat: Money | None = None
    note: Words | None = None


class Subtotal(View):
    id: str | None = Field(description="Null for what was ordered by hand.")
    title: str
    quoted: list[Money]
    held: list[Money]
    charged: list[Money]
    released: list[Money]
    discarded: list[Money]
    chat: list[Money]


class StatementView(View):
    canvas: Subtotal
    tasks: list[Subtotal]
    nodes: list[Subtotal]
    lines: list[Line]


def statement_view(db: Db, canvas_id: str) -> StatementView:
    canvas, lines = db.require(Canvas, canvas_id), _lines(db, canvas_id)
    return StatementView(
        canvas=_subtotal(canvas.id, canvas.name, lines),
        tasks=_grouped(lines, lambda line: (line.task_id, line.task)),
        nodes=_grouped([line for line in lines if line.node_id], lambda line: (line.node_id, line.node)),
        lines=lines,
    )


def statement_rows(statement: StatementView, language: Language) -> list[list[str]]:
    rows = [[heading.say(language) for heading in HEADINGS]]
    for line in statement.lines:
        amounts: list[Money | None] = [getattr(line, name) for name in AMOUNTS]
        currency = next((amount.currency for amount in amounts if amount), "")
        numbers = [number_cell(amount) if amount else "" for amount in amounts]
        names = map(text_cell, (line.task, line.node, line.model))
        rows.append(
            [f"{line.at:%Y-%m-%d %H:%M:%S}", *names, currency, *numbers, line.note.say(language) if line.note else ""]
        )
    return rows


def _lines(db: Db, canvas_id: str) -> list[Line]:
    amounts: defaultdict[str, dict[str, Money]] = defaultdict(dict)
    for entry in db.all(select(Entry).where(Entry.canvas_id == canvas_id)):
        amounts[entry.call_id][entry.kind] = entry.amount
    titles = {task.id: tasks.title(db, task) for task in db.all(select(Task).where(Task.canvas_id == canvas_id))}
    lines = [
        _job_line(job, amounts[job.id], titles)
        for job in db.all(select(Job).where(Job.canvas_id == canvas_id))
        if job.id in amounts
    ]
    for call in db.all(select(ChatCall).where(ChatCall.canvas_id == canvas_id)):
        cost = amounts[call.id].get("chat")
        note = UNPRICED if not cost else None if call.reported else UNREPORTED
        lines.append(
            Line(
                at=call.created_at,
                task_id=call.task_id,
                task=titles[call.task_id],
                model=call.model,
                chat=cost,
                note=note,
            )
        )
    return sorted(lines, key=lambda line: line.at)


def _job_line(job: Job, amounts: dict[str, Money], titles: dict[str, str]) -> Line:
    node, task_id = job.item.node, job.item.quote.task_id
    quoted, charged = amounts["hold"], amounts.get("settle") or amounts.get("late")
    return Line(
        at=job.created_at,
        task_id=task_id,
        task=titles.get(task_id or "", ""),
        node_id=node.id,
        node=node.name,
        model=job.item.request.model,
        quoted=quoted,
        held=quoted if len(amounts) == 1 else None,
        charged=charged,
        released=None if charged else amounts.get("release"),
        discarded=charged if job.take and (node.deleted or job.take is not node.take) else None,
        note=OVER_ESTIMATE if charged and charged.micros > quoted.micros else job.problem,
    )


def _grouped(lines: list[Line], by: Callable[[Line], tuple[str | None, str]]) -> list[Subtotal]:
    groups = defaultdict(list)
    for line in lines:
        groups[by(line)].append(line)
    return [_subtotal(group_id, title, members) for (group_id, title), members in groups.items()]


def _subtotal(group_id: str | None, title: str, lines: list[Line]) -> Subtotal:
    return Subtotal(
        id=group_id, title=title, **{name: totals(getattr(line, name) for line in lines) for name in AMOUNTS}
    )
