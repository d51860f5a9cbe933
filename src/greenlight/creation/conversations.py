"""Conversations, the tasks in them, and their messages."""

import re
from collections.abc import Sequence, Set
from typing import Literal

from sqlalchemy import ForeignKey, Select, String, UniqueConstraint, func, select
from sqlalchemy.orm import Mapped, mapped_column

from greenlight.assets.intake import Asset
from greenlight.canvas import nodes
from greenlight.canvas.nodes import Canvas
from greenlight.core.errors import Conflict, NotFound, Problem
from greenlight.core.ids import new_id
from greenlight.core.tables import OnCanvas, Record, Typed
from greenlight.core.transaction import Db
from greenlight.core.wording import Language
from greenlight.creation.messages import Attachment, Body, Said

MAX_MESSAGE = 50_000
TITLE_LENGTH = 40
# Enough for a brief to be read without another call.
GIST_LENGTH = 2000

Origin = Literal["page", "terminal"]
TaskStatus = Literal["active", "paused", "done", "abandoned"]


class Conversation(OnCanvas):
    __tablename__ = "conversations"

    title: Mapped[str] = mapped_column(default="")
    origin: Mapped[Origin] = mapped_column(String)


class InConversation(Record, OnCanvas):
    __abstract__ = True

    conversation_id: Mapped[str] = mapped_column(ForeignKey("conversations.id"), index=True, sort_order=-1)

    def subjects(self, changed: Set[str]) -> list[str]:
        return [self.id, self.conversation_id]


class Task(InConversation):
    """One creative job. The brief, plan, proposals and scope belong to it."""

    __tablename__ = "tasks"
    __table_args__ = (UniqueConstraint("conversation_id", "number"),)

    number: Mapped[int]
    title: Mapped[str] = mapped_column(default="")
    status: Mapped[TaskStatus] = mapped_column(String, default="active")
    # The task that it follows up.
    parent_id: Mapped[str | None]

    @property
    def is_open(self) -> bool:
        return self.status in ("active", "paused")


class Message(InConversation):
    __tablename__ = "messages"
    __table_args__ = (UniqueConstraint("conversation_id", "number"),)

    number: Mapped[int]
    kind: Mapped[str]
    attaches: Mapped[bool]
    body: Mapped[Body] = mapped_column(Typed(Body))


def start(db: Db, canvas_id: str, conversation_id: str, origin: Origin) -> Conversation:
    if conversation := db.find(Conversation, conversation_id):
        return conversation
    db.require(Canvas, canvas_id)
    conversation = db.insert(Conversation(id=conversation_id, canvas_id=canvas_id, origin=origin))
    add_task(db, canvas_id, conversation.id, 1)
    return conversation


def add_task(db: Db, canvas_id: str, conversation_id: str, number: int) -> Task:
    return db.insert(Task(canvas_id=canvas_id, conversation_id=conversation_id, number=number))


def current_task(db: Db, conversation_id: str) -> Task:
    task = db.row(
        lambda id: select(Task).where(Task.conversation_id == id).order_by(Task.number.desc()).limit(1), conversation_id
    )
    if task:
        return task
    raise NotFound("There is no such conversation.", "找不到这段对话。")


def append(db: Db, task: Task, body: Body, message_id: str | None = None) -> Message:
    message = Message(
        id=message_id or new_id(), number=last_number(db, task.conversation_id) + 1, kind=body.kind, body=body
    )
    message.attaches = isinstance(body, Said) and bool(body.attachments)
    message.canvas_id, message.conversation_id = task.canvas_id, task.conversation_id
    return db.insert(message)


def history(db: Db, conversation_id: str, *kinds: str, after: int = 0) -> list[Message]:
    def query(id: str, after: int) -> Select[Message]:
        later = select(Message).where(Message.conversation_id == id, Message.number > after)
        return (later.where(Message.kind.in_(kinds)) if kinds else later).order_by(Message.number)

    return db.rows(query, conversation_id, after)


def page(db: Db, conversation_id: str, before: int, length: int | None) -> list[Message]:
    """The latest messages that people see, oldest first."""
    query = select(Message).where(Message.conversation_id == conversation_id, Message.number < before)
    shown = query.where(Message.kind.in_(["said", "replied", "shown"]))
    return db.all(shown.order_by(Message.number.desc()).limit(length))[::-1]


def last_number(db: Db, conversation_id: str) -> int:
    found = db.value(lambda id: select(func.max(Message.number)).where(Message.conversation_id == id), conversation_id)
    return found or 0


def last(db: Db, conversation_id: str, *kinds: str) -> Message | None:
    def query(id: str) -> Select[Message]:
        of_kind = select(Message).where(Message.conversation_id == id, Message.kind.in_(kinds))
        return of_kind.order_by(Message.number.desc()).limit(1)

    return db.row(query, conversation_id)


def attachments(db: Db, conversation_id: str) -> dict[str, Attachment]:
    bodies = db.column(
        lambda id: select(Message.body).where(Message.conversation_id == id, Message.attaches).order_by(Message.number),
        conversation_id,
    )
    return {each.short_id: each for body in bodies if isinstance(body, Said) for each in body.attachments}


def say(
    db: Db,
    task: Task,
    message_id: str,
    text: str,
    *,
    asset_ids: Sequence[str] = (),
    node_ids: Sequence[str] = (),
    guides: Sequence[str] = (),
    language: Language = "en",
) -> bool:
    """Stores what the user typed. False if this very message is stored already."""
    if earlier := db.find(Message, message_id):
        if not isinstance(earlier.body, Said) or earlier.body.text != text:
            raise Conflict("That message id has been used for other words.")
        return False
    if not text.strip() and not asset_ids:
        raise Problem("Write something or attach a file.", "请输入内容或附上文件。")
    first = len(attachments(db, task.conversation_id)) + 1 if asset_ids else 1
    attached = [
        attachment(db.require(Asset, each), f"a{number}", message_id) for number, each in enumerate(asset_ids, first)
    ]
    selected = [nodes.find(db, task.canvas_id, each) for each in node_ids]
    selection = {node.short_id: node.name for node in selected if not node.deleted}
    said = Said(text=text, attachments=attached, selection=selection, guides=list(guides), language=language)
    append(db, task, said, message_id)

    conversation, canvas = db.require(Conversation, task.conversation_id), db.require(Canvas, task.canvas_id)
    conversation.title = conversation.title or as_title(text.strip() or attached[0].name)
    canvas.name = canvas.name or conversation.title
    return True


def as_title(text: str) -> str:
    line = "".join(filter(str.isprintable, text.partition("\n")[0]))
    return line if len(line) <= TITLE_LENGTH else re.sub(r"\s+[!-~]{0,15}$", "", line[:TITLE_LENGTH]) + "…"


def attachment(asset: Asset, short_id: str, message_id: str) -> Attachment:
    gist = asset.text()[:GIST_LENGTH] if asset.kind == "text" else asset.measures
    return Attachment(
        short_id=short_id, message_id=message_id, asset_id=asset.id, name=asset.name, kind=asset.kind, gist=gist
    )
