"""The lease under which one executor advances a conversation, and the budgets that only a person refills."""

from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import BaseModel
from sqlalchemy import UniqueConstraint, select
from sqlalchemy.orm import Mapped, mapped_column

from greenlight.core.database import ALONE, database
from greenlight.core.tables import Moment, Typed, now
from greenlight.core.transaction import Db
from greenlight.core.wording import Words
from greenlight.creation import cards, conversations, results
from greenlight.creation.conversations import InConversation, Task
from greenlight.creation.messages import Replied, Report, Said

MOST_STEPS = 12
MOST_CORRECTIONS = 2

Status = Literal["idle", "thinking", "halted", "paused", "waiting_for_you", "waiting_for_jobs", "results_ready"]


class Halt(BaseModel, frozen=True):
    """Why the agent stopped short. A person's Retry or Continue takes it up again."""

    reason: Literal["failed", "corrections", "steps", "stopped", "interrupted"]
    message: Words


INTERRUPTED = Halt(reason="interrupted", message=Words(en="The agent was interrupted.", zh="智能体的工作被中断了。"))
EMPTY = Halt(reason="failed", message=Words(en="The chat model gave an empty reply.", zh="对话模型返回了空回复。"))
STOPPED = Halt(reason="stopped", message=Words(en="Stopped.", zh="已停止。"))
OUT_OF_STEPS = Halt(
    reason="steps",
    message=Words(
        en=f"The agent has paused after {MOST_STEPS} steps.", zh=f"智能体已连续执行 {MOST_STEPS} 步，先暂停一下。"
    ),
)
OUT_OF_CORRECTIONS = Halt(
    reason="corrections",
    message=Words(
        en="The model made an invalid request three times. None of those was carried out.",
        zh="模型三次都没能给出有效的请求，这些请求都没有执行。",
    ),
)


class Turn(InConversation):
    __tablename__ = "turns"
    __table_args__ = (UniqueConstraint("conversation_id"),)

    # Goes up whenever the lease changes hands, so that a former holder's writes are refused.
    fence: Mapped[int] = mapped_column(default=0)
    leased_until: Mapped[datetime | None] = mapped_column(Moment, index=True)
    # The process that took the lease last.
    holder: Mapped[str] = mapped_column(server_default=ALONE)
    halt: Mapped[Halt | None] = mapped_column(Typed(Halt))
    steps: Mapped[int] = mapped_column(default=0)
    corrections: Mapped[int] = mapped_column(default=0)

    @property
    def is_leased(self) -> bool:
        return self.leased_until is not None and self.leased_until > now()

    @property
    def lease(self) -> "Lease":
        return Lease(self.owner_id, self.canvas_id, self.conversation_id, self.fence)

    def release(self, halt: Halt | None) -> None:
        self.fence, self.leased_until, self.halt = self.fence + 1, None, halt

    def exhausted(self) -> Halt | None:
        if self.corrections > MOST_CORRECTIONS:
            return OUT_OF_CORRECTIONS
        return OUT_OF_STEPS if self.steps >= MOST_STEPS else None


class Lease(NamedTuple):
    owner_id: str
    canvas_id: str
    conversation_id: str
    fence: int


def find(db: Db, conversation_id: str) -> Turn | None:
    return db.row(lambda id: select(Turn).where(Turn.conversation_id == id), conversation_id)


def take(db: Db, task: Task, *, by_person: bool) -> Turn | None:
    """None if it may not go on, or if another executor is at it and so will see what is new."""
    turn = find(db, task.conversation_id)
    turn = turn or db.insert(Turn(canvas_id=task.canvas_id, conversation_id=task.conversation_id))
    if by_person:
        turn.steps, turn.corrections, turn.halt = 0, 0, None
    if turn.is_leased or turn.halt or (task.status == "paused" and not by_person):
        return None
    turn.fence, turn.holder = turn.fence + 1, database.process
    return turn


def held(db: Db, lease: Lease) -> Turn | None:
    turn = find(db, lease.conversation_id)
    return turn if turn and turn.fence == lease.fence else None


def catch_up(db: Db, conversation_id: str) -> bool:
    """Whether the model has anything to answer. Ended jobs alone do not call it while the task still waits."""
    due, waits = _has_news(db, conversation_id), results.waits(db, conversation_id)
    if waits and (due or not (any(waits.values()) or cards.open_card(db, conversation_id))):
        results.report_ended(db, results.awaited(db, conversation_id))
        return True
    return due


def _has_news(db: Db, conversation_id: str) -> bool:
    stored = conversations.last(db, conversation_id, "replied")
    last = stored.body if stored and isinstance(stored.body, Replied) else Replied(text="")
    unseen = (message.body for message in conversations.history(db, conversation_id, after=last.saw))
    return last.goes_on or any(isinstance(body, Said) or (isinstance(body, Report) and body.wakes) for body in unseen)


def leased(db: Db) -> list[Turn]:
    return db.all(select(Turn).where(Turn.leased_until.is_not(None)))


class Standing(BaseModel):
    status: Status
    halt: Halt | None = None
    open_card_id: str | None = None
    # Names the jobs being waited for, so that a client that watched them end can continue exactly once.
    wait_id: str | None = None


def standing(db: Db, task: Task) -> Standing:
    conversation_id = task.conversation_id
    turn, card = find(db, conversation_id), cards.open_card(db, conversation_id)
    waits = results.waits(db, conversation_id)
    # A lease that ran out had a holder that died.
    halt = (INTERRUPTED if turn.leased_until else turn.halt) if turn and not turn.is_leased else None
    status: Status
    if turn and turn.is_leased:
        status = "thinking"
    elif halt:
        status = "halted"
    elif task.status == "paused":
        status = "paused"
    elif card:
        status = "waiting_for_you"
    elif waits:
        status = "waiting_for_jobs" if any(waits.values()) else "results_ready"
    else:
        status = "idle"
    return Standing(
        status=status, halt=halt, open_card_id=card.id if card else None, wait_id=next(reversed(waits), None)
    )
