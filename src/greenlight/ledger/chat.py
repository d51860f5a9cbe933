"""What the chat model has used. A call needs no card, but it counts against the spending limit."""

import math
from collections.abc import Set
from decimal import Decimal

from pydantic import BaseModel
from sqlalchemy import ForeignKey, func, select
from sqlalchemy.orm import Mapped, mapped_column

from greenlight.accounts import users
from greenlight.core.money import Money, totals
from greenlight.core.tables import OnCanvas, Record
from greenlight.core.transaction import Db
from greenlight.core.wording import Words
from greenlight.ledger import entries, limits
from greenlight.ledger.entries import Account, Entry


class TokenPrices(BaseModel):
    """For a million tokens, which is also micro-units for one."""

    currency: str
    input: Decimal
    output: Decimal
    cached: Decimal | None = None


class Tokens(BaseModel):
    input: int
    # Counted in `input` too.
    cached: int = 0
    output: int
    # False where the provider was silent or the call was cut off. The counts are then our estimate from its size.
    reported: bool

    def cost(self, prices: TokenPrices) -> Money:
        cached = prices.input if prices.cached is None else prices.cached
        micros = (self.input - self.cached) * prices.input + self.cached * cached + self.output * prices.output
        return Money(micros=math.ceil(micros), currency=prices.currency)


class ChatCall(Record, OnCanvas):
    """It has the id of the reply that it brought, if any."""

    __tablename__ = "chat_calls"

    conversation_id: Mapped[str] = mapped_column(ForeignKey("conversations.id"), index=True)
    task_id: Mapped[str]
    model: Mapped[str]
    input_tokens: Mapped[int]
    output_tokens: Mapped[int]
    reported: Mapped[bool]

    def subjects(self, changed: Set[str]) -> list[str]:
        return [self.conversation_id]


class ChatUsage(BaseModel):
    calls: int
    # Calls whose provider reported no tokens. They are left out of the counts, and estimated in the cost.
    unreported: int
    input_tokens: int
    output_tokens: int
    # Empty where the model's prices have not been entered.
    cost: list[Money]


def why_barred(db: Db, prices: TokenPrices | None) -> Words | None:
    """For a member, whose every call must count against an allowance."""
    if prices:
        is_free = not (prices.input or prices.output or prices.cached)
        return None if is_free else limits.why_not_in(db, prices.currency, Words(en="The chat model", zh="对话模型"))
    admins = users.whom_to_ask(db)
    return Words(
        en=f"The chat model has no prices, so it cannot count against an allowance. Ask {admins.en} to enter them.",
        zh=f"对话模型还没有价格，无法计入额度，请{admins.zh}先填写价格。",
    )


def check(db: Db, prices: TokenPrices | None, expected: Tokens, calls: int = 1) -> None:
    """A call holds no money, so the others under way are taken to cost as much as this one."""
    if prices:
        limits.check(db, totals([expected.cost(prices)] * calls))
    elif limits.allowances(db):
        raise limits.OverLimit(
            "A spending limit is set, but the chat model has no prices, so its calls cannot be counted. "
            "Enter them in Settings (0 for a free model).",
            "已设置花费上限，但对话模型还没有价格，无法计入。请到设置里填写（免费模型填 0）。",
        )


def record(
    db: Db, account: Account, conversation_id: str, model: str, used: Tokens, prices: TokenPrices | None
) -> None:
    call = ChatCall(id=account.call_id, canvas_id=account.canvas_id, task_id=account.task_id, model=model)
    call.conversation_id, call.reported = conversation_id, used.reported
    call.input_tokens, call.output_tokens = used.input, used.output
    db.insert(call)
    if prices:
        entries.record(db, "chat", account, used.cost(prices))


def by_call(db: Db, call_ids: list[str]) -> dict[str, ChatUsage]:
    if not call_ids:
        return {}
    costs = entries.charges(db, call_ids)
    return {
        call.id: ChatUsage(
            calls=1,
            unreported=not call.reported,
            input_tokens=call.input_tokens * call.reported,
            output_tokens=call.output_tokens * call.reported,
            cost=[costs[call.id]] if call.id in costs else [],
        )
        for call in db.rows(lambda ids: select(ChatCall).where(ChatCall.id.in_(ids)), call_ids)
    }


def in_total(db: Db, conversation_id: str) -> ChatUsage:
    here = ChatCall.conversation_id == conversation_id
    counted = select(
        func.count(ChatCall.id),
        func.count(ChatCall.id).filter(~ChatCall.reported),
        func.coalesce(func.sum(ChatCall.input_tokens).filter(ChatCall.reported), 0),
        func.coalesce(func.sum(ChatCall.output_tokens).filter(ChatCall.reported), 0),
    ).where(here)
    calls, unreported, sent, received = db.execute(counted).one()
    cost = entries.spent(db, Entry.call_id.in_(select(ChatCall.id).where(here))) if calls else []
    return ChatUsage(calls=calls, unreported=unreported, input_tokens=sent, output_tokens=received, cost=cost)
