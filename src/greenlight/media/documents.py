"""The text of a file that a user brings, judged by its content."""

import re
from dataclasses import dataclass

from charset_normalizer import from_bytes

from greenlight.core.errors import Problem, TooLarge
from greenlight.media import pdf, word

MAX_TEXT_MB = 20  # Several novels. Text is held whole in memory when it is read.

# Left open, the guess takes short Chinese text for Korean or Cyrillic.
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "big5", "cp1252"]
# A PDF can be all ASCII, and control characters decode in every encoding.
_NOT_TEXT = re.compile(r"\A%PDF-|[\x00-\x08\x0e-\x19\x1c-\x1f]")


@dataclass(frozen=True)
class Document:
    media_type: str
    text: str


def read_document(data: bytes) -> Document | None:
    if (text := pdf.read(data)) is not None:
        media_type = pdf.MEDIA_TYPE
    elif (text := word.read(data)) is not None:
        media_type = word.MEDIA_TYPE
    elif len(data) > MAX_TEXT_MB * 2**20:
        raise TooLarge(
            f"This is not a PDF or Word file, and plain text may have at most {MAX_TEXT_MB} MB. Split it into parts.",
            f"这不是 PDF 或 Word 文件，而纯文本不能超过 {MAX_TEXT_MB} MB。请拆分后重试。",
        )
    elif (text := read_text(data)) is not None:
        media_type = "text/plain"
    else:
        return None
    if not text.strip():
        raise Problem(
            "This document has no text. If it holds only pictures, add them as picture files.",
            "这个文档里没有文字。如果里面只有图片，请直接添加图片文件。",
        )
    return Document(media_type, text)


def read_text(data: bytes) -> str | None:
    match = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if match is None or _NOT_TEXT.search(text := str(match)):
        return None
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
