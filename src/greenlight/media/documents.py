"""The text of a file that a user brings, judged by its content."""

import re
from dataclasses import dataclass

from greenlight.core.errors import Problem, TooLarge
from greenlight.media import delimited, excel, office, pdf, word

MAX_TEXT_MB = 20  # Several novels. Text is held whole in memory when it is read.

# Left open, the guess takes short Chinese text for Korean or Cyrillic.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "big5", "cp1252"]
# A PDF can be all ASCII, and control characters decode in every encoding.
_NOT_TEXT = re.compile(r"\A%PDF-|[\x00-\x08\x0e-\x19\x1c-\x1f]")
# What UTF-8 with a stray byte in it turns into, as Windows-1252 and as GB18030.
_TRAIL = re.escape(bytes(range(0x80, 0xC0)).decode("cp1252", "ignore"))
_GARBLED = re.compile(rf"[ÂÃ][{_TRAIL}]|[â-éïð][{_TRAIL}]{{2}}|[锛銆鈥\ue000-\uf8ff]")


@dataclass(frozen=True)
class Document:
    media_type: str
    text: str


def read_document(data: bytes) -> Document | None:
    office.refuse_unreadable(data)
    if (text := pdf.read(data)) is not None:
        media_type = pdf.MEDIA_TYPE
    elif (text := word.read(data)) is not None:
        media_type = word.MEDIA_TYPE
    elif (text := excel.read(data)) is not None:
        media_type = excel.MEDIA_TYPE
    elif len(data) > MAX_TEXT_MB * 2**20:
        raise TooLarge(
            f"This is not a PDF, Word or Excel file, and plain text may have at most {MAX_TEXT_MB} MB. Split it up.",
            f"这不是 PDF、Word 或 Excel 文件，而纯文本不能超过 {MAX_TEXT_MB} MB。请拆分后重试。",
        )
    elif (text := read_text(data)) is not None:
        table = delimited.read(text)
        media_type, text = (delimited.MEDIA_TYPE, table) if table else ("text/plain", text)
    else:
        return None
    if not text.strip():
        raise Problem(
            "This document has no text. If it holds only pictures, add them as picture files.",
            "这个文档里没有文字。如果里面只有图片，请直接添加图片文件。",
        )
    return Document(media_type, text)


def read_text(data: bytes) -> str | None:
    import chardet

    # Lines of plain ASCII would outweigh the few Chinese names in a list. Zero bytes are UTF-16's, or not text.
    telling = data if b"\0" in data else b"\n".join(line for line in data.split(b"\n") if not line.isascii())
    encoding = chardet.detect(telling, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    if not encoding or _NOT_TEXT.search(text := data.decode(encoding, "replace")):
        return None
    if not encoding.lower().startswith("utf") and _GARBLED.search(text):
        return None
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
