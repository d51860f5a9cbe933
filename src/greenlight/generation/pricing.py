"""What a result costs. The quote and the charge use the same sum."""

import math

from pydantic import BaseModel

from greenlight.canvas.recipes import Quality
from greenlight.core.money import Money

# A little under the real figure for English and about right for Chinese, so estimates err upwards.
BYTES_A_TOKEN = 3


class Tokens(BaseModel):
    text_in: int
    image_in: int
    image_out: int


class Tariff(BaseModel):
    """For a model that is billed by usage."""

    currency: str
    rates: Tokens
    output_tokens: dict[Quality, int]
    tokens_a_reference: int

    def cost(self, used: Tokens) -> Money:
        micros = sum(count * getattr(self.rates, kind) for kind, count in used)
        return Money(micros=micros, currency=self.currency)

    def estimate(self, prompt: str, references: int, quality: Quality) -> Money:
        expected = Tokens(
            text_in=len(prompt.encode()) // BYTES_A_TOKEN,
            image_in=references * self.tokens_a_reference,
            image_out=self.output_tokens[quality],
        )
        # Rounded up to a tenth of a cent: more digits would claim a precision that an estimate lacks.
        return Money(micros=math.ceil(self.cost(expected).micros / 1000) * 1000, currency=self.currency)
