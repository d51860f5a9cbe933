"""The optional spending limit: so much of a currency in each calendar month (UTC), chat included."""

from collections.abc import Sequence

from pydantic import BaseModel

from greenlight.accounts import preferences
from greenlight.core.database import Db
from greenlight.core.errors import Problem
from greenlight.core.money import Money, totals
from greenlight.core.tables import now
from greenlight.ledger import entries
from greenlight.ledger.entries import Entry


class OverLimit(Problem):
    code = "over_limit"
    status = 402


class Allowance(BaseModel):
    limit: Money
    left: Money


def allowances(db: Db) -> list[Allowance]:
    if not (limits := preferences.read(db).monthly_limits):
        return []
    month = now().replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    used = {
        each.currency: each.micros
        for each in totals([*entries.spent(db, Entry.created_at >= month), *entries.held(db)])
    }
    return [
        Allowance(
            limit=each, left=Money(micros=max(0, each.micros - used.get(each.currency, 0)), currency=each.currency)
        )
        for each in limits
    ]


def check(db: Db, needed: Sequence[Money]) -> None:
    for allowance in allowances(db) if needed else []:
        left = allowance.left
        for amount in needed:
            if amount.currency == left.currency and amount.micros > left.micros:
                raise OverLimit(
                    f"This needs {amount.text}, and {left.text} of this month's limit is left. "
                    "Order less, or raise the limit in Settings.",
                    f"需要 {amount.text}，本月额度只剩 {left.text}。请减少数量，或到设置里提高上限。",
                )
