"""What a conversation is made of. The same rows are the chat on the page and the history that the model is sent."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from greenlight.assets.intake import AssetKind
from greenlight.core.wording import Language, Words

# Short id to asset id.
Pictures = dict[str, str]


class Attachment(BaseModel):
    short_id: str
    message_id: str
    asset_id: str
    name: str
    kind: AssetKind
    # The measures of a picture, clip or sound, or how a text begins.
    gist: str


class Said(BaseModel):
    """By the user."""

    kind: Literal["said"] = "said"
    text: str
    attachments: list[Attachment] = []
    # Short id to title.
    selection: dict[str, str] = {}
    guides: list[str] = []
    language: Language = "en"

    @property
    def pictures(self) -> Pictures:
        return {each.short_id: each.asset_id for each in self.attachments if each.kind in ("image", "video")}


class Call(BaseModel):
    id: str
    name: str
    arguments: str
    result: str = ""
    failed: bool = False
    # Why, in both languages, where it ran and was refused.
    problem: Words | None = None
    pictures: Pictures = {}
    # The guide or page that it read, whose text outlives a checkpoint.
    keeps: str | None = None
    # What the user is told that it did.
    shown: Words | None = None


class Replied(BaseModel):
    """By the model. It is stored together with the results of its calls, so the history is valid at any moment."""

    kind: Literal["replied"] = "replied"
    text: str
    calls: list[Call] = []
    # The provider's own form, with any reasoning that it wants back.
    native: str | None = None
    reasoning_bytes: int = 0
    cut_off: bool = False
    # The number of the last message that the model had been sent. The user may have typed since.
    saw: int = 0
    goes_on: bool = False
    # For the reply to new results: whether the model was really given all their pictures.
    looked: bool | None = None

    @property
    def pictures(self) -> Pictures:
        return {name: asset_id for call in self.calls for name, asset_id in call.pictures.items()}


class Shown(BaseModel):
    """A card's place in the chat. The message has the card's id."""

    kind: Literal["shown"] = "shown"


class Report(BaseModel):
    """From the program to the model: what the user decided on a card, or how its jobs ended."""

    kind: Literal["report"] = "report"
    card_id: str
    text: str
    pictures: Pictures = {}
    wakes: bool = True


class Situation(BaseModel):
    """From the program to the model: the parts of the present state that differ from what it was last told."""

    kind: Literal["situation"] = "situation"
    sections: dict[str, str]


class Checkpoint(BaseModel):
    """Stands for all that the model had seen up to a message: the whole state, and the gist of the talk."""

    kind: Literal["checkpoint"] = "checkpoint"
    up_to: int
    task_id: str
    sections: dict[str, str]
    gist: list[str]
    kept: dict[str, str]
    pictures: Pictures


Body = Annotated[Said | Replied | Shown | Report | Situation | Checkpoint, Field(discriminator="kind")]
