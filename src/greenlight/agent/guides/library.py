"""The roles and Skills that a user has: ours, and their own, which replace ours by name."""

from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import UniqueConstraint, select
from sqlalchemy.orm import Mapped, mapped_column

from greenlight.agent.guides import folders
from greenlight.agent.guides.folders import Guide
from greenlight.core.tables import Owned, Typed
from greenlight.core.transaction import Db
from greenlight.core.wording import Words


class Skill(Owned):
    __tablename__ = "skills"
    __table_args__ = (UniqueConstraint("owner_id", "name"),)

    name: Mapped[str]
    title: Mapped[Words] = mapped_column(Typed(Words))
    description: Mapped[str]
    summary: Mapped[Words] = mapped_column(Typed(Words))
    files: Mapped[dict[str, str]] = mapped_column(Typed(dict[str, str]), deferred=True)


class Listed(BaseModel):
    name: str
    kind: Literal["role", "skill"]
    title: Words
    description: Words
    when_to_read: str
    own: bool


@cache
def _built_in(folder: str) -> dict[str, Guide]:
    root = Path(__file__).with_name(folder)
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in sorted(root.rglob("*.md"))}
    return {guide.name: guide for guide in folders.read(files, bytes.decode)}


def listed(db: Db) -> list[Listed]:
    roles = _built_in("roles")
    own = {skill.name: skill for skill in db.plain.rows(lambda: select(Skill).order_by(Skill.name))}
    guides: dict[str, Guide | Skill] = {**roles, **_built_in("skills"), **own}
    return [
        Listed(
            name=name,
            kind="role" if name in roles else "skill",
            title=each.title,
            description=each.summary,
            when_to_read=each.description,
            own=name in own,
        )
        for name, each in guides.items()
    ]


def find(db: Db, name: str) -> Guide | Skill | None:
    return _own(db, name) or _built_in("roles").get(name) or _built_in("skills").get(name)


def add(db: Db, guide: Guide) -> None:
    skill = _own(db, guide.name) or Skill(name=guide.name)
    skill.title, skill.description = guide.title, guide.description
    skill.summary, skill.files = guide.summary, guide.files
    db.insert(skill)


def remove(db: Db, name: str) -> None:
    if skill := _own(db, name):
        db.delete(skill)


def _own(db: Db, name: str) -> Skill | None:
    return db.scalar(select(Skill).where(Skill.name == name))
