"""What a picture or clip should become. One model serves the agent, the page and the API."""

import re
import unicodedata
from collections.abc import Callable
from typing import Literal, Self

from pydantic import BaseModel, Field, ValidationError

from greenlight.core.errors import Problem
from greenlight.core.matching import NUMBER
from greenlight.core.wording import Prose
from greenlight.media.posters.layout import SIZES, WORDS, Layout, Ratio

Quality = Literal["low", "medium", "high"]
FactName = Literal["price", "offer", "date"]
Role = Literal[
    "product", "character", "scene", "logo", "style", "reference", "first_frame", "last_frame", "text", "font", FactName
]
FACTS: tuple[Role, ...] = ("price", "offer", "date")
FRAMES: tuple[Role, ...] = ("first_frame", "last_frame")
MOST_SHOTS = 200
MOST_LINES = 1000
# A cut takes each shot's key frame, clip and speech.
MAX_INPUTS = 3 * MOST_SHOTS

# Stands for the fact that is linked in that role. The amount is the number in the price, as in "{amount}元".
_MARK = re.compile(rf"\{{({'|'.join(FACTS)}|amount)\}}")
_CURRENCY = re.compile(r"[$¥￥€£元块円]|\b[A-Z]{3}\b|(?i:dollar|euro|pound|yen)|[美欧日港]元|美金|英镑")
_SIGNED_AMOUNT = re.compile(r"[$¥￥€£]\s*{amount}|{amount}\s?[元块]")


class Specs(BaseModel, extra="forbid"):
    ratio: Ratio | None = None
    duration: int | None = Field(None, ge=1, le=100_000, description="Seconds")
    quality: Quality | None = None
    voice: str | None = Field(None, max_length=200)
    model: str | None = Field(None, max_length=200, description="Only if the user named one")


class Recipe(Specs):
    prompt: str | None = Field(None, max_length=32_000)
    layout: Layout | None = Field(None, description="In place of a prompt, for a poster")
    cut: Literal["captions", "plain"] | None = Field(None, description="In place of a prompt, joins the inputs")
    prefer: Literal["cheap", "best"] | None = None

    @property
    def specs(self) -> Specs:
        return Specs(**{name: getattr(self, name) for name in Specs.model_fields})

    def merged(self, changes: Specs) -> Self:
        """What is left out stays, except that a prompt, a layout and a cut replace each other."""
        given = {name: value for name, value in changes if value is not None}
        ways = dict.fromkeys(["prompt", "layout", "cut"])
        return self.model_copy(update=ways | given if ways.keys() & given else given)

    @property
    def wording(self) -> list[str]:
        return [getattr(self.layout, name) for name in WORDS] if self.layout else [self.prompt or ""]

    @property
    def marks(self) -> set[str]:
        return {name for text in self.wording for name in _MARK.findall(text)}

    @property
    def fact_names(self) -> set[str]:
        return {"price" if name == "amount" else name for name in self.marks}

    def reworded(self, change: Callable[[str, str], str]) -> Self:
        """`change` is given each field's name and text."""
        if not self.layout:
            return self.model_copy(update={"prompt": self.prompt and change("prompt", self.prompt)})
        try:
            layout = Layout.model_validate(
                dict(self.layout) | dict(zip(WORDS, map(change, WORDS, self.wording), strict=True))
            )
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            raise Problem(f"The {name} is too long or empty.", f"{WORDS[name]}太长或为空。") from None
        return self.model_copy(update={"layout": layout})

    def filled(self, facts: dict[str, str], how: Callable[[str, dict[str, str]], str] | None = None) -> Self:
        return self.reworded(lambda _, text: (how or fill)(text, facts)) if self.fact_names else self

    def relinked(self, before: dict[str, str], now: dict[str, str]) -> Self:
        """A poster shows a fact that it gains, and any recipe keeps the value of one that it loses."""
        recipe = self.filled({name: value for name, value in before.items() if name not in now})
        gained = {name: f"{{{name}}}" for name in now.keys() - before.keys() - recipe.fact_names}
        return recipe.model_copy(update={"layout": recipe.layout and recipe.layout.model_copy(update=gained)})

    def ratio_for(self, kind: str) -> Ratio:
        return self.ratio or ("16:9" if kind == "video" else "3:4" if self.layout else "1:1")


class Shot(BaseModel, extra="forbid"):
    """A node's place in a film. It changes what a cut makes of the node, and never the node's own take."""

    number: int = Field(0, ge=0, le=MOST_SHOTS, description="Zero for a node that is no shot.")
    script: str = Field("", max_length=64, description="The id of the asset or text node that its lines are from.")
    lines: list[Prose] = Field([], max_length=MOST_LINES)
    revised: Prose | None = Field(None, description="Shown in place of its lines, which still say what it covers.")
    dialogue: Prose = ""
    seconds: float | None = Field(None, gt=0, le=600, description="How long a cut shows it, if not its own length.")


class Input(BaseModel, extra="forbid"):
    node_id: str
    role: Role = Field("reference", description="Left out, it follows from the two nodes.")
    slot: int | None = Field(
        None,
        ge=1,
        le=MAX_INPUTS,
        description='What a prompt\'s "image 2" means. It never shifts; null takes the lowest free one.',
    )


def without_facts(inputs: list[Input]) -> list[Input]:
    return [each for each in inputs if each.role not in FACTS]


def fill(text: str, facts: dict[str, str]) -> str:
    if currencies := _currencies(facts.get("price", "")):
        # Words keep their own way of writing the currency, but not another currency.
        text = _SIGNED_AMOUNT.sub(lambda own: own[0] if _currencies(own[0]) == currencies else "{price}", text)
    values = facts | ({"amount": amount} if (amount := amount_in(facts.get("price", ""))) else {})
    return _MARK.sub(lambda mark: values.get(mark[1], mark[0]), text)


def _currencies(text: str) -> set[str]:
    return {"¥" if sign in "￥元块" else sign for sign in _CURRENCY.findall(text)}


def show(text: str, facts: dict[str, str]) -> str:
    """For people to read, never to send: the whole price stands in for an amount that it does not have."""
    return fill(text, facts).replace("{amount}", facts.get("price", "…"))


def amount_in(price: str) -> str | None:
    found = re.findall(NUMBER, price)
    return found[0] if len(found) == 1 else None


def ratios_in(text: str) -> list[Ratio]:
    """The ones that we have, written as 3:4, 3x4 or 3比4."""
    found = re.findall(r"(\d+)\s*[:x×/比]\s*(\d+)", unicodedata.normalize("NFKC", text))
    return [ratio for ratio in SIZES if tuple(ratio.split(":")) in found]
