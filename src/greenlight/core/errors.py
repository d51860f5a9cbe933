"""Expected failures. Each is worded in both languages where it is raised, and says what to do next."""

from greenlight.core.wording import Words

UNEXPECTED = Words(en="Greenlight hit an error. Its log has the details.", zh="Greenlight 内部出错，详情见日志。")


class Problem(Exception):
    code = "invalid"
    status = 422

    def __init__(self, en: str, zh: str | None = None) -> None:
        """Leave `zh` out only where the reader is the chat model or a programmer."""
        super().__init__(en)
        self.words = Words(en=en, zh=zh or en)


class NotFound(Problem):
    code = "not_found"
    status = 404


class Conflict(Problem):
    code = "conflict"
    status = 409


class TooLarge(Problem):
    code = "too_large"
    status = 413


class Unauthorized(Problem):
    code = "unauthorized"
    status = 401


class Forbidden(Problem):
    code = "forbidden"
    status = 403
