import random

import pytest

from greenlight.media.documents import read_text

SIMPLIFIED = "# 第一场\n内景，咖啡馆，白天。小雨推门进来，点了一杯热拿铁。\n"
TRADITIONAL = "# 第一場\n內景，咖啡館，白天。小雨推門進來，點了一杯熱拿鐵。\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((SIMPLIFIED, encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "gbk", "gb18030")),
        (TRADITIONAL, "big5"),
        ("Café “Olé”: £4.50 ☕\n", "utf-8"),
        ("", "utf-8"),
    ],
)
def test_text_is_read_in_its_encoding(text, encoding):
    assert read_text(text.encode(encoding)) == text


def test_newlines_are_normalised():
    assert read_text(b"one\r\ntwo\rthree\n") == "one\ntwo\nthree\n"


@pytest.mark.parametrize(
    "data",
    [b"%PDF-1.4\n1 0 obj\n<< >>\nendobj\n", b"PK\x03\x04\x14\0\0\0\x08\0", bytes(64), random.Random(1).randbytes(4000)],
    ids=["pdf", "zip", "zeros", "noise"],
)
def test_other_files_are_not_text(data):
    assert read_text(data) is None


@pytest.mark.parametrize("text", [SIMPLIFIED, "A plain brief, with one stray byte in it.\n"])
@pytest.mark.parametrize("stray", [b"\xff", b"\x92"])
def test_one_bad_byte_never_gives_garbage(text, stray):
    result = read_text(text.encode() + stray + text.encode())
    assert result is None or text in result
