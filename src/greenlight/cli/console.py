"""The terminal. Replies and cards go to standard output; progress and errors to standard error."""

import io
import locale
import os
import re
import sys

from rich.console import Console

from greenlight.core.wording import Language, language_of

# Markup is off: users' and models' text must stay text.
out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)
language: Language = "en"


def set_up() -> None:
    global language
    # Windows sets none of these, and calls it "Chinese (Simplified)_China".
    named = next(
        filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), locale.setlocale(locale.LC_CTYPE)
    )
    language = "zh" if named.lower().startswith(("zh", "chinese")) else "en"
    # A GBK console cannot print everything that a model writes.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def follow_language_of(text: str) -> None:
    global language
    language = language_of(text)


def say(en: str, zh: str) -> str:
    return zh if language == "zh" else en


def plain(text: str) -> str:
    """Without control characters, with which a model could redraw a price."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)


def note(text: str, style: str = "dim") -> None:
    err.print(plain(text), style=style, soft_wrap=True)


def can_ask() -> bool:
    """Piped input is never taken for an answer: inside a shell loop it is the rest of that loop's list."""
    return sys.stdin is not None and sys.stdin.isatty()


def ask(prompt: str) -> str:
    """Raises EOFError."""
    return err.input(plain(prompt), markup=False, emoji=False).strip()
