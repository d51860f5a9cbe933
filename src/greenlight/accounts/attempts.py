"""Limits guesses at passwords. They are counted in the database, alike for names that exist and names that do not.

A stranger's guesses count against their own address long before they count against the name. A browser that has
signed in before carries a mark and is counted by itself, so no stranger can keep it out.
"""

import hmac
import math
import secrets
from contextlib import suppress
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network

from sqlalchemy import delete, select
from sqlalchemy.orm import Mapped, mapped_column

from greenlight.accounts import passwords, users
from greenlight.accounts.users import User
from greenlight.core.database import database
from greenlight.core.errors import Problem
from greenlight.core.ids import digest, new_id
from greenlight.core.tables import Row, now
from greenlight.core.transaction import Db

WINDOW = timedelta(minutes=15)
# For one name from one place; then for one name from anywhere, and from one place for any name.
FEW, MANY = 5, 30


class TooManyAttempts(Problem):
    code = "too_many_attempts"
    status = 429


class Attempt(Row):
    __tablename__ = "attempts"

    # A digest, because people type their password into the field for the name.
    counter: Mapped[str] = mapped_column(index=True)


def counters(name: str, address: str, user: User | None, mark: str) -> dict[str, int]:
    """With how many failures each allows. The narrowest comes first."""
    if user and hmac.compare_digest(mark.encode(), mark_for(user, mark.partition(".")[0]).encode()):
        return {digest("browser", mark): FEW}
    name = users.handle(name)
    # One line is given a whole /64.
    with suppress(ValueError):
        address = str(IPv6Address(address).ipv4_mapped or IPv6Network((address, 64), strict=False))
    return {digest("pair", name, address): FEW, digest("name", name): MANY, digest("address", address): MANY}


def mark_for(user: User, browser: str = "") -> str:
    """Signed with the password's salted hash, so a new password forgets the browsers that knew the old one."""
    browser = browser or secrets.token_urlsafe(12)
    return f"{browser}.{hmac.new((user.password_hash or user.id).encode(), browser.encode(), 'sha256').hexdigest()}"


async def is_right(user: User | None, password: str, allowed: dict[str, int]) -> bool:
    """The attempt is counted before it is checked, so that guesses sent together are limited too."""
    counted = await database.write(Attempt.__tablename__, _count, allowed)
    if right := await passwords.matches(user.password_hash if user and user.active else None, password):
        forgiven = delete(Attempt).where(Attempt.id.in_(counted) | (Attempt.counter == next(iter(allowed))))
        await database.write(Attempt.__tablename__, lambda db: db.execute(forgiven))
    return right


def forget_all(db: Db) -> None:
    db.execute(delete(Attempt))


def _count(db: Db, allowed: dict[str, int]) -> list[str]:
    db.execute(delete(Attempt).where(Attempt.created_at <= now() - WINDOW))
    for counter, most in allowed.items():
        times = db.all(select(Attempt.created_at).where(Attempt.counter == counter))
        # A refusal is not counted, so knocking on does not make the wait longer.
        if len(times) >= most:
            minutes = math.ceil((min(times) + WINDOW - now()) / timedelta(minutes=1))
            raise TooManyAttempts(
                f"Too many wrong passwords. Try again in {minutes} min.", f"密码输错次数太多，请 {minutes} 分钟后再试。"
            )
    attempts = [Attempt(id=new_id(), counter=counter) for counter in allowed]
    db.add_all(attempts)
    return [each.id for each in attempts]
