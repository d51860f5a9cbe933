"""The plan. The model writes its steps; their states are read from the cards and jobs that served them."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field
from sqlalchemy import ForeignKey, UniqueConstraint, select
from sqlalchemy.orm import Mapped, mapped_column

from greenlight.core.errors import Problem
from greenlight.core.tables import Typed
from greenlight.core.transaction import Db
from greenlight.core.wording import Key, Line
from greenlight.creation import cards, results
from greenlight.creation.cards import CARRIED_OUT, Card, CardState, Edits, Order, Proposal
from greenlight.creation.conversations import InConversation, Task
from greenlight.generation.orders import NEEDS_A_PERSON

StepState = Literal[
    "not_started", "in_progress", "waiting_for_you", "waiting_for_job", "partly_done", "done", "failed", "skipped"
]
SETTLED: tuple[StepState, ...] = ("done", "failed", "skipped")
LIVE: tuple[CardState, ...] = ("open", "answered", *CARRIED_OUT)


class Step(BaseModel, extra="forbid"):
    key: Key
    title: Line = Field(min_length=1)
    skip: bool = False


class Progress(BaseModel):
    key: str
    title: str
    state: StepState
    # The card or reply that the state was read from.
    message_id: str | None = None
    # Its only result is the text of that reply.
    by_reply: bool = False
    # For a step that generates: how many of its pictures exist.
    made: int = 0
    ordered: int = 0


class Revision(InConversation):
    __tablename__ = "plan_revisions"
    __table_args__ = (UniqueConstraint("task_id", "number"),)

    task_id: Mapped[str] = mapped_column(ForeignKey("tasks.id"))
    number: Mapped[int]
    steps: Mapped[list[Step]] = mapped_column(Typed(list[Step]))
    # Step key to the reply whose text was that step's result.
    deliveries: Mapped[dict[str, str]] = mapped_column(Typed(dict[str, str]))
    reason: Mapped[str]


def current(db: Db, task: Task) -> Revision | None:
    return db.row(
        lambda id: select(Revision).where(Revision.task_id == id).order_by(Revision.number.desc()).limit(1), task.id
    )


def revisions(db: Db, task: Task) -> list[Revision]:
    return db.all(select(Revision).where(Revision.task_id == task.id).order_by(Revision.number))


def revise(db: Db, task: Task, steps: Sequence[Step], reason: str) -> None:
    kept = {step.key: step for step in steps}
    if len(kept) < len(steps):
        raise Problem("Each step needs a key of its own.")
    bought = {card.step for card in cards.of_task(db, task) if card.quote and card.quote.jobs}
    for step in progress(db, task):
        has_run, stays = step.state in ("done", "failed", "waiting_for_job"), kept.get(step.key)
        # The rest of a step that is partly made may be skipped.
        if (has_run and (not stays or stays.skip)) or (step.key in bought and not stays):
            raise Problem(f"Step {step.key} has run, so it stays in the plan.")
    last = current(db, task)
    if last and last.steps == steps:
        return
    if last and not reason.strip():
        raise Problem("Give the reason for changing the plan.")
    number, deliveries = (last.number + 1, last.deliveries) if last else (1, {})
    revision = Revision(task_id=task.id, number=number, steps=steps, deliveries=deliveries, reason=reason)
    revision.canvas_id, revision.conversation_id = task.canvas_id, task.conversation_id
    db.insert(revision)


def deliver(db: Db, task: Task, key: str, message_id: str) -> None:
    plan = current(db, task)
    keys = [step.key for step in plan.steps] if plan else []
    if not plan or key not in keys:
        raise Problem(f"The plan has no step {key}.")
    served = cards.of_task(db, task)
    has_results = any(job.state == "succeeded" for card in served if card.quote for job in card.quote.jobs)
    # Generating that names no step may be this one's.
    unnamed = (card for card in served if _generates(card) and _generating_step(card) not in keys)
    if not has_results and any(card.state in LIVE for card in unnamed):
        raise Problem(f"Nothing that you set out to generate has been made, so text cannot complete {key}.")
    plan.deliveries = plan.deliveries | {key: message_id}


def progress(db: Db, task: Task, *, thinking: bool = False) -> list[Progress]:
    if not (plan := current(db, task)):
        return []
    served = cards.of_task(db, task)
    begun = {job.node_id for card in served if card.quote for job in card.quote.jobs}
    # Saying that a picture is made does not make it.
    generating = {_generating_step(card) for card in served if _generates(card)}
    texts = {key: reply_id for key, reply_id in plan.deliveries.items() if key not in generating}
    steps = [
        _progress(step, [card for card in served if card.step == step.key], texts.get(step.key), begun)
        for step in plan.steps
    ]
    # Those that are partly made come first: their rest is the agent's to order.
    ahead = sorted((step for step in steps if step.state == "not_started"), key=lambda step: not step.made)
    for step in ahead:
        if thinking and step is ahead[0]:
            step.state = "in_progress"
        elif step.made:
            step.state = "partly_done" if task.is_open else "skipped"
    return steps


def _generates(card: Card) -> bool:
    if isinstance(card.content, Proposal):
        return any(effect.is_made for effect in card.content.effects)
    return bool(card.content.work.generate if isinstance(card.content, Edits) else card.quote)


def _generating_step(card: Card) -> str | None:
    return card.content.generate_step if isinstance(card.content, Proposal) else card.step


def _progress(step: Step, served: list[Card], delivery: str | None, begun: set[str]) -> Progress:
    live = [card for card in served if card.state in LIVE]
    # A later order for a node replaces an earlier one, so a successful redo mends the step.
    orders = (sorted(card.quote.jobs, key=lambda job: job.state == "succeeded") for card in live if card.quote)
    jobs = {job.node_id: job for order in orders for job in order}
    made = sum(job.state == "succeeded" for job in jobs.values())
    # Nodes that were waiting for these results count until some step has ordered them.
    later = {each for card in live if isinstance(card.content, Order) for each in card.content.later}
    ordered = {*jobs, *(later - begun)}
    state: StepState
    if any(card.state == "open" for card in live):
        state = "waiting_for_you"
    elif any(map(results.is_running, live)):
        state = "waiting_for_job"
    elif any(job.state in NEEDS_A_PERSON for job in jobs.values()):
        state = "waiting_for_you"
    elif made < len(jobs) and any(job.state != "cancelled" for job in jobs.values()):
        state = "failed"
    elif delivery or (live and len(ordered) == len(jobs) and (made or not any(card.quote for card in served))):
        state = "done"
    else:
        state = "skipped" if step.skip else "not_started"
    found = Progress(key=step.key, title=step.title, state=state, made=made, ordered=len(ordered))
    found.message_id, found.by_reply = live[-1].id if live else delivery, bool(delivery and not live)
    return found
