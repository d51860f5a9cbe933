"""A script as people type it, or as it comes out of a Word file or a PDF."""

import re
from collections import Counter
from collections.abc import Iterator

from greenlight.media import tables
from greenlight.media.scripts import marks
from greenlight.media.scripts.line import HAN, Line, cued, dialogue, joined, label_of
from greenlight.media.scripts.shot_table import ShotTable, is_header

_CHINESE_CUE = re.compile(rf"([{HAN}]{{2,4}}) ?(?:[(（][^()（）]{{1,20}}[)）])?")
_BULLET = re.compile(r"[-*•] |\d{1,3}(?:[.)] |[、．）])")
_NARROWEST_PAGE = 28  # Characters.


def read(text: str) -> Iterator[Line]:
    return _Reader(text).lines()


class _Reader:
    def __init__(self, text: str) -> None:
        source = text.split("\n")
        self._indents = [len(row) - len(row.lstrip()) for row in source]
        self._rows = rows = [marks.tidy(row) for row in source]
        self._at = 0
        self._table = ShotTable()
        starts = [at for at, row in enumerate(rows) if marks.HEADING.match(row) or is_header(tables.cells(row) or [])]
        self._first_scene, self._last_scene = (starts[0], starts[-1]) if starts else (0, 0)
        self._width = max(_NARROWEST_PAGE, 0.85 * max(map(len, rows)))
        self._alone = Counter(found[1] for row in rows if (found := _CHINESE_CUE.fullmatch(row)))
        # Where a blank line comes before each cue, one also ends each speech.
        spaced = [not rows[at - 1] for at in range(1, len(rows)) if self._is_cue(at)]
        self._is_spaced = sum(spaced) > 0.8 * len(spaced)

    def lines(self) -> Iterator[Line]:
        while self._at < len(self._rows):
            if not (row := self._take()).startswith("|"):
                self._table.interrupt()
            if row:
                yield from self._element(row)

    def _element(self, row: str) -> Iterator[Line]:
        bullet = found[0] if (found := _BULLET.match(row)) else ""
        label = label_of(row.removeprefix(bullet))
        if (cells := tables.cells(row)) is not None:
            yield self._table.read(cells)
        elif marks.NO_SHOT.match(row):
            yield Line(0, "other", row)
        elif marks.CAST.fullmatch(row.strip("#【】[]:： ")):
            yield Line(0, "other", row)
            yield from self._cast()
        elif marks.HEADING.match(row):
            yield Line(0, "heading", row.lstrip("# "))
        elif label and marks.ABOUT.fullmatch(label.name):
            yield Line(0, "other", self._wrapped(row))
        elif label and not label.is_shown and (label.words or self._is_plain(self._at)):
            words = self._wrapped(row)[len(row) - len(label.words) :] if label.words else self._speech()
            yield dialogue(label.name, bullet.lstrip("-*• ") + label.manner, words)
        elif self._is_cue(self._at - 1):
            yield cued(row, self._speech())
        elif self._is_title(row):
            yield Line(0, "other", row)
        else:
            yield Line(0, "action", self._wrapped(row))

    def _cast(self) -> Iterator[Line]:
        """Its entries look like dialogue. It ends at the next scene, or else at a gap or when a name comes again."""
        names: set[str] = set()
        while self._at < len(self._rows):
            row = self._rows[self._at]
            name = label.name if (label := label_of(row)) else row
            gap = not row and names and self._at > self._last_scene
            if gap or name in names or marks.HEADING.match(row) or marks.ACTION.match(row) or tables.cells(row):
                return
            if self._take():
                names.add(name)
                yield Line(0, "other", row)

    def _speech(self) -> str:
        parts = [self._take()]
        while self._peek() and (self._is_spaced or self._is_plain(self._at)) and not marks.NO_SHOT.match(self._peek()):
            aside = parts[-1].endswith((")", "）")) and parts[-1].startswith(("(", "（"))
            aligned = self._indents[self._at] == self._indents[self._at - 1] > 0
            open_ended = not marks.ends_sentence(parts[-1]) and parts[-1].isascii()
            if not (
                self._is_spaced
                or aside
                or aligned
                or open_ended
                or self._runs_on(parts[-1])
                or self._peek()[0] in "(（"
            ):
                break
            parts.append(self._take())
        return joined(parts)

    def _wrapped(self, row: str) -> str:
        parts = [row]
        while self._is_plain(self._at) and self._runs_on(parts[-1]):
            parts.append(self._take())
        return joined(parts)

    def _runs_on(self, last: str) -> bool:
        broken = len(last) >= self._width or last.endswith((",", "，", "、")) or "a" <= self._peek()[0] <= "z"
        return broken and not marks.ends_sentence(last)

    def _is_title(self, row: str) -> bool:
        if re.fullmatch(r"《[^《》]+》[^。！？，]{0,12}", row) or marks.CREDIT.match(row):
            return True
        bare = len(row) <= marks.LONGEST_TITLE and not marks.ends_sentence(row) and not marks.ACTION.match(row)
        return bare and self._at <= self._first_scene

    def _is_cue(self, at: int) -> bool:
        row, after = self._rows[at], self._rows[at + 1] if at + 1 < len(self._rows) else ""
        if not after or _is_marked(after) or marks.CREDIT.match(after):
            return False
        if chinese := _CHINESE_CUE.fullmatch(row):
            return self._alone[chinese[1]] > 1 and not label_of(after)
        if at < self._first_scene and "(" not in row + after and not marks.ends_sentence(after):
            return False  # A title.
        speaks = (label := label_of(after)) and label.name.isupper()
        return marks.is_cue(row) and not speaks

    def _is_plain(self, at: int) -> bool:
        row = self._rows[at] if at < len(self._rows) else ""
        return bool(row) and not (_is_marked(row) or label_of(row) or _BULLET.match(row) or self._is_cue(at))

    def _peek(self) -> str:
        return self._rows[self._at] if self._at < len(self._rows) else ""

    def _take(self) -> str:
        self._at += 1
        return self._rows[self._at - 1]


def _is_marked(row: str) -> bool:
    return bool(marks.HEADING.match(row) or marks.ACTION.match(row) or marks.NO_SHOT.match(row) or tables.cells(row))
