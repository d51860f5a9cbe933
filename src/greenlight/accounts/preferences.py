"""A user's standing choices. None of them turns off the approval of proposals or costs."""

from typing import Literal

from pydantic import BaseModel, Field, field_validator
from sqlalchemy import UniqueConstraint, select
from sqlalchemy.orm import Mapped, mapped_column

from greenlight.core.database import Db
from greenlight.core.money import Money
from greenlight.core.tables import Owned, Typed
from greenlight.core.wording import Line


class Preferences(BaseModel, extra="forbid"):
    confirm_small_edits: bool = Field(True, description="Ask before the agent moves or renames a node on request.")
    monthly_limits: list[Money] = Field([], max_length=20, description="At most one for each currency.")
    default_models: dict[Literal["image", "video", "audio"], Line] = Field({}, description="Each is tried first.")

    @field_validator("monthly_limits")
    @classmethod
    def _one_a_currency(cls, limits: list[Money]) -> list[Money]:
        if len({each.currency for each in limits}) < len(limits):
            raise ValueError("each currency can have one limit")
        return limits


class Saved(Owned):
    __tablename__ = "preferences"
    __table_args__ = (UniqueConstraint("owner_id"),)

    values: Mapped[Preferences] = mapped_column(Typed(Preferences), default=Preferences())
    chat_model: Mapped[str | None]


def read(db: Db) -> Preferences:
    return db.scalar(select(Saved.values)) or Preferences()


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
