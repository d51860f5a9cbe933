"""The people of a studio. The first is its owner, who needs no name until they want one."""

import unicodedata
from typing import Annotated, Literal

from pydantic import StringConstraints
from sqlalchemy import String, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Mapped, mapped_column

from greenlight.core.errors import Conflict, NotFound, Problem
from greenlight.core.money import Money
from greenlight.core.tables import Row, Typed
from greenlight.core.transaction import Db
from greenlight.core.wording import Words

Rank = Literal["owner", "admin", "member"]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60, pattern=r"^[^\x00]*$")]

ADMINS_NAMED = 3


class User(Row):
    __tablename__ = "users"

    name: Mapped[str | None]
    # The name as it is compared.
    handle: Mapped[str | None] = mapped_column(unique=True, index=True)
    password_hash: Mapped[str | None]
    rank: Mapped[Rank] = mapped_column(String, server_default="member")
    active: Mapped[bool] = mapped_column(server_default="1")
    # For each calendar month. They bind members alone.
    allowances: Mapped[list[Money]] = mapped_column(Typed(list[Money]), server_default="[]")

    @property
    def is_admin(self) -> bool:
        return self.rank != "member"


def owner_id(db: Db) -> str:
    """Made on first use."""
    user = db.scalar(select(User).where(User.rank == "owner")) or User(rank="owner")
    db.add(user)
    db.flush()
    return user.id


def current(db: Db) -> User:
    """The one whom this transaction acts for."""
    if not (user := db.plain.find(User, db.owner_id)):
        raise NotFound("There is no such member.", "找不到这位成员。")
    return user


def to_change(db: Db) -> User:
    return db.get_one(User, current(db).id)


def listed(db: Db) -> list[User]:
    return db.all(select(User).order_by(User.created_at))


def handle(name: str) -> str:
    """Case, spacing and full-width letters make no difference."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def named(db: Db, name: str) -> User | None:
    return db.scalar(select(User).where(User.handle == handle(name)))


def give_name(db: Db, user: User, name: str) -> None:
    name = " ".join(name.split())
    if not name.isprintable() or not any(map(str.isalnum, name)):
        raise Problem(
            "A name needs a letter or digit, and no hidden characters.", "名字需包含文字或数字，且不含隐藏字符。"
        )
    user.name, user.handle = name, handle(name)
    try:
        db.flush()
    except IntegrityError:
        raise Conflict("That name is taken. Choose another.", "这个名字已有人使用，请换一个。") from None


def whom_to_ask(db: Db) -> Words:
    admins = select(User.name).where(User.rank != "member", User.active).order_by(User.created_at)
    names = db.all(admins.limit(ADMINS_NAMED))
    return Words(
        en=" or ".join(name or "the studio's owner" for name in names),
        zh=f"管理员（{'、'.join(name or '工作室所有者' for name in names)}）",
    )
