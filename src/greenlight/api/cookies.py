"""What a browser keeps: its login, and the mark that it has signed in before."""

from fastapi import Request, Response

from greenlight.accounts import attempts, logins
from greenlight.accounts.users import User
from greenlight.core.ids import digest

# In this order, because each also claims to be those after it.
BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Chrome": "Chrome", "Safari": "Safari"}
SYSTEMS = {"Android": "Android", "like Mac": "iOS", "Mac": "macOS", "Windows": "Windows", "Linux": "Linux"}


def login(request: Request) -> str:
    return request.cookies.get(_name(request), "")


def mark(request: Request) -> str:
    return request.cookies.get(f"{_name(request)}_known", "")


def set_login(request: Request, response: Response, cookie: str) -> None:
    _set(request, response, _name(request), cookie)


def set_mark(request: Request, response: Response, user: User) -> None:
    _set(request, response, f"{_name(request)}_known", attempts.mark_for(user))


def browser(request: Request) -> str:
    """Enough for people to tell their logins apart."""
    agent = request.headers.get("user-agent", "")
    found = (next((name for sign, name in known.items() if sign in agent), "") for known in (BROWSERS, SYSTEMS))
    return " · ".join(filter(None, found))


def _name(request: Request) -> str:
    # Cookies ignore the port, so each home on a machine needs a name of its own.
    return f"greenlight_{digest(request.state.keyholder.user_id)[:8]}"


def _set(request: Request, response: Response, name: str, value: str) -> None:
    # Over plain HTTP a browser drops a Secure cookie. Anyone's word for HTTPS will do, since it only narrows.
    schemes = request.url.scheme, request.headers.get("x-forwarded-proto", ""), request.headers.get("origin", "")
    secure = any(each.startswith("https") for each in schemes)
    seconds = int(logins.BROWSER_LIFETIME.total_seconds())
    response.set_cookie(name, value, seconds, httponly=True, samesite="lax", secure=secure)
