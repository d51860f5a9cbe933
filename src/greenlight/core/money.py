"""Amounts of money: integer millionths of one currency. Currencies are never added together."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints, computed_field

MICROS = 1_000_000
SIGNS = {"USD": "$", "CNY": "¥", "EUR": "€", "GBP": "£"}

Currency = Annotated[str, StringConstraints(pattern=r"^[A-Z]{3}$")]


class Money(BaseModel, frozen=True):
    micros: int = Field(ge=0, le=10**15)
    currency: Currency

    @computed_field  # type: ignore[prop-decorator]
    @property
    def text(self) -> str:
        """Exact, with at least two decimals: a picture can cost less than a cent."""
        amount = f"{Decimal(self.micros) / MICROS:,.6f}"
        return SIGNS.get(self.currency, f"{self.currency} ") + amount[:-4] + amount[-4:].rstrip("0")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def short(self) -> str:
        """To the cent, or to two digits where it is less than ten of them. For running totals, never for a price."""
        step = min(10_000, 10 ** max(0, len(str(self.micros)) - 2))
        return Money(micros=(self.micros + step // 2) // step * step, currency=self.currency).text


def totals(amounts: Iterable[Money | None]) -> list[Money]:
    sums: Counter[str] = Counter()
    for amount in filter(None, amounts):
        sums[amount.currency] += amount.micros
    return [Money(micros=micros, currency=currency) for currency, micros in sorted(sums.items())]
