"""A task's life: started, paused, ended."""

from typing import Literal

from sqlalchemy import select

from greenlight.core.errors import Problem
from greenlight.core.transaction import Db
from greenlight.creation import brief, cards, conversations, results, scope
from greenlight.creation.cards import CARRIED_OUT
from greenlight.creation.conversations import Conversation, Task, as_title
from greenlight.generation import controls


def of_conversation(db: Db, conversation_id: str) -> list[Task]:
    return db.all(select(Task).where(Task.conversation_id == conversation_id).order_by(Task.number))


def title(db: Db, task: Task) -> str:
    goal = None if task.title else brief.current(db, task).get("goal")
    return task.title or (as_title(goal.value) if goal else db.require(Conversation, task.conversation_id).title)


def start(db: Db, last: Task, title: str, *, linked: bool) -> Task:
    """A linked task begins with what the user gave for the last one, except for what was to be delivered."""
    carried = [field for field in brief.current(db, last).values() if field.key not in brief.DELIVERABLE]
    if last.is_open and not (brief.latest(db, last) or cards.of_task(db, last)):
        last.title = title
        return last
    if last.is_open:
        states = {card.state for card in cards.of_task(db, last)}
        end(db, last, "abandoned" if "open" in states and not linked and states.isdisjoint(CARRIED_OUT) else "done")
    task = conversations.add_task(db, last.canvas_id, last.conversation_id, last.number + 1)
    task.title, task.parent_id = title, last.id if linked else None
    for field in carried if linked else []:
        brief.write(db, task, field.key, field.label, field.value, field.certainty, field.source, fact=field.fact)
    return task


def end(db: Db, task: Task, status: Literal["done", "abandoned"]) -> None:
    """Its open card closes and what is left of its scope is revoked. Approved jobs go on."""
    if task.status == "paused":
        raise Problem("The user has paused this task, and only they can take it up again.")
    task.status = status
    scope.revoke(db, task)
    cards.supersede(db, task.conversation_id)


def pause(db: Db, task: Task, *, paused: bool) -> None:
    """Jobs that have been sent may still finish."""
    if paused or task.status == "paused":
        task.status = "paused" if paused else "active"
        awaited = results.awaited(db, task.conversation_id)
        controls.pause(db, [card.quote for card in awaited if card.quote], paused=paused)
