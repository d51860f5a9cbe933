"""Reads a subline as a menu or price list: which lines head a section, and the price that ends each item."""

import re
from dataclasses import dataclass

from greenlight.media.posters.lines import ems, settings

_PRICE = r"(?:[$¥￥£€] ?\d[\d.,]*|\d[\d.,]* ?(?:[$£€元]|zł|kr)|\d+[.,]\d\d)(?:起|/\w+)?"
_PRICED = re.compile(rf"(.*?[\s\u3400-\u9fff：|）】])({_PRICE})")
_SET_OFF = re.compile(r"[【\[〔「].*[】\]〕」]|[-—–=*].*[-—–=*]|.*[:：]")
_LONGEST_HEADING = 14  # In ems


@dataclass(frozen=True)
class Row:
    name: str
    price: str
    heading: bool
    spaced: bool
    """It follows a blank line, or starts a section."""


def rows(subline: str) -> list[Row]:
    """Empty for a subline that is no list."""
    typed = settings(subline)[0]
    names, prices = zip(*map(_priced, typed.lines), strict=True)
    if len(names) < (2 if all(prices) else 3):
        return []
    unpriced = [at for at in range(len(names) - 1) if not prices[at]]
    possible = [at for at in unpriced if prices[at + 1] and ems(names[at]) <= _LONGEST_HEADING]
    headings = {at for at in unpriced if _SET_OFF.fullmatch(names[at])}
    headings |= {at for at in possible if at == 0 or at in typed.spaced}
    # Only where the writer has set off no later section. A line in lower case describes the item above it.
    if headings == {0}:
        headings |= {at for at in possible if prices[at - 1] and not names[at][0].islower()}
    return [
        Row(name, price, at in headings, at in typed.spaced or (at > 0 and at in headings))
        for at, (name, price) in enumerate(zip(names, prices, strict=True))
    ]


def _priced(line: str) -> tuple[str, str]:
    found = _PRICED.fullmatch(line)
    return (found[1].rstrip(" |·"), found[2]) if found else (line, "")
