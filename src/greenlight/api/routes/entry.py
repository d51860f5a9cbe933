"""The ways in. They lie outside /api, where everything but the health check wants to know who is asking."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field
from sqlalchemy import select

from greenlight.accounts import attempts, invitations, logins, passwords, users
from greenlight.accounts.users import Name, User
from greenlight.api import cookies
from greenlight.api.access import OPEN_TO_ALL, Keyholder, caller_of
from greenlight.core.database import database
from greenlight.core.errors import NotFound, Unauthorized
from greenlight.core.ids import new_id
from greenlight.core.transaction import EVERYONE, Db
from greenlight.core.wording import Line

router = APIRouter()

# Anyone can send these forms.
MOST_BYTES = 8192
WRONG = ("That name and password do not match.", "名字或密码不对。")


class LoginOptions(BaseModel):
    passwords: bool = Field(description="Someone here has one. Until then, the owner's token is the only way in.")


class SignIn(BaseModel, extra="forbid"):
    name: Name
    password: str = Field(max_length=passwords.LONGEST)


class Invited(BaseModel, extra="forbid"):
    invitation: Line = Field(description="What follows the # in the link.")


class Joining(SignIn, Invited):
    pass


@router.get(OPEN_TO_ALL)
async def health() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/api/{_rest:path}", include_in_schema=False)
async def no_such_route(_rest: str) -> None:
    """Any other address is the page's."""
    raise NotFound("There is no such route.")


@router.get("/login", include_in_schema=False)
async def follow_link(request: Request, token: str = "") -> RedirectResponse:
    """Trades the token for a cookie, and takes it out of the address bar."""
    keyholder: Keyholder = request.state.keyholder
    response = RedirectResponse("/", 303)
    # The link is opened at every start, and one browser is one login.
    already = await caller_of(request)
    if keyholder.accepts(token.strip()) and not (already and already.login_id and already.rank == "owner"):
        cookie = await database.write(keyholder.user_id, logins.start, cookies.browser(request), keyholder.token)
        cookies.set_login(request, response, cookie)
    return response


@router.get("/login/options")
def read_login_options() -> LoginOptions:
    with database.reading(EVERYONE) as db:
        return LoginOptions(passwords=bool(db.scalar(select(User.id).where(User.password_hash.is_not(None)).limit(1))))


@router.post("/login", status_code=204, max_body_size=MOST_BYTES)
async def sign_in(request: Request, response: Response, form: SignIn) -> None:
    user = await database.read(EVERYONE, users.named, form.name)
    address = request.client.host if request.client else ""
    allowed = attempts.counters(form.name, address, user, cookies.mark(request))
    if not await attempts.is_right(user, form.password, allowed) or not user:
        raise Unauthorized(*WRONG)

    def start(db: Db) -> str:
        # The password may have been changed while it was being checked.
        if users.current(db).password_hash != user.password_hash:
            raise Unauthorized(*WRONG)
        return logins.start(db, cookies.browser(request))

    cookies.set_login(request, response, await database.write(user.id, start))
    cookies.set_mark(request, response, user)


@router.post("/join/check", status_code=204, max_body_size=MOST_BYTES)
def check_invitation(form: Invited) -> None:
    """Does not use it up."""
    with database.reading(EVERYONE) as db:
        invitations.check(db, form.invitation)


@router.post("/join", status_code=204, max_body_size=MOST_BYTES)
async def join(request: Request, response: Response, form: Joining) -> None:
    await database.read(EVERYONE, invitations.check, form.invitation)
    password_hash = await passwords.hashed(form.password)

    def accept(db: Db) -> tuple[User, str]:
        user = invitations.accept(db, form.invitation, form.name, password_hash)
        return user, logins.start(db, cookies.browser(request))

    user, cookie = await database.write(new_id(), accept)
    cookies.set_login(request, response, cookie)
    cookies.set_mark(request, response, user)
