"""Where a text may be broken into lines. The template measures each way and takes the one that sets largest."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from unicodedata import east_asian_width

MOST_LINES = 7

_HAN = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_OPENERS = "（《「『【〈"
_STOPS = "，。、；：！？）》」』】〉"
_NUMERALS = "一二三四五六七八九十百千万两双"
_WORD = rf"[^\s{_HAN}{_OPENERS}{_STOPS}]"
# What is never split: a Chinese character, a Latin word or a number with its unit, and the punctuation that clings.
_UNIT = re.compile(
    rf"(?:[{_OPENERS}“‘]{{0,4}}(?:(?:[{_HAN}]|{_WORD}+(?:(?<=\d)[{_HAN}])?))|\S)[{_STOPS}”’…,.!?:;]*\s*",
)
_LEANS_FORWARD = re.compile(r"(?i)(a|an|the|of|to|for|and|in|on|at|with|your|our|&|[第每满仅全新不])\s*")
_MONTH = r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|t?ember|o?ber)?\b\.?"
_COUNT = r"\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|twenty|thirty|fifty|hundred|thousand)"
_FIGURE = rf"[\d{_NUMERALS}]"
_MEASURES = "年月日号点时分秒天周岁元块角折个件杯份人次米克斤升度倍小公毫厘美欧亿"
_LONG_MEASURES = "分钟 小时 公里 公斤 千克 毫升 厘米 美元 欧元 周年 个月"
# A break, written as \0, that would part a number from its unit or month. A year has no unit.
_IN_QUANTITY = re.compile(
    "|".join(
        [
            rf"(?:\d(?<!\b(?:19|20)\d\d)(?:st|nd|rd|th|%)?|{_COUNT}) \0(?:[^\W{_HAN}]|[$€£%°℃])",
            rf"\d(?:st|nd|rd|th) of \0{_MONTH}",
            rf"(?:{_MONTH}(?: \d\d?,)?|(?<![\d ]) ?[$€£¥￥]) \0\d",
            rf"{_FIGURE} ?\0[{_MEASURES}{_NUMERALS}]",
            rf"{_FIGURE} ?[年月点] ?\0{_FIGURE}",
            *(rf"{_FIGURE} ?{first}\0{second}" for first, second in map(tuple, _LONG_MEASURES.split())),
        ]
    ),
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Setting:
    lines: tuple[str, ...]
    merit: float
    """1 when every break is natural. A setting of merit 0.5 must come out twice as large to be chosen."""
    spaced: tuple[int, ...]
    """The lines that follow a blank one."""


def unbreakables(text: str) -> list[str]:
    return _UNIT.findall(text)


def splits_quantity(units: list[str], at: int) -> bool:
    """Whether a break before that unit falls inside a date, a price or a measure."""
    return bool(_IN_QUANTITY.search("".join(units[max(0, at - 3) : at])[-16:] + "\0" + "".join(units[at : at + 1])))


@lru_cache(maxsize=256)
def settings(text: str) -> tuple[Setting, ...]:
    """The best-balanced setting for each number of lines. Typed line breaks and blank lines are kept."""
    text = "\n".join(" ".join(line.split()) for line in text.strip().splitlines())
    units = unbreakables(text)
    edges = [0.0, *accumulate(map(ems, units))]
    harms = [0.0, *_harms(units)[:-1], 0.0]
    typed = sum(unit.endswith("\n") for unit in units) + 1
    # For each unit, the cheapest way to end the current line just before it.
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0, (0,))}
    found = []
    for _ in range(max(MOST_LINES, typed + 2)):
        earlier, best = best, {}
        for start, (cost, cuts) in earlier.items():
            for end in range(start + 1, len(units) + 1):
                width = edges[end] - edges[start]
                total = cost + (width / edges[-1]) ** 2 + harms[end] + (width < 1.6)
                if end not in best or total < best[end][0]:
                    best[end] = (total, (*cuts, end))
                if units[end - 1].endswith("\n"):
                    break
        if len(units) in best:
            cuts = best[len(units)][1]
            lines = tuple("".join(units[start:end]).strip() for start, end in pairwise(cuts))
            merit = (1 - max(harms[cut] for cut in cuts)) * 0.94 ** len(lines)
            if len(lines) > typed:
                merit *= (0.7 if typed > 1 else 1) * (0.2 if min(map(ems, lines)) < 1.6 else 1)
            spaced = tuple(line for line, cut in enumerate(cuts) if units[cut - 1].endswith("\n\n"))
            found.append(Setting(lines, merit, spaced))
    return tuple(found)


def _harms(units: list[str]) -> list[float]:
    """How much a break after each unit hurts reading, from 0 to 1."""
    phrases: list[list[str]] = [[]]
    for unit in units[:-1]:
        phrases[-1].append(unit)
        if unit[-1].isspace() or unit[-1] in _STOPS:
            phrases.append([])
    phrases[-1].append(units[-1])
    chinese = re.search(f"[{_HAN}]", "".join(units))
    harms: list[float] = []
    for phrase, following in zip(phrases, [*phrases[1:], [""]], strict=True):
        # A short phrase should stay whole, above all where the writer has marked other places to break.
        inside = min(0.7, (9 if len(phrases) > 1 else 4) / len(phrase))
        evenly = 0.85 if len(phrases) > 1 else 0.45
        for count, (unit, after) in enumerate(pairwise(phrase), 1):
            # Most Chinese words have two characters, so even counts are likelier to end one.
            ends_word = unit == "的" or not re.match(f"[{_HAN}]", after) or count % 2 == len(phrase) % 2 == 0
            in_number = unit in _NUMERALS and after in _NUMERALS
            harms.append(inside * (1.3 if in_number or after == "的" else evenly if ends_word else 1))
        end = phrase[-1].rstrip(" ")[-1]
        if end in f"\n{_STOPS},.!?:;·|—" or re.match(f"[{_HAN}]{{2}}", end + following[0]):
            harms.append(0)
        elif chinese:  # Here a space is seldom a pause: it sets off a number, or is inside a Latin name.
            harms.append(0.25 if following[0][:1].isascii() else 0.15)
        else:
            harms.append(0.04)
    harms = [max(harm, 0.4 * splits_quantity(units, at)) for at, harm in enumerate(harms, 1)]
    return [harm + 0.06 * bool(_LEANS_FORWARD.fullmatch(unit)) for harm, unit in zip(harms, units, strict=True)]


def ems(text: str) -> float:
    """In ems, roughly: enough to balance lines."""
    return sum(1 if east_asian_width(character) in "WF" else 0.56 for character in text)
