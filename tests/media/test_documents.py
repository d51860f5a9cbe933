import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from greenlight.core.errors import Problem, TooLarge
from greenlight.media.documents import Document, read_document, read_text
from tests.support.files import docx, docx_of_markup, pdf

SIMPLIFIED = "# 第一场\n内景，咖啡馆，白天。小雨推门进来，点了一杯热拿铁。\n"
TRADITIONAL = "# 第一場\n內景，咖啡館，白天。小雨推門進來，點了一杯熱拿鐵。\n"
COMPOUND = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((SIMPLIFIED, encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "gbk", "gb18030")),
        *((text, "gbk") for text in ("你好", "价格：19元", "商品名称")),
        pytest.param("001,latte\n" * 3000 + "002,拿铁\n", "gbk", id="one Chinese name in a long list"),
        (TRADITIONAL, "big5"),
        ("買一送一", "big5"),
        ("It’s on", "cp1252"),
        ("Café “Olé”: £4.50 ☕\n", "utf-8"),
        ("We don’t want a busy poster. It’s the café’s autumn menu.\n", "cp1252"),
        ("Café “Olé”: £4.50 – today only\n", "cp1252"),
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


@pytest.mark.parametrize(
    "text", [SIMPLIFIED, "秋日第一杯", "A plain brief, with one stray byte.\n", "Price £5", "It’s on"]
)
@pytest.mark.parametrize("stray", [b"\xff", b"\x92"])
def test_one_bad_byte_never_gives_garbage(text, stray):
    result = read_text(text.encode() + stray + text.encode())
    assert result is None or text in result


def test_markdown_is_plain_text():
    assert read_document(SIMPLIFIED.encode("gbk")) == Document("text/plain", SIMPLIFIED)


def test_a_shot_table_keeps_its_place_and_its_rows():
    found = read_document(docx("分镜", [["镜号", "画面", "台词"], ["1", "推门\n特写", ""]], "The end"))
    assert found.media_type.endswith("wordprocessingml.document")
    assert found.text == "分镜\n| 镜号 | 画面 | 台词 |\n| 1 | 推门 / 特写 |  |\n\nThe end"


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ('<w:p><w:r><w:drawing><a:blip r:embed="rId9"/></w:drawing><w:t>Kept</w:t></w:r></w:p>', "Kept"),
        ("<w:p><w:r><w:t>a</w:t><w:br/><w:t>b</w:t><w:tab/><w:t>c</w:t></w:r></w:p>", "a\nb\tc"),
        (
            "<w:p><w:moveFrom><w:r><w:t>old</w:t></w:r></w:moveFrom><w:ins><w:r><w:t>new</w:t></w:r></w:ins></w:p>",
            "new",
        ),
        ('<w:tr><w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr></w:tc><w:tc><w:t>c</w:t></w:tc></w:tr>', "|  |  | c |"),
        (
            "<w:r><w:rPr><w:vanish/></w:rPr><w:t>a</w:t></w:r>"
            '<w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t>b</w:t></w:r>',
            "b",
        ),
    ],
    ids=["broken image link", "breaks", "tracked changes", "merged cells", "hidden text"],
)
def test_word_markup_reads_as_it_shows(markup, text):
    assert read_document(docx_of_markup(markup)).text == text


def test_automatic_list_numbers_are_written_out():
    def level(depth, format, text):
        return (
            f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{format}"/>'
            f'<w:lvlText w:val="{text}"/></w:lvl>'
        )

    def rule(name, depth=0):
        return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{name}"/></w:numPr>'

    numbering = (
        f'<w:abstractNum w:abstractNumId="0">{level(0, "chineseCounting", "第%1场")}{level(1, "lowerLetter", "%2)")}'
        f'</w:abstractNum><w:abstractNum w:abstractNumId="1">{level(0, "bullet", "o")}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="1"/></w:num>'
        '<w:num w:numId="3"><w:abstractNumId w:val="0"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="20"/></w:lvlOverride></w:num>'
    )
    styles = f'<w:style w:styleId="Scene"><w:pPr>{rule(1)}</w:pPr></w:style>'
    rules = [
        rule(1),
        rule(1, 1),
        rule(1, 1),
        '<w:pStyle w:val="Scene"/>',
        rule(1, 1),
        rule(2),
        rule(3),
        rule(3),
        rule(0),
    ]
    body = "".join(f"<w:p><w:pPr>{each}</w:pPr><w:r><w:t>x</w:t></w:r></w:p>" for each in rules)
    text = read_document(docx_of_markup(body, numbering=numbering, styles=styles)).text
    assert text == "第一场 x\na) x\nb) x\n第二场 x\na) x\n- x\n第二十场 x\n第二十一场 x\nx"


def test_pdf_pages_are_read_in_order_from_many_threads():
    data = pdf("第一场：咖啡馆", "Scene two")
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(read_document, [data] * 40)) == {Document("application/pdf", "第一场：咖啡馆\n\nScene two")}


def locked_pdf():
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%s)/U(%s)>>/Root" % (b"o" * 32, b"u" * 32)
    return lock.join(pdf("Secret").rsplit(b"/Root", 1))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b" \n", "no text"),
        (lambda: docx(""), "no text"),
        (lambda: docx("Brief")[:-40], "damaged"),
        (lambda: docx_of_markup("<w:p>"), "damaged"),
        (lambda: COMPOUND + "WordDocument".encode("utf-16-le"), "old format"),
        (lambda: COMPOUND + "Workbook".encode("utf-16-le"), r"old format \(.xls"),
        (lambda: rb"{\rtf1\ansi Brief}", "old format"),
        (lambda: COMPOUND + "EncryptedPackage".encode("utf-16-le"), "password"),
        (lambda: pdf(""), "no text layer"),
        (lambda: pdf("Brief")[:300], "damaged"),
        (locked_pdf, "password"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(Problem, match=cause) as refusal:
        read_document(make())
    assert refusal.value.words.zh != refusal.value.words.en


@pytest.mark.parametrize(
    ("limit", "make"), [("documents.MAX_TEXT_MB", str.encode), ("office.MAX_UNPACKED_MB", docx), ("pdf.MAX_PAGES", pdf)]
)
def test_limits(monkeypatch, limit, make):
    monkeypatch.setattr(f"greenlight.media.{limit}", 0)
    with pytest.raises(TooLarge):
        read_document(make("Brief"))


def test_other_office_files_are_not_documents():
    assert read_document(docx("Slide").replace(b"word/document", b"ppt/slides/s1")) is None
    assert read_document(COMPOUND + "PowerPoint Document".encode("utf-16-le")) is None
