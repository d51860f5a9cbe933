"""Expected failures. Each is worded in both languages where it is raised, and says what to do next."""

import re
from collections.abc import Iterator
from typing import Self

from greenlight.core.wording import Words

UNEXPECTED = Words(en="Greenlight hit an error. Its log has the details.", zh="Greenlight 内部出错，详情见日志。")

DISK_FULL = Words(
    en="Greenlight's disk is full, or cannot be written to. What was already saved is safe. "
    "Make room, or empty the trash, and try again.",
    zh="Greenlight 的磁盘已满或无法写入，已保存的内容不受影响。请清理磁盘或清空回收站后重试。",
)
# obstore passes the system's error on as text. These are ENOSPC, EFBIG, Linux's and macOS's EDQUOT, and Windows's own.
_NO_ROOM = re.compile(r"(?:Errno|os error) (?:28|27|122|69|112)\b|No usable temporary directory")
_NO_ROOM_IN_SQLITE = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")
_NO_ROOM_IN_POSTGRESQL = "53100"


class Problem(Exception):
    code = "invalid"
    status = 422

    def __init__(self, en: str, zh: str | None = None) -> None:
        """Leave `zh` out only where the reader is the chat model or a programmer."""
        super().__init__(en)
        self.words = Words(en=en, zh=zh or en)

    @classmethod
    def saying(cls, words: Words) -> Self:
        return cls(words.en, words.zh)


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


class DiskFull(Problem):
    code = "disk_full"
    status = 507


def causes(error: BaseException | None) -> Iterator[BaseException]:
    """It, and what led to it."""
    seen = []
    while error and error not in seen:
        yield error
        seen.append(error)
        error = error.__cause__ or error.__context__


def cause_of(error: BaseException) -> str:
    """In one line, and without the statement and values that SQLAlchemy adds."""
    return str(getattr(error, "orig", None) or error).strip().partition("\n")[0] or type(error).__name__


def is_disk_full(error: BaseException) -> bool:
    return any(
        (isinstance(each, OSError) and _NO_ROOM.search(str(each)))
        or getattr(each, "sqlite_errorname", None) in _NO_ROOM_IN_SQLITE
        or getattr(each, "sqlstate", None) == _NO_ROOM_IN_POSTGRESQL
        for each in causes(error)
    )
