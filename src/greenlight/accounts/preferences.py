"""A user's standing choices. None of them turns off the approval of proposals or costs."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field
from sqlalchemy import UniqueConstraint, select
from sqlalchemy.orm import Mapped, mapped_column

from greenlight.core.errors import Problem
from greenlight.core.money import Money
from greenlight.core.tables import Owned, Typed
from greenlight.core.transaction import Db
from greenlight.core.wording import Line


def _one_a_currency(amounts: list[Money]) -> list[Money]:
    if len({each.currency for each in amounts}) < len(amounts):
        raise Problem("Each currency can have one amount.", "每个币种只能填一个金额。")
    return amounts


MonthlyAmounts = Annotated[list[Money], Field(max_length=20), AfterValidator(_one_a_currency)]


class Preferences(BaseModel, extra="forbid"):
    confirm_small_edits: bool = Field(True, description="Ask before the agent moves or renames a node on request.")
    monthly_limits: MonthlyAmounts = Field([], description="At most one for each currency.")
    default_models: dict[Literal["image", "video", "audio"], Line] = Field({}, description="Each is tried first.")


class Saved(Owned):
    __tablename__ = "preferences"
    __table_args__ = (UniqueConstraint("owner_id"),)

    values: Mapped[Preferences] = mapped_column(Typed(Preferences), default=Preferences())
    chat_model: Mapped[str | None]


def read(db: Db) -> Preferences:
    return db.value(lambda: select(Saved.values)) or Preferences()


def save(db: Db, values: Preferences) -> None:
    saved = db.scalar(select(Saved)) or Saved()
    saved.values = values
    db.insert(saved)


def chat_model(db: Db) -> str | None:
    return db.scalar(select(Saved.chat_model))


def pick_chat_model(db: Db, name: str) -> None:
    saved = db.scalar(select(Saved)) or Saved()
    saved.chat_model = name
    db.insert(saved)
