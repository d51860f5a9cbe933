"""Who is asking: the owner's token, or a browser's login."""

import secrets

from sqlalchemy import select
from sqlalchemy.orm import Mapped, mapped_column

from greenlight.core.database import Db
from greenlight.core.ids import digest
from greenlight.core.tables import Owned, Row


class User(Row):
    __tablename__ = "users"


class Login(Owned):
    __tablename__ = "logins"

    # Covers the token that it was traded for, so changing that token signs every browser out.
    digest: Mapped[str] = mapped_column(unique=True)


def first_user_id(db: Db) -> str:
    user = db.scalar(select(User).order_by(User.created_at).limit(1)) or User()
    db.add(user)
    db.flush()
    return user.id


def log_in(db: Db, token: str) -> str:
    cookie = secrets.token_urlsafe(32)
    db.insert(Login(digest=digest(token, cookie)))
    return cookie


def logged_in_user_id(db: Db, token: str, cookie: str) -> str | None:
    return db.scalar(select(Login.owner_id).where(Login.digest == digest(token, cookie)))
