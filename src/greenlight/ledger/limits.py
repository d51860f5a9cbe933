"""What may be spent in each calendar month (UTC), chat included: a member's allowances, and anyone's own limits."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from greenlight.accounts import preferences, users
from greenlight.core.errors import Problem
from greenlight.core.money import Money, totals
from greenlight.core.tables import now
from greenlight.core.transaction import Db
from greenlight.core.wording import Words
from greenlight.ledger import entries
from greenlight.ledger.entries import Entry

THIS_MODEL = Words(en="This model", zh="这个模型")


class OverLimit(Problem):
    code = "over_limit"
    status = 402


class Allowance(BaseModel):
    limit: Money
    left: Money
    granted: bool = Field(description="The limit is an admin's, and not the user's own.")


def allowances(db: Db) -> list[Allowance]:
    """For each currency, the lower of what was granted and the user's own limit."""
    own, granted = {each.currency: each for each in preferences.read(db).monthly_limits}, _granted(db)
    limits = list(own.values())
    if granted is not None:
        limits = [min(each, own.get(each.currency, each), key=lambda limit: limit.micros) for each in granted]
    if not limits:
        return []
    month = now().replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    limited = Entry.currency.in_([each.currency for each in limits])
    taken = totals([*entries.spent(db, limited, Entry.created_at >= month), *entries.held(db, limited)])
    used = {each.currency: each.micros for each in taken}
    return [
        Allowance(
            limit=each,
            left=Money(micros=max(0, each.micros - used.get(each.currency, 0)), currency=each.currency),
            granted=each in (granted or []),
        )
        for each in limits
    ]


def check(db: Db, needed: Sequence[Money]) -> None:
    costs = {amount.currency: amount for amount in needed if amount.micros}
    for currency in costs:
        if reason := why_not_in(db, currency):
            raise OverLimit.saying(reason)
    for allowance in allowances(db) if costs else []:
        left = allowance.left
        if (amount := costs.get(left.currency)) and amount.micros > left.micros:
            admins = users.whom_to_ask(db) if allowance.granted else None
            raise OverLimit(
                f"This needs {amount.text}, and {left.text} of this month's limit is left. Order less, or "
                + (f"ask {admins.en} for more." if admins else "raise the limit in Settings."),
                f"需要 {amount.text}，本月额度只剩 {left.text}。请减少数量，或"
                + (f"请{admins.zh}增加额度。" if admins else "到设置里提高上限。"),
            )


def why_not_in(db: Db, currency: str, what: Words = THIS_MODEL) -> Words | None:
    if (granted := _granted(db)) is None or any(each.currency == currency and each.micros for each in granted):
        return None
    admins = users.whom_to_ask(db)
    return Words(
        en=f"{what.en} is paid in {currency}, and you have no allowance in it. Ask {admins.en} for one.",
        zh=f"{what.zh}按 {currency} 计费，而你还没有这个币种的额度，请向{admins.zh}申请。",
    )


def _granted(db: Db) -> list[Money] | None:
    """None for an admin, who needs no grant."""
    user = users.current(db)
    if not user.active:
        return []
    return None if user.is_admin else user.allowances
