"""Finds words and numbers in what people wrote."""

import re
import unicodedata
from functools import lru_cache

# A Chinese comma is never part of a number, as the comma that it would be normalised to can be.
_PUNCTUATION = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "，": ", "})
_NUMERALS = "零二两三四五六七八九十百千万"
# For words that begin or end with such a character: what may not stand before them, and after them.
_BOUNDARIES = [
    (r"\d", r"(?<!\d)(?<!\d[.,])", r"(?![\d千万]|[.,]\d)"),
    ("[a-zA-Z]", "(?<![a-zA-Z])", r"(?![a-zA-Z\d])"),
    ("[十百千万]", f"(?<![一{_NUMERALS}])", f"(?![一{_NUMERALS}])"),
    # 一 also ends many words that are no number.
    (f"[一{_NUMERALS}]", f"(?<![{_NUMERALS}])", f"(?![{_NUMERALS}])"),
]
# Written out in Chinese, a number is told from a word by its unit.
NUMBER = rf"\d+(?:,\d{{3}}(?!\d))*(?:\.\d+)?|[一{_NUMERALS}]+(?=[折元])"


def occurs(part: str, whole: str) -> bool:
    """Ignores case, width and spacing."""
    return bool(part.strip()) and re.search(on_its_own(plain(part)), plain(whole)) is not None


def on_its_own(part: str) -> str:
    """A pattern that never finds 99 in 199, 19 in 19.9, 五折 in 八五折 or Ann in Anna."""
    words = part.split()
    before = next((guard for edge, guard, _ in _BOUNDARIES if re.match(edge, words[0][0])), "")
    after = next((guard for edge, _, guard in _BOUNDARIES if re.match(edge, words[-1][-1])), "")
    return before + r"\s*".join(map(re.escape, words)) + after


def numbers(text: str) -> dict[str, str]:
    """Each one's value to how it is written. 1,200.50 and 1200.5 agree, but 50% and 50 do not."""
    found = re.findall(rf"({NUMBER})\s?(%|折|percent)?", plain(text))
    return {_value(number) + unit.replace("percent", "%"): number + unit for number, unit in found}


@lru_cache(maxsize=8)  # A long script is searched many times over.
def plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text.translate(_PUNCTUATION)).casefold()


def _value(number: str) -> str:
    whole, _, fraction = number.replace(",", "").partition(".")
    return f"{whole.lstrip('0')}.{fraction.rstrip('0')}"
