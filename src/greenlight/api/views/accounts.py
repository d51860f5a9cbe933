"""Users' own accounts, as they see them."""

from datetime import datetime

from pydantic import Field
from sqlalchemy import select

from greenlight.accounts import invitations, logins, users
from greenlight.accounts.logins import LoginKind
from greenlight.accounts.users import User
from greenlight.api.views.nodes import View
from greenlight.core.transaction import Db
from greenlight.core.wording import Words


class AccountView(View):
    id: str
    name: str | None
    has_password: bool
    is_admin: bool
    is_alone: bool = Field(description="Nobody has joined this studio, or is invited to.")
    whom_to_ask: Words


class LoginView(View):
    id: str
    kind: LoginKind
    label: str
    created_at: datetime
    used_at: datetime | None = Field(description="To within an hour.")
    is_current: bool = False


class Secret(View):
    secret: str = Field(description="Shown this once: only its digest is kept.")


def account_view(db: Db) -> AccountView:
    user = users.current(db)
    return AccountView(
        id=user.id,
        name=user.name,
        has_password=bool(user.password_hash),
        is_admin=user.is_admin,
        is_alone=not db.scalar(select(User.id).where(User.id != user.id).limit(1)) and not invitations.listed(db),
        whom_to_ask=users.whom_to_ask(db),
    )


def login_views(db: Db, current_id: str | None) -> list[LoginView]:
    return [
        LoginView.model_validate(each).model_copy(update={"is_current": each.id == current_id})
        for each in logins.listed(db)
    ]
