"""When each caption is on show, and the same as an SRT file."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from greenlight.media.cuts.timeline import Part, Timeline
from greenlight.media.posters.lines import ems, splits_quantity, unbreakables

_CUE_EMS = 28  # Two lines of an upright video.
_LINGER_SECONDS = 1.5
_SYLLABLE_SECONDS = 0.24  # About 250 Chinese characters or 170 English words a minute.
_BREATH_SECONDS = 2 * _SYLLABLE_SECONDS
_SYLLABLES = [
    (re.compile(pattern, re.IGNORECASE), weight)
    for pattern, weight in [
        (r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3\U00020000-\U0003ffff]", 1),
        (r"[aeiouyà-ÿ]+|(?<![a-z'’])[b-df-hj-np-tv-xz]+(?![a-zà-ÿ])", 1),
        (r"[aeiouy][b-df-hj-np-tv-xz]{1,2}(?<![^aeiou]l)e[sd]?\b", -1),  # The silent e of "make" and "walked"
        (r"[\u0370-\u1fff]", 0.4),  # Other alphabets
        (r"\d", 1.5),  # 25 is 二十五, or twenty-five.
        (r"[%$¥￥€£℃]", 2),
        # Pauses count only between words.
        (r"(?<=\w)(?:[，、；：]|[,;:](?!\d))(?=\W*\w)", 1),
        (r"(?<=\w)[”’\"']?(?:[。！？!?…—]|\.(?!\w))(?=\W*\w)", 2),
    ]
]
_ENDS_SENTENCE = re.compile(r"(?<!\bMr)(?<!\bMs)(?<!\bDr)(?<!\bMrs)[。！？.!?…][”’」』）\"')]*\s*$")
_ENDS_CLAUSE = re.compile(r"[，、；：,;:—][”’」』）\"')]*\s*$")
# SRT has no escapes, and players obey <tags>, {\overrides} and arrows.
_INERT = str.maketrans("<>{}\\", "＜＞｛｝＼")


@dataclass(frozen=True)
class Cue:
    start: float
    end: float
    text: str


def seconds_to_say(text: str) -> float:
    return _SYLLABLE_SECONDS * sum(weight * len(pattern.findall(text)) for pattern, weight in _SYLLABLES)


def cues(timeline: Timeline) -> list[Cue]:
    """In order, in whole milliseconds, and each inside its own part."""
    found: list[Cue] = []
    start = 0.0
    for part in timeline.parts:
        found += (cue for cue in _timed(part, start) if cue.end > cue.start)
        start += part.seconds
    return found


def srt(timeline: Timeline) -> str:
    return "".join(
        f"{number}\n{_stamp(cue.start)} --> {_stamp(cue.end)}\n{cue.text.translate(_INERT)}\n\n"
        for number, cue in enumerate(cues(timeline), 1)
    )


def _timed(part: Part, start: float) -> Iterator[Cue]:
    lines = [texts for line in part.captions if (texts := list(_split(line)))]
    if not lines:
        return
    lengths = part.speech_seconds or []
    if len(lengths) != len(lines):  # Else each line has a recording of its own.
        lines = [[text for texts in lines for text in texts]]
        # Speech begins with the part and does not slow down to fill it. A clip's own words could be anywhere.
        guessed = min(part.seconds, sum(_needs(lines[0]))) if part.speech else part.seconds
        lengths = [sum(lengths) or guessed]
    shown: list[str] = []
    edges = [start]
    for texts, length in zip(lines, lengths, strict=True):
        needs = _needs(texts)
        pace = length / sum(needs)
        shown += texts
        edges += accumulate((need * pace for need in needs), initial=edges.pop())
    edges[-1] += _LINGER_SECONDS
    times = pairwise(round(min(edge, start + part.seconds), 3) for edge in edges)
    yield from (Cue(*time, text) for time, text in zip(times, shown, strict=True))


def _needs(texts: list[str]) -> list[float]:
    return [seconds_to_say(text) + _BREATH_SECONDS for text in texts]


def _split(line: str) -> Iterator[str]:
    printable = "".join(c for c in " ".join(line.split()) if unicodedata.category(c) not in ("Cc", "Cs"))
    pieces = unbreakables(printable)
    left = ems(printable)
    start = 0
    while start < len(pieces):
        end = len(pieces) if left <= _CUE_EMS else start + _best_break(pieces[start : start + 2 * _CUE_EMS], left)
        text = "".join(pieces[start:end])
        yield text.strip()
        start, left = end, left - ems(text)


def _best_break(pieces: list[str], left: float) -> int:
    """How many pieces the next cue takes: up to a sentence's end, else a clause's, else an even share."""
    share = left / -(-left // _CUE_EMS)
    choices, width = [(-1, 0.0, 1)], 0.0
    for count, piece in enumerate(pieces, 1):
        width += ems(piece)
        if width > _CUE_EMS:
            break
        pause = 3 if _ENDS_SENTENCE.search(piece) else 2 if _ENDS_CLAUSE.search(piece) else 1
        if min(width, left - width) < 4:
            pause = 1
        choices.append((0 if splits_quantity(pieces, count) else pause, -abs(width - share), count))
    return max(choices)[2]


def _stamp(seconds: float) -> str:
    whole, milliseconds = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02},{milliseconds:03}"
