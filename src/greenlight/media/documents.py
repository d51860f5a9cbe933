"""The text of a file that a user brings."""

import re

from charset_normalizer import from_bytes

# Left open, the guess takes short Chinese text for Korean or Cyrillic.
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "big5"]
# A PDF can be all ASCII, and control characters decode in every encoding.
_NOT_TEXT = re.compile(r"\A%PDF-|[\x00-\x08\x0e-\x19\x1c-\x1f]")


def read_text(data: bytes) -> str | None:
    match = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if match is None or _NOT_TEXT.search(text := str(match)):
        return None
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
