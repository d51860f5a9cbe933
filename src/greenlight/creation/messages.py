"""What a conversation is made of. The same rows are the chat on the page and the history that the model is sent."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from greenlight.assets.intake import AssetKind
from greenlight.core.wording import Language


class Attachment(BaseModel):
    short_id: str
    asset_id: str
    name: str
    kind: AssetKind
    # A picture's size, or how a text begins.
    gist: str


class Said(BaseModel):
    """By the user."""

    kind: Literal["said"] = "said"
    text: str
    attachments: list[Attachment] = []
    # Short id to title.
    selection: dict[str, str] = {}
    language: Language = "en"


class Call(BaseModel):
    id: str
    name: str
    arguments: str
    result: str = ""
    failed: bool = False


class Replied(BaseModel):
    """By the model. It is stored together with the results of its calls, so the history is valid at any moment."""

    kind: Literal["replied"] = "replied"
    text: str
    calls: list[Call] = []
    # The provider's own form, with any reasoning that it wants back.
    native: str | None = None
    cut_off: bool = False
    # The number of the last message that the model had been sent. The user may have typed since.
    saw: int = 0
    goes_on: bool = False


class Shown(BaseModel):
    """A card's place in the chat."""

    kind: Literal["shown"] = "shown"
    card_id: str


class Report(BaseModel):
    """From the program to the model: what the user decided on a card, or how its jobs ended."""

    kind: Literal["report"] = "report"
    card_id: str
    text: str
    # Short id to asset id.
    pictures: dict[str, str] = {}
    wakes: bool = True


class Situation(BaseModel):
    """From the program to the model: the parts of the present state that differ from what it was last told."""

    kind: Literal["situation"] = "situation"
    sections: dict[str, str]


Body = Annotated[Said | Replied | Shown | Report | Situation, Field(discriminator="kind")]
