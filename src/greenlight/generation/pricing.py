"""What a result costs. The quote and the charge use the same sum."""

import math
from decimal import Decimal
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from greenlight.core.money import MICROS, Currency, Money
from greenlight.core.wording import Words

# How much of each unit a request uses.
Usage = dict[str, int]


class Unit(BaseModel):
    title: Words
    # A rate is for this many.
    per: int = 1_000_000
    # Known before sending. A tariff with any other unit gives an estimate.
    exact: bool = False


UNITS = {
    "result": Unit(title=Words(en="a result", zh="每个结果"), per=1, exact=True),
    "second": Unit(title=Words(en="a second", zh="每秒"), per=1, exact=True),
    "reference": Unit(title=Words(en="a reference", zh="每张参考图"), per=1, exact=True),
    "character": Unit(title=Words(en="1M characters", zh="每百万字符")),
    "token": Unit(title=Words(en="1M tokens", zh="每百万 token")),
    "text_in": Unit(title=Words(en="1M prompt tokens", zh="每百万提示词 token")),
    "image_in": Unit(title=Words(en="1M reference tokens", zh="每百万参考图 token")),
    "image_out": Unit(title=Words(en="1M picture tokens", zh="每百万出图 token")),
    "input": Unit(title=Words(en="1M input tokens", zh="每百万输入 token")),
    "cached": Unit(title=Words(en="1M cached tokens", zh="每百万缓存命中 token")),
    "output": Unit(title=Words(en="1M output tokens", zh="每百万输出 token")),
}
RateName = Annotated[str, StringConstraints(pattern=rf"^({'|'.join(UNITS)})(:(low|medium|high))?$")]
Rate = Annotated[Decimal, Field(ge=0, le=10**6, decimal_places=6)]


class Tariff(BaseModel, extra="forbid"):
    currency: Currency
    rates: dict[RateName, Rate] = Field(description="By unit. `second:high` replaces `second` at that quality.")

    @property
    def is_exact(self) -> bool:
        return all(UNITS[unit].exact for unit in self.rates)

    def at(self, quality: str) -> "Tariff":
        """With plain units only, as the other methods need."""
        named = sorted(name.partition(":") for name in self.rates)
        rates = {unit: self.rates[unit + colon + only] for unit, colon, only in named if only in ("", quality)}
        return Tariff(currency=self.currency, rates=rates)

    def cost(self, usage: Usage) -> Money:
        amount = sum(rate * usage.get(unit, 0) / UNITS[unit].per for unit, rate in self.rates.items())
        return Money(micros=math.ceil(amount * MICROS), currency=self.currency)

    def quote(self, expected: Usage) -> Money:
        cost = self.cost(expected)
        # An estimate is rounded up to a tenth of a cent: more digits would claim a precision that it lacks.
        return cost if self.is_exact else Money(micros=math.ceil(cost.micros / 1000) * 1000, currency=self.currency)
