"""Talking to the agent."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field
from sqlalchemy import select

from greenlight.agent import turns
from greenlight.agent.runner import runner
from greenlight.api.access import Owner
from greenlight.api.views.conversations import ConversationView, ThreadView, conversation_view, thread_view
from greenlight.api.views.nodes import NodeView, node_views
from greenlight.canvas import graph
from greenlight.core.database import database
from greenlight.core.hub import hub
from greenlight.core.ids import ClientId
from greenlight.core.precedence import precedence
from greenlight.core.tables import LARGEST_NUMBER
from greenlight.core.transaction import Db
from greenlight.core.wording import Language, Line
from greenlight.creation import conversations, results
from greenlight.creation.conversations import MAX_MESSAGE, Conversation, Origin, Task

router = APIRouter(prefix="/api/conversations")


class ConversationForm(BaseModel, extra="forbid"):
    canvas_id: str
    origin: Origin = "page"


class MessageForm(BaseModel, extra="forbid"):
    id: ClientId
    text: str = Field(max_length=MAX_MESSAGE)
    asset_ids: list[str] = Field([], max_length=50)
    node_ids: list[str] = Field([], max_length=200, description="The selection.")
    guides: list[Line] = Field([], max_length=10, description="Names of roles and Skills to use.")
    language: Language = Field("en", description="Of the user's interface, for a message that has no words.")

    def say(self, db: Db, task: Task) -> bool:
        return conversations.say(db, task, self.id, self.text, **self.model_dump(exclude={"id", "text"}))


class Continuation(BaseModel, extra="forbid"):
    wait_id: str | None = Field(
        None, description="Set by a client that continues by itself; a person's click has none."
    )


@router.get("")
def latest_conversation(owner: Owner, origin: Origin) -> ConversationView | None:
    with database.reading(owner) as db:
        query = select(Conversation).where(Conversation.origin == origin).order_by(Conversation.created_at.desc())
        latest = db.scalar(query.limit(1))
        return conversation_view(db, latest) if latest else None


@router.put("/{conversation_id}")
def start_conversation(owner: Owner, conversation_id: ClientId, form: ConversationForm) -> ConversationView:
    with database.writing(owner) as db:
        return conversation_view(db, conversations.start(db, form.canvas_id, conversation_id, form.origin))


@router.get("/{conversation_id}")
def read_conversation(
    owner: Owner,
    conversation_id: str,
    before: Annotated[int, Query(ge=0, le=LARGEST_NUMBER)] = LARGEST_NUMBER,
    length: Annotated[int | None, Query(ge=1, le=LARGEST_NUMBER)] = None,
) -> ThreadView:
    with database.reading(owner) as db:
        thread = thread_view(db, conversation_id, before, length)
    hub.seen(thread.conversation.canvas_id)
    return thread


@router.get("/{conversation_id}/results")
def read_results(owner: Owner, conversation_id: str) -> list[NodeView]:
    """The nodes that this conversation generated or wrote."""
    with database.reading(owner) as db:
        made = results.made_in(db, db.require(Conversation, conversation_id).id)
        return node_views(db, made, graph.upstream(db, [node.id for node in made]))


@router.post("/{conversation_id}/messages", status_code=204)
def send_message(owner: Owner, conversation_id: str, form: MessageForm) -> None:
    with database.writing(owner) as db:
        task = conversations.current_task(db, conversation_id)
        if form.say(db, task):
            runner.advance(db, task)


@router.post("/{conversation_id}/continue", status_code=204)
async def continue_conversation(owner: Owner, conversation_id: str, form: Continuation) -> None:
    """Retries a halted turn, lifts a pause, or hands the results of ended jobs to the model."""
    if form.wait_id:
        async with precedence.in_turn():
            await database.write(owner, _hand_over_results, conversation_id, form.wait_id)
    else:
        await database.write(owner, runner.resume, conversation_id)


def _hand_over_results(db: Db, conversation_id: str, wait_id: str) -> None:
    task = conversations.current_task(db, conversation_id)
    if wait_id == turns.standing(db, task).wait_id:
        runner.advance(db, task, by_person=False)


@router.post("/{conversation_id}/pause", status_code=204)
def pause_conversation(owner: Owner, conversation_id: str) -> None:
    """Stops the model and holds back unsent jobs until `continue`. Jobs that were sent may still finish."""
    with database.writing(owner) as db:
        runner.pause(db, conversations.current_task(db, conversation_id))


@router.post("/{conversation_id}/stop", status_code=204)
def stop_conversation(owner: Owner, conversation_id: str) -> None:
    """Stops the model. Jobs go on."""
    with database.writing(owner) as db:
        runner.stop(db, conversations.current_task(db, conversation_id))
