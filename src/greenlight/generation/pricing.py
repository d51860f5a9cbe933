"""What a result costs. The quote and the charge use the same sum."""

import math

from pydantic import BaseModel

from greenlight.core.money import Money

# How much of each unit a request uses.
Usage = dict[str, int]
# These are known before sending. A tariff with any other unit, such as tokens, gives an estimate.
EXACT_UNITS = {"result", "second"}


class Tariff(BaseModel):
    currency: str
    # Micro-units for one of each unit.
    rates: dict[str, int]

    @property
    def is_exact(self) -> bool:
        return set(self.rates) <= EXACT_UNITS

    def cost(self, usage: Usage) -> Money:
        return Money(micros=sum(rate * usage.get(unit, 0) for unit, rate in self.rates.items()), currency=self.currency)

    def quote(self, expected: Usage) -> Money:
        cost = self.cost(expected)
        # An estimate is rounded up to a tenth of a cent: more digits would claim a precision that it lacks.
        return cost if self.is_exact else Money(micros=math.ceil(cost.micros / 1000) * 1000, currency=self.currency)
