"""Links that each make one member. Only their digests are stored."""

import secrets
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, ForeignKey, delete, select
from sqlalchemy.orm import Mapped, mapped_column

from greenlight.accounts import users
from greenlight.accounts.users import User
from greenlight.core.errors import NotFound
from greenlight.core.ids import digest
from greenlight.core.tables import Moment, Row, now
from greenlight.core.transaction import Db

LIFETIME = timedelta(days=7)
SPENT = (
    "This invitation has been used, has expired or was withdrawn. Ask for a new link.",
    "这个邀请链接已被使用、已过期或已被撤回，请重新索取。",
)


class Invitation(Row):
    __tablename__ = "invitations"

    digest: Mapped[str] = mapped_column(unique=True)
    # Whom it is for, in the admin's words.
    note: Mapped[str]
    made_by: Mapped[str] = mapped_column(ForeignKey("users.id"))
    expires_at: Mapped[datetime] = mapped_column(Moment)


def make(db: Db, note: str) -> str:
    db.execute(delete(Invitation).where(Invitation.expires_at <= now()))
    secret = secrets.token_urlsafe(32)
    db.add(Invitation(digest=digest(secret), note=note, made_by=db.owner_id, expires_at=now() + LIFETIME))
    return secret


def listed(db: Db) -> list[Invitation]:
    return db.all(select(Invitation).where(Invitation.expires_at > now()).order_by(Invitation.created_at.desc()))


def withdraw(db: Db, which: ColumnElement[bool]) -> None:
    db.execute(delete(Invitation).where(which))


def check(db: Db, secret: str) -> None:
    if not db.scalar(select(Invitation.id).where(_opened_by(secret))):
        raise NotFound(*SPENT)


def accept(db: Db, secret: str, name: str, password_hash: str) -> User:
    """In a transaction of the new member. Of two that race, the database lets only one delete the invitation."""
    if not db.scalar(delete(Invitation).where(_opened_by(secret)).returning(Invitation.id)):
        raise NotFound(*SPENT)
    user = User(id=db.owner_id, password_hash=password_hash)
    db.add(user)
    users.give_name(db, user, name)
    return user


def _opened_by(secret: str) -> ColumnElement[bool]:
    return (Invitation.digest == digest(secret)) & (Invitation.expires_at > now())
