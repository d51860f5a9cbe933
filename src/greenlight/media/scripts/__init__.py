"""A script as numbered elements, whether it is Fountain, typed in Chinese or English, or a table of shots."""

import re
from dataclasses import replace
from functools import lru_cache

from greenlight.media.scripts import fountain, title, typed
from greenlight.media.scripts.line import Line

__all__ = ["Line", "lines"]

# They come along with text that is pasted from a chat or a web page.
_UNSEEN = str.maketrans("", "", "\xad\u200b\u2060\ufeff")


@lru_cache(maxsize=4)  # A proposal reads its script for several checks.
def lines(text: str) -> list[Line]:
    """Numbered from 1. What is not recognised counts as action, so that it is never overlooked."""
    text = re.sub(r"\r\n?|[\f\u2028\u2029]", "\n", text.translate(_UNSEEN))
    # In Fountain, exactly two spaces keep a speech going over an empty line.
    text = re.sub(r"(?m)^(?!  $)[^\S\n]+$", "", text).replace("\xa0", " ")
    found = fountain.read(text) if fountain.is_fountain(text) else typed.read(text)
    return [replace(line, number=number) for number, line in enumerate(title.marked(list(found), text), 1)]
