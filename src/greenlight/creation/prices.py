"""The ways in which one price is written: 28, 28元 and ¥28."""

import re

from greenlight.core.matching import NUMBER, numbers, occurs, plain

SIGN = re.compile(r"[$¥￥€£元]")
_NAMES = {"$": r"\$|USD|dollar|美[元金]", "€": "€|EUR|欧元", "£": "£|GBP|pounds|英镑"}
# 元 is also a part of words such as 元旦 and 单元.
_YUAN = r"[¥￥]|\d\s*[元块]|(?<![单多纪状次美欧日港])元(?![^\W为计])|CNY|RMB|人民币|yuan"
_PLAIN_PRICE = re.compile(rf"([$¥€£]?)\s*(?:{NUMBER})\s*([元块]?)")
_AMOUNT = rf"(?:{NUMBER}|{{amount}})"
# In a list, a number that ends its line needs no sign.
_SUM = re.compile(rf"[$¥￥€£]\s*{_AMOUNT}|{_AMOUNT}\s?[元块]|{{price}}|(?<=\s){_AMOUNT}(?=\s*$)")


def unused_signs(price: str, said: str) -> list[str]:
    """Those of a currency that the words name in no way."""
    return [sign for sign in SIGN.findall(price) if not re.search(_NAMES.get(sign, _YUAN), said, re.IGNORECASE)]


def are_same(one: str, other: str) -> bool:
    """The same amount, and no two currencies."""
    found = [match for each in (one, other) if (match := _PLAIN_PRICE.fullmatch(plain(each).strip()))]
    if len(found) < 2:
        return one == other
    currencies = {match[1] or "¥" for match in found if match[1] or match[2]}
    return len(currencies) < 2 and list(numbers(one).values()) == list(numbers(other).values())


def listed(text: str) -> dict[str, str]:
    """Each line of a price list, with what it prices. One line is no list."""
    lines = {line: _SUM.sub("", line).strip(" \t.…·:：|-–—") for line in text.split("\n") if _SUM.search(line)}
    return lines if len(lines) > 1 else {}


def line_about(text: str, price: str, about: str) -> str:
    """Of a list's items that cost this much today, the line of the one that `about` names."""
    items = {line: item for line, item in listed(text).items() if any(are_same(e, price) for e in _SUM.findall(line))}
    return max((line for line in items if occurs(items[line], about)), key=lambda line: len(items[line]), default="")
