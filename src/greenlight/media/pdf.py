"""The text layer of a PDF."""

import re
from contextlib import closing
from ctypes import c_double
from threading import Lock
from typing import Any

from greenlight.core.errors import Problem, TooLarge

MEDIA_TYPE = "application/pdf"
MAX_PAGES = 5000  # A long novel has 1,500.
_PARAGRAPH_GAP = 1.4  # Times the usual distance between lines.

# PDFium is not thread-safe, even across documents. All is closed under the lock, so no finaliser calls it later.
_PDFIUM = Lock()


def read(data: bytes) -> str | None:
    if not re.match(rb"(\xef\xbb\xbf)?\s{0,1000}%PDF-", data):
        return None
    import pypdfium2 as pdfium  # type: ignore[import-untyped]

    try:
        with _PDFIUM, pdfium.PdfDocument(data) as document:
            if len(document) > MAX_PAGES:
                raise TooLarge(
                    f"This PDF has more than {MAX_PAGES} pages. Split it into parts.",
                    f"这个 PDF 超过 {MAX_PAGES} 页。请拆分后重试。",
                )
            pages = []
            for page in document:
                with closing(page):
                    pages.append(_paragraphs(page.get_textpage()))
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise Problem(
                "This PDF is locked with a password. Save a copy without it, and add that.",
                "这个 PDF 有密码保护。请另存一份不带密码的再添加。",
            ) from error
        raise Problem(
            "This PDF is damaged or cut short. Export it again.", "这个 PDF 已损坏或不完整。请重新导出。"
        ) from error
    # PDFium gives U+0002 for a hyphen at the end of a line.
    if text := "\n\n".join(pages).replace("\x02", "-").replace("\0", "").strip():
        return text
    raise Problem(
        "This PDF has no text layer: it may be a scan. Run text recognition (OCR) on it, or paste the text.",
        "这个 PDF 没有文字层，可能是扫描件。请先做文字识别（OCR），或直接粘贴文字。",
    )


def _paragraphs(page: Any) -> str:
    """With a blank line where the page has a gap, which is all that parts a screenplay's dialogue from its action."""
    rows = page.get_text_bounded().split("\r\n")
    drops = _drops(page)
    pitches = sorted(drop for drop in drops if drop > 0)
    if not pitches or len(drops) != len(rows) - 1:  # Some text lies off the page.
        return "\n".join(rows)
    gap = _PARAGRAPH_GAP * pitches[len(pitches) // 10]
    return "".join(row + ("\n\n" if drop > gap else "\n") for row, drop in zip(rows, [*drops, 0], strict=True))[:-1]


def _drops(page: Any) -> list[float]:
    """How far the baseline falls at each line break."""
    from pypdfium2 import raw

    def baseline(offset: int) -> float:
        x, y = c_double(), c_double()
        raw.FPDFText_GetCharOrigin(page, raw.FPDFText_GetCharIndexFromTextIndex(page, offset), x, y)
        return y.value

    drops, offset = [], 0
    for row in page.get_text_range().split("\r\n")[:-1]:
        offset += len(row.encode("utf-16-le")) // 2 + 2
        drops.append(baseline(offset - 3) - baseline(offset))
    return drops
