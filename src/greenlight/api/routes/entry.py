"""The ways in."""

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse

from greenlight.accounts import users
from greenlight.api.access import OPEN_TO_ALL, Keyholder
from greenlight.core.database import database
from greenlight.core.errors import NotFound

router = APIRouter()

YEAR_SECONDS = 365 * 24 * 3600


@router.get(OPEN_TO_ALL)
async def health() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/api/{_rest:path}", include_in_schema=False)
async def no_such_route(_rest: str) -> None:
    """Any other address is the page's."""
    raise NotFound("There is no such route.")


@router.get("/login", include_in_schema=False)
async def log_in(request: Request, token: str = "") -> RedirectResponse:
    """Trades the token for a cookie, and takes it out of the address bar."""
    keyholder: Keyholder = request.state.keyholder
    response = RedirectResponse("/", 303)
    if keyholder.accepts(token.strip()):
        cookie = await database.write(keyholder.user_id, users.log_in, keyholder.token)
        secure = request.url.scheme == "https"
        response.set_cookie(keyholder.cookie_name, cookie, YEAR_SECONDS, httponly=True, samesite="lax", secure=secure)
    return response
