"""A user's own name, password, logins and API tokens."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from greenlight.accounts import attempts, logins, passwords, users
from greenlight.accounts.logins import Login
from greenlight.accounts.users import Name, User
from greenlight.api import cookies
from greenlight.api.access import Asker, Owner
from greenlight.api.views.accounts import LoginView, Secret, login_views
from greenlight.core.database import database
from greenlight.core.errors import Forbidden
from greenlight.core.ids import digest
from greenlight.core.transaction import Db

router = APIRouter(prefix="/api/account")

WRONG = ("That is not your current password.", "当前密码不对。")


class AccountForm(BaseModel, extra="forbid"):
    name: Name
    password: str | None = Field(None, max_length=passwords.LONGEST, description="Null keeps the one that there is.")
    current_password: str = Field("", max_length=passwords.LONGEST, description="Needed once there is one.")


class TokenForm(BaseModel, extra="forbid"):
    label: Name


@router.put("", status_code=204)
async def save_account(asker: Asker, request: Request, response: Response, form: AccountForm) -> None:
    """A new password signs every other browser out. API tokens stay."""
    before = await database.read(asker.user_id, users.current)
    allowed = {digest("account", asker.user_id): attempts.FEW}
    if before.password_hash and not await attempts.is_right(before, form.current_password, allowed):
        raise Forbidden(*WRONG)
    password_hash = None if form.password is None else await passwords.hashed(form.password)

    def save(db: Db) -> User:
        user = users.to_change(db)
        if user.password_hash != before.password_hash:
            raise Forbidden(*WRONG)
        users.give_name(db, user, form.name)
        if password_hash:
            user.password_hash = password_hash
            logins.end_other_browsers(db, asker.login_id)
        return user

    cookies.set_mark(request, response, await database.write(asker.user_id, save))


@router.get("/logins")
def list_logins(asker: Asker) -> list[LoginView]:
    """Browsers and API tokens."""
    with database.reading(asker.user_id) as db:
        return login_views(db, asker.login_id)


@router.post("/tokens")
def add_token(owner: Owner, form: TokenForm) -> Secret:
    with database.writing(owner) as db:
        return Secret(secret=logins.add_token(db, form.label))


@router.delete("/logins/{login_id}", status_code=204)
def revoke_login(owner: Owner, login_id: str) -> None:
    """Also how a browser signs out."""
    with database.writing(owner) as db:
        db.delete(db.require(Login, login_id))
