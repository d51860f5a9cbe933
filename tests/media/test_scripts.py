import re
import textwrap
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greenlight.media.documents import read_document
from greenlight.media.scripts import lines
from tests.support.files import docx, pdf, xlsx

FOUNTAIN = """\
Title: The Last Cup
Author: A. Writer

FADE IN:

# Act one

= Maya comes back.

INT. CAFE - NIGHT #1#

Rain. MAYA pushes the door. [[Find a red coat]]

MAYA (V.O.)
(softly)
Still *open*?
It's late.

@小雨 ^
请进。

/* BEN
Go away. */

!BANG
The door slams.

CUT TO:

.屋顶
"""
SCREENPLAY = [
    ("heading", "", "INT. CAFE - NIGHT"),
    ("action", "", "Rain runs down the window of an empty cafe, where BEN is stacking the last of the chairs."),
    ("dialogue", "MAYA", "(O.S.) (softly) I walked here from the station. It took an hour. (beat) Are you still open?"),
    ("action", "", "He turns."),
    ("dialogue", "DR. BEN", "For you, always."),
    ("other", "", "CUT TO:"),
    ("heading", "", "EXT. STREET - DAWN"),
    ("action", "", "They leave."),
]
SHOTS = [
    ["镜号", "景别", "画面", "台词", "时长"],
    ["1", "全景", "雨夜，咖啡馆 | 门口", "无", "5"],
    ["2", "近景", "小雨推门", "小雨（低声）：还营业吗？\n阿明：请进。\n音效：门铃", "3.5秒"],
    ["合计", "", "", "", "8.5"],
]


def read(text):
    return [(line.kind, line.speaker, line.text) for line in lines(text)]


def test_fountain_keeps_its_notes_and_numbers_every_element():
    assert read(FOUNTAIN) == [
        ("other", "", "Title: The Last Cup\nAuthor: A. Writer"),
        ("other", "", "FADE IN:"),
        ("heading", "", "Act one"),
        ("other", "", "= Maya comes back."),
        ("heading", "", "1 INT. CAFE - NIGHT"),
        ("action", "", "Rain. MAYA pushes the door."),
        ("other", "", "[[Find a red coat]]"),
        ("dialogue", "MAYA", "(V.O.) (softly) Still open? It's late."),
        ("dialogue", "小雨", "请进。"),
        ("other", "", "/* BEN\nGo away. */"),
        ("action", "", "BANG\nThe door slams."),
        ("other", "", "CUT TO:"),
        ("heading", "", "屋顶"),
    ]
    assert {line.number: line.spoken for line in lines(FOUNTAIN) if line.spoken} == {
        8: "Still open? It's late.",
        9: "请进。",
    }


@pytest.mark.parametrize("gap", ["\n", "\r\n\r\n"])
def test_a_chinese_script(gap):
    script = [
        ("other", "雨夜来客"),
        ("other", "人物小传："),
        ("other", "小雨：25岁，插画师。"),
        ("other", "阿明：咖啡师。"),
        ("heading", "第1集"),
        ("heading", "1-1 日 内 咖啡馆"),
        ("other", "人物：小雨、阿明"),
        ("action", "△小雨推门：风铃响了。"),
        ("dialogue", "小雨（低声）：还营业吗？（看表）才九点。"),
        ("action", "阿明抬起头"),
        ("dialogue", "阿明OS：她回来了。"),
        ("action", "字幕：三年前"),
        ("dialogue", "旁白：“那年也在下雨。”"),
        ("other", "（本集完）"),
    ]
    found = lines(gap.join(text for _, text in script))
    assert [line.kind for line in found] == [kind for kind, _ in script]
    assert [(line.speaker, line.spoken) for line in found if line.spoken] == [
        ("小雨", "还营业吗？才九点。"),
        ("阿明", "她回来了。"),
        ("旁白", "那年也在下雨。"),
    ]


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        (
            "heading",
            ["第十二场 天台", "2. 咖啡馆 夜 外", "内景 咖啡馆 - 白天", "场景一：街口", "【第二集】", "咖啡馆 日/内"],
        ),
        ("heading", ["Scene 2: The roof", "12 EXT. ROOF - DAY 12", "EPISODE ONE", "## The roof"]),
        (
            "action",
            ["第一场雨落了下来", "墙上写着：欢迎光临", "镜头1：小雨推门", "（两人沉默）", "0-3秒 推门", "夜，很深了"],
        ),
        (
            "action",
            ["At 10:30 she leaves.", "She reads the sign: closed.", "SFX: thunder", "晚上10:30，她走了。", "BANG!"],
        ),
        ("other", ["时间：傍晚", "【转场】", "FADE OUT.", "Characters: Maya, Ben", "---"]),
    ],
)
def test_a_line_is_known_by_how_it_is_written(kind, texts):
    assert {text: lines(f"甲：好。\n{text}")[1].kind for text in texts} == dict.fromkeys(texts, kind)


