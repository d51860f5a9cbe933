"""Reads "Label: value" lines. It claims no understanding: what it does not recognise, it hands back."""

import re
import unicodedata
from dataclasses import dataclass, field

LABELS = {
    "headline": ("headline", "title", "标题", "主标题", "標題"),
    "subline": ("subline", "subtitle", "副标题", "副標題"),
    "price": ("price", "价格", "價格"),
    "offer": ("offer", "优惠", "優惠"),
    "brand": ("brand", "品牌"),
    "date": ("date", "时间", "日期", "時間"),
    "note": ("note", "备注", "備註"),
    "ratio": ("ratio", "比例"),
}
FIELDS = {label: name for name, labels in LABELS.items() for label in labels}
NO_PRICE = (
    "no price",
    "none",
    "no",
    "n/a",
    "-",
    "无",
    "没有",
    "不写",
    "不要",
    "不写价格",
    "不要价格",
    "没有价格",
    "无价格",
    "不标价",
)
NUMBERS = {"one": 1, "a": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "两": 2} | {
    character: number for number, character in enumerate("一二三四五六七八九十", 1)
}

_LABEL = rf"\**({'|'.join(FIELDS)})\**\s*[:：](?:\*\*)?"
# After any bullet or number of a list, and in Chinese after what the label belongs to.
_LINE = re.compile(rf"(?:[-*•·]\s*|\d{{1,2}}[.、)]\s*)?(?:海报|商品|产品|活动)?{_LABEL}(.*)", re.I)
_INLINE = re.compile(rf"[\s,;，；。|]{{1,4}}(?={_LABEL})", re.I)
_POSTER = re.compile(r"poster|海报|海報", re.I)
_COUNT = re.compile(
    r"(\d{1,3}|[一二两三四五六七八九十])\s*[张張幅个][^张張幅，。,]{0,12}?海[报報]"
    r"|.*\b(?<![:：$])(\d{1,3}|a|one|two|three|four|five|six)\s+(?:[a-z-]+\s+){0,3}?poster",
    re.I,
)


@dataclass
class Reading:
    # Word for word. A line that speaks of posters is the goal.
    values: dict[str, str] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)


def read(text: str) -> Reading:
    lines = [line.strip() for line in text.replace("\ufeff", "").splitlines() if line.strip()]
    if len(lines) == 1 and not (_LINE.fullmatch(lines[0]) and not re.search("[,;，；。|]|[^ -~]", lines[0])):
        # A brief typed on one line. With more lines, a label inside a value is part of that value.
        lines = _INLINE.sub("\n", lines[0]).splitlines()
    reading = Reading()
    awaited = None
    for line in lines:
        if match := _LINE.fullmatch(line):
            awaited, line = FIELDS[match[1].casefold()], match[2].strip()
        if awaited:
            # A label that stands alone has its value on the next line.
            if line:
                reading.values[awaited], awaited = line, None
        elif _POSTER.search(line):
            reading.values["goal"] = line
            if match := _COUNT.search(line[:500]):
                reading.values["count"] = match[1] or match[2]
        else:
            reading.unread.append(line)
    return reading


def means_no_price(text: str) -> bool:
    return text.strip().strip(".。").casefold() in NO_PRICE


def is_bare_price(text: str) -> bool:
    return means_no_price(text) or bool(re.fullmatch(r"\D{0,4}\d[\d.,]*[^\d\s?？]{0,4}", text.strip()))


def as_count(text: str) -> int | None:
    return int(text) if re.fullmatch(r"\d{1,3}", text) else NUMBERS.get(text.lower())


def as_ratio(text: str) -> str:
    return re.sub(r"\s*[:x×/比]\s*", ":", unicodedata.normalize("NFKC", text))
