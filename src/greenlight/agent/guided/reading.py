"""Reads "Label: value" lines. It claims no understanding: what it does not recognise, it hands back."""

import re
from dataclasses import dataclass, field

from greenlight.canvas.recipes import ratios_in

# 备注 and "note" are not here: in a brief they more often speak to the designer than to the reader.
LABELS = {
    "headline": ("headline", "title", "标题", "主标题", "標題"),
    "subline": ("subline", "subtitle", "副标题", "副標題"),
    "price": ("price", "价格", "價格"),
    "offer": ("offer", "优惠", "優惠"),
    "brand": ("brand", "品牌"),
    "date": ("date", "时间", "日期", "時間"),
    "note": ("small print", "小字"),
    "ratio": ("ratio", "比例"),
    "photo": ("photo", "照片"),
}
FIELDS = {label: name for name, labels in LABELS.items() for label in labels}
WITHOUT = {
    "price": ("no price", "不写价格", "不要价格", "没有价格", "无价格", "不标价"),
    "photo": ("no photo", "不用照片", "不要照片", "没有照片"),
}
NONE = ("", "none", "no", "n/a", "-", "/", "无", "没有", "不写", "不要", "暂无")
ENGLISH_NUMBERS = ["a", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
MEASURES = "张張幅份个"
CHINESE_DIGITS = "一二三四五六七八九"

_LABEL = rf"\**({'|'.join(FIELDS)})\**\s*[:：](?:\*\*)?"
# After any bullet or number of a list, and in Chinese after what the label belongs to.
_LINE = re.compile(rf"(?:[-*•·]\s*|\d{{1,2}}[.、)]\s*)?(?:海报|商品|产品|活动)?{_LABEL}(.*)", re.I)
_AFTER_PUNCTUATION = re.compile(rf"(?:[,;，；。|]|\.\s)\s{{0,3}}(?={_LABEL})", re.I)
_AFTER_A_SPACE = re.compile(rf"\s{{1,4}}(?={_LABEL})", re.I)
_POSTER = re.compile(r"poster|海报|海報", re.I)
_COUNT = re.compile(
    rf"(?<![第\d:：])((?:\d{{1,2}}|[{CHINESE_DIGITS}两十]{{1,3}})\s*[{MEASURES}])[^张張幅份，。,]{{0,12}}?海[报報]"
    rf"|.*(?<![\w:：$.])(\d{{1,2}}|{'|'.join(ENGLISH_NUMBERS)})\s+(?:\S+\s+){{0,3}}?poster",
    re.I,
)
_AMOUNT = re.compile(r"(?:[¥￥$€£]|[A-Z]{3}\s?)?\d[\d.,]*\s?(?:[元块円](?:/\w{1,2})?|[€A-Z]{1,3})?")


@dataclass
class Reading:
    # Word for word. A line that speaks of posters is the goal.
    values: dict[str, str] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)


def read(text: str) -> Reading:
    reading, awaited = Reading(), None
    for line in _lines(text):
        if match := _LINE.fullmatch(line):
            name, value = FIELDS[match[1].casefold()], match[2].strip()
            # A label that stands alone may have its value on the next line. If not, an optional one is taken out.
            awaited = None if value else name
            if value or name not in ("headline", "price", "ratio", "photo"):
                reading.values[name] = value
            continue
        if _POSTER.search(line):
            reading.values = _from_goal(line) | reading.values
        elif without := next((name for name, phrases in WITHOUT.items() if _bare(line) in phrases), None):
            reading.values[without] = line
        elif awaited and (awaited != "price" or is_bare_price(line)):
            reading.values[awaited] = line
        else:
            reading.unread.append(line)
        awaited = None
    if price := reading.values.get("price"):
        reading.values["price"], *rest = re.split(r"[。！]|[.!](?:\s+|$)", price, maxsplit=1)
        reading.unread += filter(None, rest)
    return reading


def _lines(text: str) -> list[str]:
    """With several labels on one line, each begins a line, unless it has a line of its own elsewhere."""
    lines = [line.strip() for line in text.replace("\ufeff", "").splitlines() if line.strip()]
    own = {FIELDS[match[1].casefold()] for line in lines if (match := _LINE.fullmatch(line))}
    # In English a space is no boundary inside a value: "Headline: Best price: ever".
    run_on = len(lines) == 1 and not (own and lines[0].isascii())
    joined = "\n".join(lines)
    for boundary in (_AFTER_PUNCTUATION, _AFTER_A_SPACE) if run_on else (_AFTER_PUNCTUATION,):
        joined = boundary.sub(lambda found: found[0] if FIELDS[found[1].casefold()] in own else "\n", joined)
    return [line.strip() for line in joined.splitlines() if line.strip()]


def _from_goal(line: str) -> dict[str, str]:
    values = {"goal": line}
    if match := _COUNT.search(line[:500]):
        values["count"] = match[1] or match[2]
    if match := re.search(r"\d+[:：]\d+", line):
        values |= {"ratio": match[0]} if ratios_in(match[0]) else {}
    return values


def means_none(name: str, text: str) -> bool:
    return _bare(text) in (*NONE, *WITHOUT.get(name, ()))


def is_bare_price(text: str) -> bool:
    return bool(text) and (means_none("price", text) or bool(_AMOUNT.fullmatch(text)))


def as_count(text: str) -> int | None:
    text = text.rstrip(f"{MEASURES} ")
    if re.fullmatch(r"\d{1,3}", text):
        return int(text)
    if text.lower() in ENGLISH_NUMBERS:
        return max(1, ENGLISH_NUMBERS.index(text.lower()))
    if match := re.fullmatch(f"(?:([{CHINESE_DIGITS}]?)(十))?([{CHINESE_DIGITS}]?)", text.replace("两", "二")):
        tens, ones = (CHINESE_DIGITS.find(digit) + 1 if digit else 0 for digit in (match[1], match[3]))
        return (tens or 1) * 10 * bool(match[2]) + ones or None
    return None


def _bare(text: str) -> str:
    return text.strip().strip(".。").casefold()