@pytest.mark.parametrize(
    ("text", "speaker", "spoken"),
    [
        ("MAYA: Meet me at 10:30.", "MAYA", "Meet me at 10:30."),
        ("Mrs. O'Neil (to Ben): Sit (points) down.", "Mrs. O'Neil", "Sit down."),
        ("**Guard 2:** Stop!", "Guard 2", "Stop!"),
        ("CARLOS: Hola.", "CARLOS", "Hola."),
        ("VO: It began in autumn.", "VO", "It began in autumn."),
        ("小雨（VO）那天很冷。", "小雨", "那天很冷。"),
        ("路人甲:日 内 是什么意思", "路人甲", "日 内 是什么意思"),
        ("小雨、阿明（齐声）：\n干杯！", "小雨、阿明", "干杯！"),
        ("台词：小雨：走吧。", "小雨", "走吧。"),
        ("小雨：我从车站一路走过来，\n走了一个小时。", "小雨", "我从车站一路走过来，走了一个小时。"),
    ],
)
def test_speech_is_parted_from_its_speaker(text, speaker, spoken):
    assert [(line.kind, line.speaker, line.spoken) for line in lines(text)] == [("dialogue", speaker, spoken)]


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("other", "The Last Cup\nMAYA: Hello."),
        ("other", "THE LAST CUP\n\nINT. CAFE - NIGHT\n\nRain falls.\n\nMAYA\nHello."),
        ("other", "Who took the cup?\nScene 1\nRain falls."),
        ("other", "Autumn: a short film\nScene 1\nMaya enters."),
        ("other", "**雨夜来客**\n△小雨推门\n小雨：你好。"),
        ("other", "雨夜来客\n\n小雨：你好。\n阿明：请进。"),
        ("other", "小雨，回来吧！\n编剧：阿明\n第1集\n小雨：你好。"),
        ("other", "秋季新品：30秒广告脚本\n画面：咖啡\n旁白：你好。"),
        ("action", "小雨推门进来\n阿明抬起头。\n小雨：你好。"),
        ("action", "雨下个不停\n\n门开了\n\n小雨：你好。"),
        ("action", "Rain falls on a script.\nScene 1\nMaya enters."),
        ("action", "镜头1：咖啡\n镜头2：杯子。"),
        ("action", "△雨夜\n第1集"),
        ("dialogue", "旁白：那年秋天\n第1集\n旁白：下着雨"),
    ],
)
def test_a_first_line_is_the_title_only_where_something_sets_it_apart(kind, text):
    assert lines(text)[0].kind == kind


@pytest.mark.parametrize(
    ("plain", "pasted"),
    [(" ", "\xa0"), ("\n\n", "\n\xa0\n"), ("\n\n", "\n\u3000\t\n"), ("\n\n", "\n\n\u200b"), ("MAYA", "MA\xadYA")],
)
def test_characters_that_do_not_show_change_nothing(plain, pasted):
    assert read(read_document(docx(FOUNTAIN.replace(plain, pasted))).text) == read(FOUNTAIN)


def test_chinese_names_on_lines_of_their_own():
    found = read("小雨\n还营业吗？\n她收起伞。\n小雨（笑）\n一杯拿铁。")
    assert found == [
        ("dialogue", "小雨", "还营业吗？"),
        ("action", "", "她收起伞。"),
        ("dialogue", "小雨", "（笑） 一杯拿铁。"),
    ]


