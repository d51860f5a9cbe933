"""The log: one line for each thing that happened, with its facts passed as `extra`.

Only ids, states and names of our own are passed. Others' words could quote a prompt or a key, so of an exception there
is its type and stack, and its message only if the system or the database wrote it.
"""

import json
import logging
import re
import traceback
from datetime import UTC, datetime

from pydantic import SecretStr

from greenlight.core.errors import cause_of, causes
from greenlight.core.settings import Settings

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}
# A link's path can be its signature too, and an address can hold a password.
_URL = re.compile(r"([a-z][a-z0-9+]*://)(?:\S*@)?([^\s/?#'\"]*)[^\s'\"]*", re.I)


class Formatter(logging.Formatter):
    def __init__(self, settings: Settings | None) -> None:
        super().__init__()
        self._as_json = settings is not None and settings.log_format == "json"
        secrets = (value.get_secret_value() for _, value in settings or () if isinstance(value, SecretStr))
        self._secrets = list(filter(None, secrets))

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        # Libraries put the values that they were working on in the lines after the first.
        message = self._clean(record.getMessage().strip().partition("\n")[0])
        given = {name: value for name, value in vars(record).items() if name not in _STANDARD and value is not None}
        facts = {name: value if isinstance(value, int) else self._clean(str(value)) for name, value in given.items()}
        error = self._clean(_describe(record.exc_info[1])) if record.exc_info and record.exc_info[1] else ""
        if self._as_json:
            line = {"time": time, "level": record.levelname.lower(), "logger": record.name, "message": message}
            return json.dumps(line | facts | ({"error": error} if error else {}))
        pairs = "".join(f" {name}={json.dumps(value, ensure_ascii=False)}" for name, value in facts.items())
        return f"{time} {record.levelname} {message}{pairs}\n{error}".rstrip()

    def _clean(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[secret]")
        return _URL.sub(r"\1\2", text)


def set_up(settings: Settings | None = None) -> None:
    """To standard error. Without settings, for a command that talks to a person, only warnings."""
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(settings))
    logging.basicConfig(handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("greenlight").setLevel(settings.log_level.upper() if settings else logging.WARNING)
    # Finding none, DBOS would add a handler of its own and keep its lines from ours.
    logging.getLogger("dbos").addHandler(logging.NullHandler())
    # It says so of every waiting job when we stop.
    handler.addFilter(lambda record: not str(record.msg).startswith("Asyncio task cancelled for workflow"))


def outline(error: BaseException) -> str:
    """What led to it, by types and HTTP statuses."""
    return " < ".join(f"{type(each).__name__} {getattr(each, 'status_code', '')}".strip() for each in causes(error))


def _describe(error: BaseException) -> str:
    lines = []
    for each in causes(error):
        is_plain = isinstance(each, OSError) or type(each).__module__.startswith(("sqlite3", "psycopg"))
        lines.append(type(each).__name__ + (f": {cause_of(each)}" if is_plain else ""))
        frames = traceback.extract_tb(each.__traceback__)
        lines += [f"  {frame.filename}:{frame.lineno} in {frame.name}" for frame in reversed(frames)]
    return "\n".join(lines)
