"""What admins, and whoever has the server's terminal, can do to an account. Each runs in that member's transaction."""

from pydantic import BaseModel, Field

from greenlight.accounts import attempts, invitations, logins, users
from greenlight.accounts.invitations import Invitation
from greenlight.accounts.preferences import MonthlyAmounts
from greenlight.core.errors import Forbidden
from greenlight.core.transaction import Db


class MemberChange(BaseModel, extra="forbid"):
    """A null leaves that as it is."""

    is_admin: bool | None = None
    active: bool | None = Field(None, description="Switched off, they cannot get in. Their work stays.")
    allowances: MonthlyAmounts | None = None


def change(db: Db, wanted: MemberChange, by_user_id: str) -> None:
    user = users.to_change(db)
    if user.rank == "owner" or user.id == by_user_id:
        raise Forbidden(
            "Neither the owner's standing nor your own can be changed.", "不能更改所有者或你自己的身份和额度。"
        )
    if wanted.is_admin is not None:
        user.rank = "admin" if wanted.is_admin else "member"
    if wanted.active is not None:
        user.active = wanted.active
    if wanted.allowances is not None:
        user.allowances = wanted.allowances
    if not user.active:
        logins.end_all(db)
    # Or they could let themselves back in under another name.
    if not (user.active and user.is_admin):
        invitations.withdraw(db, Invitation.made_by == user.id)


def reset_password(db: Db, password_hash: str) -> None:
    """The account may have been in other hands, so its tokens end too."""
    users.to_change(db).password_hash = password_hash
    logins.end_all(db)
    attempts.forget_all(db)
