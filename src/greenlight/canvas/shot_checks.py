"""Compares a group's shots with their script, and their dialogue with their length."""

from collections import Counter, defaultdict

from greenlight.canvas.storyboards import SLACK_SECONDS, Row, readable, script_lines
from greenlight.core.transaction import Db
from greenlight.core.wording import Words
from greenlight.media import scripts

MOST_LINES_QUOTED = 12
QUOTE_LENGTH = 60


def of(db: Db, shots: list[Row]) -> list[Words]:
    """What a director would want to hear before any money is spent."""
    named = dict.fromkeys(node.shot.script for row in shots for node in row.nodes if node.shot.script)
    lines = [line for each in named for line in script_lines(db, each) if line.kind in ("action", "dialogue")]
    return [*_uncovered(lines, shots), *_retimed(lines, shots), *(crowded(row) for row in shots if row.is_crowded)]


def _uncovered(lines: list[scripts.Line], shots: list[Row]) -> list[Words]:
    # By their words, which still holds after the script has gained a line.
    covered, missed = Counter(line for row in shots for line in row.lines), []
    for line in lines:
        covered[str(line)] -= 1
        if covered[str(line)] < 0:
            missed.append(line)
    found = [
        Words(
            en=f"No shot covers line {line.number}: {_short(line)}", zh=f"第 {line.number} 行没有镜头：{_short(line)}"
        )
        for line in missed[:MOST_LINES_QUOTED]
    ]
    if more := len(missed) - len(found):
        found.append(Words(en=f"{more:,} more lines have no shot.", zh=f"另有 {more:,} 行没有镜头。"))
    return found


def _retimed(lines: list[scripts.Line], shots: list[Row]) -> list[Words]:
    given, planned = defaultdict[str, float](float), defaultdict[str, float](float)
    for line in lines:
        given[str(line)] += line.seconds or 0
    for row in shots:
        # A shot that joins several rows of a shot table shares its time out among them.
        whole = sum(given[text] for text in row.lines)
        for text in row.lines if whole else []:
            planned[text] += row.seconds * given[text] / whole
    return [
        Words(
            en=f"The script gives line {line.number} {line.seconds:g} s, and the shots give it {got:.3g} s.",
            zh=f"剧本第 {line.number} 行是 {line.seconds:g} 秒，分镜里是 {got:.3g} 秒。",
        )
        for line in lines
        if line.seconds and (got := planned[str(line)]) and abs(got - given[str(line)]) > SLACK_SECONDS
    ]


def crowded(row: Row) -> Words:
    needed = row.spoken_seconds
    if row.screen_seconds > row.seconds:
        return Words(
            en=f"Shot {row.number} is set to {row.seconds:.3g} s, but a cut holds it for its {needed:.1f} s of speech.",
            zh=f"镜头 {row.number} 定为 {row.seconds:.3g} 秒，但配音有 {needed:.1f} 秒，成片里会随之延长。",
        )
    return Words(
        en=f"Shot {row.number} lasts {row.seconds:.3g} s, but its dialogue takes about {needed:.1f} s.",
        zh=f"镜头 {row.number} 只有 {row.seconds:.3g} 秒，台词却需要约 {needed:.1f} 秒。",
    )


def _short(line: scripts.Line) -> str:
    text = readable(str(line))
    return text[:QUOTE_LENGTH] + ("…" if text[QUOTE_LENGTH:] else "")
