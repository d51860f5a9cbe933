"""The ways in which one price is written (28, 28元 and ¥28), and the items of a price list."""

import re
from collections.abc import Iterable

from greenlight.canvas.recipes import Recipe, amount_in
from greenlight.core.matching import NUMBER, plain

SIGN = re.compile(r"[$¥￥€£元]")
_NAMES = {"$": r"\$|USD|dollar|美[元金]", "€": "€|EUR|欧元", "£": "£|GBP|pounds|英镑"}
# 元 is also a part of words such as 元旦 and 单元.
_YUAN = r"[¥￥]|\d\s*[元块]|(?<![单多纪状次美欧日港])元(?![^\W为计])|CNY|RMB|人民币|yuan"
_PLAIN_PRICE = re.compile(rf"[$¥€£]?\s*(?:{NUMBER})\s*[元块]?")
_AMOUNT = rf"(?:{NUMBER}|{{amount}})"
SUM = re.compile(rf"[$¥￥€£]\s*{_AMOUNT}|{_AMOUNT}\s?[元块]|{{price}}")
# In a list, a number that ends its line needs no sign.
_BARE = re.compile(rf"(?<=\s){_AMOUNT}(?=\s*$)")
_MARK = re.compile("{(price|amount)}")
_WORD_FOR_PRICE = re.compile(r"\bprice( of| for)?\b|的?(价格|售价|单价)", re.IGNORECASE)


def unused_signs(price: str, said: str) -> list[str]:
    """Those of a currency that the words name in no way."""
    return [sign for sign in SIGN.findall(price) if not re.search(_NAMES.get(sign, _YUAN), said, re.IGNORECASE)]


def are_same(one: str, other: str, around: str = "") -> bool:
    are_plain = all(_PLAIN_PRICE.fullmatch(plain(each).strip()) for each in (one, other))
    return one == other or (are_plain and repeats(one, other, around))


def repeats(written: str, price: str, around: str) -> bool:
    """The same amount, and no two currencies. A bare number has every currency that it has in the words around."""
    if not (amount := amount_in(plain(price))) or amount_in(plain(written)) != amount:
        return False

    def currencies(text: str) -> set[str]:
        sums = (each for each in SUM.findall(plain(text)) if amount_in(each) == amount)
        return {each[0] if each[0] in "$€£" else "¥" for each in sums}

    return len((currencies(written) or currencies(around)) | (currencies(price) or currencies(around))) < 2


def item_in(line: str) -> str:
    """What a line, label or quote says besides the price."""
    return _WORD_FOR_PRICE.sub("", (SUM if SUM.search(line) else _BARE).sub("", line)).strip(" \t.…·:：|-–—")


def is_named(item: str, names: Iterable[str]) -> bool:
    """By the whole name: bubble tea is not tea."""
    return bool(item) and plain(item).split() in (plain(item_in(name)).split() for name in names)


def listed(text: str) -> list[str]:
    """The lines of a price list. One line is no list."""
    lines = text.split("\n")
    priced = list(filter(SUM.search, lines)) or list(filter(_BARE.search, lines))
    return priced if len(priced) > 1 else []


def has_other_prices(text: str, price: str) -> bool:
    return not all(_costs(line, price, "") for line in listed(text))


def line_about(text: str, price: str, names: list[str], around: str) -> str:
    """Of a list's items that cost this much today, the line of the only one that is named."""
    lines = [line for line in listed(text) if _costs(line, price, around) and is_named(item_in(line), names)]
    return lines[0] if len(lines) == 1 else ""


def _costs(line: str, price: str, around: str) -> bool:
    sums = SUM.findall(line) or _BARE.findall(line)
    return any(_MARK.search(each) or repeats(each, price, around) for each in sums)


def menu_lines(recipe: Recipe) -> list[str]:
    """None for a sign, which has a price of its own or is headed by one of its items."""
    if not (layout := recipe.layout) or layout.price.strip() or SUM.search(layout.headline):
        return []
    lines = [line for text in recipe.wording for line in listed(text)]
    return [] if any(is_named(item_in(line), [layout.headline]) for line in lines) else lines


def item_priced(recipe: Recipe, on_menus: Iterable[str] = ()) -> str:
    """Whose price its fact is: the item beside it on a menu, or the item on some menu that heads a sign."""
    if lines := menu_lines(recipe):
        return next((item_in(line) for line in lines if _MARK.search(line)), "")
    return next((item for item in on_menus if recipe.layout and is_named(item, [recipe.layout.headline])), "")
