from datetime import date, time
from io import BytesIO
from zipfile import ZipFile

import pytest

from greenlight.core.errors import Problem, TooLarge
from greenlight.media.documents import Document, read_document
from tests.support.files import xlsx


def rewritten(data, old, new):
    output = BytesIO()
    with ZipFile(BytesIO(data)) as source, ZipFile(output, "w") as target:
        parts = {name: source.read(name) for name in source.namelist()}
        assert any(old in part for part in parts.values())
        for name, part in parts.items():
            target.writestr(name, part.replace(old, new))
    return output.getvalue()


@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|", ", "])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_csv_cells_stay_as_they_were_written(delimiter, encoding):
    rows = [["秋季价目表"], [], ["货号", "品名", "价格"], ["007", '"拿铁, ""大杯""\n热"', "19.90"], ["008", "美式", ""]]
    data = "\r\n".join(map(delimiter.join, rows)).encode(encoding)
    table = '| 秋季价目表 |\n| 货号 | 品名 | 价格 |\n| 007 | 拿铁, "大杯" / 热 | 19.90 |\n| 008 | 美式 |'
    assert read_document(data) == Document("text/csv", table)


def test_a_decimal_comma_is_no_delimiter():
    assert read_document(b"sep=;\nName;Price\nLatte;4,50\n").text == "| Name | Price |\n| Latte | 4,50 |"


@pytest.mark.parametrize(
    "text",
    [
        "Hello, world\nGoodbye, moon\n",
        "Now 1,299\nWas 1,599\n",
        "小雨：你好,我来了\n阿明：好的,请坐\n",
        "\t\tMAYA\n\tHello.\n\t\tBEN\n\tHi.\n",
        "| Name | Price |\n|---|---|\n| Latte | 4 |\n",
        'Name,Size\n"Latte,12\nMocha,16\n',
    ],
)
def test_what_is_not_plainly_csv_is_left_as_it_is(text):
    assert read_document(text.encode()) == Document("text/plain", text)


def test_excel_values_are_as_the_sheet_shows_them():
    shown = {
        (19.9, "0.00"): "19.90",
        (0.15, "0%"): "15%",
        (1299, '"¥"#,##0.00'): "¥1,299.00",
        (19.9, "_ [$￥-804]* #,##0.00_ ;_ [$￥-804]* \\-#,##0.00_ ;_ @_ "): "￥19.90",
        (42, "00000"): "00042",
        (5, '0"秒"'): "5秒",
        (date(2026, 10, 1), 'yyyy"年"m"月"d"日"'): "2026年10月1日",
        (date(2026, 10, 1), "mm-dd-yy"): "2026-10-01",
        (time(0, 5), "h:mm"): "0:05",
        "007": "007",
        6901234567892: "6901234567892",
        0.1 + 0.2: "0.3",
        True: "TRUE",
    }
    found = read_document(xlsx(prices=[[cell] for cell in shown]))
    assert found.media_type.endswith("spreadsheetml.sheet")
    assert found.text.splitlines() == [f"| {text} |" for text in shown.values()]


def test_a_chinese_built_in_date_is_no_serial_number():
    data = rewritten(xlsx(dates=[[(46296, "0.00")]]), b'numFmtId="2"', b'numFmtId="31"')
    assert read_document(data).text == "| 2026-10-01 |"


def test_a_formula_gives_its_result_or_else_itself():
    data = xlsx(sums=[["=1+2", "=2+2", None, "end"]])
    assert read_document(rewritten(data, b"1+2</f>", b"1+2</f><v>3</v>")).text == "| 3 | =2+2 |  | end |"


def test_every_visible_sheet_is_read_whatever_size_it_states():
    data = xlsx(Coffee=[["Latte", 19], ["Mocha", 21]], Empty=[], Costs=[["Secret"]], Tea=[["Oolong"]], hidden="Costs")
    text = read_document(rewritten(data, b'ref="A1:B2"', b'ref="A1:A1"')).text
    assert text == "| # Coffee |\n| Latte | 19 |\n| Mocha | 21 |\n| # Tea |\n| Oolong |"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: xlsx(blank=[]), "no text"),
        (lambda: xlsx(prices=[[1]])[:-200], "damaged"),
        (lambda: rewritten(xlsx(prices=[[1]]), b"</row>", b""), "damaged"),
    ],
)
def test_an_unreadable_workbook_is_refused(make, cause):
    with pytest.raises(Problem, match=cause):
        read_document(make())


@pytest.mark.parametrize("limit", ["MAX_CELLS", "MAX_CHARACTERS"])
@pytest.mark.parametrize("make", [lambda: b"a,b\nc,d", lambda: xlsx(prices=[["a", "b"], ["c", "d"]])])
def test_a_table_past_its_limit_is_refused(monkeypatch, limit, make):
    monkeypatch.setattr(f"greenlight.media.tables.{limit}", 3)
    with pytest.raises(TooLarge, match="This table"):
        read_document(make())
