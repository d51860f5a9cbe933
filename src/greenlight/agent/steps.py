"""What is committed before and after each call to the planner. A holder that has lost its lease changes nothing."""

from dataclasses import dataclass, field
from datetime import timedelta

from greenlight.accounts import users
from greenlight.agent import context, dispatch, planners, turns
from greenlight.agent.context import Context
from greenlight.agent.folding import BYTES_A_TOKEN, Budget
from greenlight.agent.planners import ChatChoice
from greenlight.agent.tools.interface import Scene
from greenlight.agent.turns import Halt, Lease, Turn
from greenlight.core.errors import Problem
from greenlight.core.hub import hub
from greenlight.core.ids import new_id
from greenlight.core.settings import Settings
from greenlight.core.tables import now
from greenlight.core.transaction import Db
from greenlight.core.wording import Words
from greenlight.creation import conversations
from greenlight.creation.conversations import Task
from greenlight.creation.messages import Replied
from greenlight.generation.models import USUAL_WINDOW_TOKENS
from greenlight.ledger import chat
from greenlight.ledger.chat import Tokens
from greenlight.ledger.entries import Account

# For the check against the spending limit, before the real figure is known.
USUAL_REPLY_TOKENS = 1000


@dataclass(frozen=True)
class Step:
    lease: Lease
    task: Task
    context: Context
    choice: ChatChoice | None
    guided_because: Words | None
    reply_id: str = field(default_factory=new_id)

    def estimate(self, output_tokens: int) -> Tokens:
        return Tokens(input=self.context.size_bytes // BYTES_A_TOKEN, output=output_tokens, reported=False)


def begin(db: Db, turn: Turn, task: Task, settings: Settings) -> Step | None:
    """Renews the lease for one more call, or gives it up."""
    is_due = turns.catch_up(db, turn.conversation_id)
    # With nobody watching, jobs go on but the model does not.
    reason = turn.exhausted() or (None if hub.is_watched(turn.canvas_id) else turns.INTERRUPTED)
    if reason or not is_due:
        turn.release(reason if is_due else None)
        return None
    longest = timedelta(seconds=settings.chat_timeout_seconds * planners.LONGEST_REPLY + 60)
    turn.steps, turn.leased_until = turn.steps + 1, now() + longest
    try:
        choice = planners.choose_for_user(db, settings)
        budget = Budget.of(choice.model.window_tokens if choice else USUAL_WINDOW_TOKENS)
        because = None if choice else planners.why_guided(db, settings)
        step = Step(turn.lease, task, context.build(db, task, budget, guided=not choice), choice, because)
        if choice:
            calls = 1 if users.current(db).is_admin else len(turns.leased(db))
            chat.check(db, choice.prices, step.estimate(USUAL_REPLY_TOKENS), calls)
    except Problem as problem:
        turn.release(Halt(reason="failed", message=problem.words))
        return None
    return step


def follow(db: Db, lease: Lease, settings: Settings) -> Step | None:
    turn = turns.held(db, lease)
    return begin(db, turn, conversations.current_task(db, lease.conversation_id), settings) if turn else None


def store(db: Db, step: Step, reply: Replied, used: Tokens | None) -> bool:
    """A reply, its calls' effects and their results commit together. False if the turn ends with it."""
    meter(db, step, used, reply.text + "".join(call.arguments for call in reply.calls))
    if not (turn := turns.held(db, step.lease)):
        return False
    if not reply.text and not reply.calls and not step.context.has_spoken:
        turn.release(turns.EMPTY)
        return False
    vision = bool(step.choice and step.choice.model.vision)
    reply.saw, reply.looked = step.context.last_number, step.context.looked(vision)
    task = conversations.current_task(db, turn.conversation_id)
    # Appended first, so that it stands before the cards that it brings.
    message = conversations.append(db, task, reply, step.reply_id)
    dispatch.run_calls(Scene(db, task, message.id, reply.text, vision), reply)
    message.body = reply
    if any(call.failed for call in reply.calls):
        turn.corrections += 1
    # Reading between two failures is no progress, or a model could go round like that for all its steps.
    elif any(call.name != "read" for call in reply.calls):
        turn.corrections = 0
    if not (is_due := turns.catch_up(db, turn.conversation_id)):
        turn.release(None)
    return is_due


def meter(db: Db, step: Step, used: Tokens | None, written: str) -> None:
    if choice := step.choice:
        used = used or step.estimate(len(written.encode()) // BYTES_A_TOKEN)
        account = Account(step.task.canvas_id, step.task.id, step.reply_id)
        chat.record(db, account, step.task.conversation_id, choice.model.name, used, choice.prices)


def halt(db: Db, lease: Lease, reason: Halt) -> None:
    if turn := turns.held(db, lease):
        turn.release(reason)
