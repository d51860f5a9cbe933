"""The numbers that Word puts before a list's paragraphs. The file holds only the rule for them."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

_DIGITS = "零一二三四五六七八九"
_ROMAN_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]


class Lists:
    def __init__(self, numbering: Element, styles: Element) -> None:
        kinds = {_attribute(each, "abstractNumId"): each for each in numbering.iterfind("{*}abstractNum")}
        self._levels: dict[str, dict[str, Element]] = {}
        self._kinds: dict[str, str] = {}
        self._restarts: dict[tuple[str, str], str] = {}
        levels = {
            kind: {_attribute(level, "ilvl"): level for level in each.iterfind("{*}lvl")}
            for kind, each in kinds.items()
        }
        for each in numbering.iterfind("{*}num"):
            name, kind = _attribute(each, "numId"), _value(each, "abstractNumId")
            self._kinds[name], self._levels[name] = kind, levels.get(kind, {})
            for override in each.iterfind("{*}lvlOverride"):
                self._restarts[name, _attribute(override, "ilvl")] = _value(override, "startOverride")
        self._styles = {_attribute(each, "styleId"): each.find("{*}pPr/{*}numPr") for each in styles}
        self._counts: dict[str, dict[str, int]] = defaultdict(dict)

    def label(self, paragraph: Element) -> str:
        """Counts the paragraph, so each is asked about once and in order."""
        rule = paragraph.find("{*}pPr/{*}numPr")
        if rule is None:
            rule = self._styles.get(_value(paragraph, "pPr/{*}pStyle"))
        name, depth = _value(rule, "numId"), _value(rule, "ilvl") or "0"
        levels = self._levels.get(name, {})
        if (level := levels.get(depth)) is None:
            return ""
        if _value(level, "numFmt") == "bullet":
            return "- "
        # Lists of one kind go on from each other, unless told to start again.
        counts = self._counts[self._kinds[name]]
        restart = self._restarts.pop((name, depth), "")
        counts[depth] = int(restart) if restart else counts.get(depth, _start(level) - 1) + 1
        for deeper in [each for each in counts if each > depth]:
            del counts[deeper]

        def number(place: re.Match[str]) -> str:
            its = levels.get(at := str(int(place[1]) - 1))
            return _written(counts.get(at, _start(its)), _value(its, "numFmt"))

        text = re.sub(r"%(\d)", number, _value(level, "lvlText")[:100])
        return text and f"{text} "


def _written(number: int, format: str) -> str:
    tens, units = divmod(number, 10)
    if format.endswith("Letter") and 0 < number <= 26:
        text = chr(ord("A") + number - 1)
    elif format.endswith("Roman") and 0 < number < 40:
        text = "X" * tens + _ROMAN_UNITS[units]
    elif "Counting" in format and 0 < number < 100:
        text = (_DIGITS[tens] * (tens > 1) + "十" * (tens > 0) + _DIGITS[units]).removesuffix("零")
    else:
        text = f"{number:02}" if format == "decimalZero" else str(number)
    return text.lower() if format.startswith("lower") else text


def _start(level: Element | None) -> int:
    return int(_value(level, "start") or 0)


def _value(parent: Element | None, child: str) -> str:
    found = None if parent is None else parent.find(f"{{*}}{child}")
    return "" if found is None else _attribute(found, "val")


def _attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.attrib.items() if key.endswith(f"}}{name}")), "")