def test_a_screenplay_from_word_has_no_blank_lines():
    speech = "MAYA (O.S.)\n(softly)\nI walked here from the station. It took an hour.\n(beat)\nAre you still open?"
    paragraphs = [speech if who == "MAYA" else f"{who}\n{text}".strip() for _, who, text in SCREENPLAY]
    found = read(read_document(docx("THE LAST CUP", "Written by", "A. Writer", *paragraphs)).text)
    assert found == [
        ("other", "", "THE LAST CUP"),
        ("other", "", "Written by"),
        ("other", "", "A. Writer"),
        *SCREENPLAY,
    ]


def test_a_screenplay_from_a_pdf_has_wrapped_lines_and_page_numbers():
    def printed(who, text):
        if who == "MAYA":
            return (
                "MAYA (O.S.)\n(softly)\nI walked here from the station.\nIt took an hour.\n(beat)\nAre you still open?"
            )
        return f"{who}\n{textwrap.fill(text, 60)}".strip()

    blocks = [printed(who, text) for _, who, text in SCREENPLAY]
    found = read(read_document(pdf("\n\n".join(blocks[:4]), "\n\n".join(["2.", *blocks[4:]]))).text)
    assert found == [*SCREENPLAY[:4], ("other", "", "2."), *SCREENPLAY[4:]]


def csv(title, rows):
    return "\r\n".join([title, *(",".join(f'"{cell}"' for cell in row) for row in rows)]).encode("gbk")


@pytest.mark.parametrize("make", [docx, csv, lambda title, rows: xlsx(shots=[[title], [], *rows])])
def test_a_shot_table_gives_a_line_a_row(make):
    found = lines(read_document(make("雨夜 分镜表", SHOTS)).text)
    assert [(line.kind, line.speaker, line.spoken, line.seconds) for line in found] == [
        ("other", "", "", None),
        ("other", "", "", None),
        ("action", "", "", 5),
        ("dialogue", "小雨, 阿明", "还营业吗？ 请进。", 3.5),
        ("other", "", "", None),
    ]
    assert found[2].text == r"| 1 | 全景 | 雨夜，咖啡馆 \| 门口 | 无 | 5 |"


@pytest.mark.parametrize("make", [docx, lambda *tables: xlsx(**dict(zip("abc", tables, strict=True)))])
def test_a_table_of_shots_goes_on_but_a_table_of_props_needs_no_shot(make):
    data = make(SHOTS[:2], [["2", "近景", "推门", "你好", "2"]], [["道具", "数量"], ["雨伞", "1"]])
    shots = [line for line in lines(read_document(data).text) if line.kind in ("action", "dialogue")]
    assert [(line.spoken, line.seconds) for line in shots] == [("", 5), ("你好", 2)]


def test_a_markdown_table_with_sound_and_speech_in_one_column():
    found = lines("| Shot | Video | Audio |\n|---|:-:|---|\n| A | Door | Rain |\n| B | Maya | MAYA: Hi.<br>SFX: bell |")
    assert [(line.kind, line.spoken) for line in found[1:]] == [("other", ""), ("action", ""), ("dialogue", "Hi.")]


@pytest.mark.parametrize(
    ("cells", "seconds"),
    [
        (["5", "5s", "5秒", "0:05", "00:00:05", "５ 秒", "约5秒", '5"', "5 sec"], [5] * 9),
        (["2,5", "1分30秒", "1m 5s", "1:02.5"], [2.5, 90, 65, 62.5]),
        (["0-5s", "5s–8s", "9-12秒", "0:12~0:20"], [5, 3, 4, 8]),
        (["3-5s", "4-6s"], [5, 6]),
        (["", "待定", "12帧", "0", "-5"], [None] * 5),
    ],
)
def test_durations(cells, seconds):
    table = "| Shot | Action | Duration |\n" + "".join(f"| 1 | Door | {cell} |\n" for cell in cells)
    assert [line.seconds for line in lines(table)[1:]] == seconds


PIECES = [
    *FOUNTAIN.split("\n"),
    "",
    "",
    "小雨：",
    "小雨（笑）：好",
    "人物：",
    "△走",
    "| 镜号 | 台词 |",
    "| 1 | 好 |",
    "(",
    "/*",
    "1. A: b",
]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=14))
def test_no_word_is_lost(pieces):
    def letters(text):
        return Counter(re.findall(r"\w", text.upper()))

    text = "\n".join(pieces)
    assert not letters(text) - letters(" ".join(f"{line.speaker} {line.text}" for line in lines(text)))
