"""What proves who is asking: a browser's cookie or an API token. Only their digests are stored."""

import secrets
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from sqlalchemy import String, bindparam, delete, select, update
from sqlalchemy.orm import Mapped, mapped_column

from greenlight.accounts.users import Rank, User
from greenlight.core.database import database
from greenlight.core.errors import Problem
from greenlight.core.ids import digest
from greenlight.core.tables import Moment, Owned, now
from greenlight.core.transaction import Db

LoginKind = Literal["browser", "token"]

BROWSER_LIFETIME = timedelta(days=365)
# So that asking who someone is stays a read.
USE_NOTED_EVERY = timedelta(hours=1)
MOST_TOKENS = 50


class Login(Owned):
    __tablename__ = "logins"

    digest: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[LoginKind] = mapped_column(String, server_default="browser")
    # The browser and its system, or what the user called the token.
    label: Mapped[str] = mapped_column(server_default="")
    used_at: Mapped[datetime | None] = mapped_column(Moment)


class Caller(NamedTuple):
    user_id: str
    rank: Rank
    # Null for the owner's own token.
    login_id: str | None = None
    used_at: datetime | None = None

    @property
    def is_use_noted(self) -> bool:
        return not self.login_id or bool(self.used_at and now() - self.used_at < USE_NOTED_EVERY)


_CALLER = (
    select(User.id, User.rank, Login.id, Login.used_at)
    .join(Login, Login.owner_id == User.id)
    .where(User.active, (Login.digest == bindparam("plain")) | (Login.digest == bindparam("traded")))
    .where((Login.kind == "token") | (Login.created_at > bindparam("oldest")))
)


def identify(secret: str, owner_token: str) -> Caller | None:
    """Every request pays for this, so it is one ready-made query with no session around it."""
    values = {"plain": digest(secret), "traded": digest(owner_token, secret), "oldest": now() - BROWSER_LIFETIME}
    with database.reader.connect() as connection:
        found = connection.execute(_CALLER, values).first()
    return Caller(*found) if found else None


def note_use(db: Db, login_id: str | None) -> None:
    db.execute(update(Login).where(Login.id == login_id).values(used_at=now()))


def start(db: Db, label: str, *traded_for: str) -> str:
    """Gives the cookie. One that was traded for the owner's token ends when that token changes."""
    cookie = secrets.token_urlsafe(32)
    db.insert(Login(digest=digest(*traded_for, cookie), label=label, used_at=now()))
    return cookie


def add_token(db: Db, label: str) -> str:
    if sum(login.kind == "token" for login in listed(db)) >= MOST_TOKENS:
        raise Problem(
            f"You have {MOST_TOKENS} tokens, which is the most. Revoke one first.",
            f"最多只能有 {MOST_TOKENS} 个令牌，请先撤销一个。",
        )
    token = f"gl_{secrets.token_urlsafe(32)}"
    db.insert(Login(digest=digest(token), kind="token", label=label))
    return token


def listed(db: Db) -> list[Login]:
    return db.all(select(Login).order_by(Login.created_at.desc()))


def end_other_browsers(db: Db, login_id: str | None) -> None:
    db.execute(delete(Login).where(Login.kind == "browser", Login.id != login_id))


def end_all(db: Db) -> None:
    db.execute(delete(Login).where(Login.owner_id == db.owner_id))
