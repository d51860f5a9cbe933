"""Checks a timeline, and makes it into an MP4 that browsers play. FFmpeg is loaded only for that."""

from collections.abc import Callable, Sequence

from greenlight.core.errors import Problem, TooLarge
from greenlight.media.cuts.lettering import SLATE_CHARACTERS, undrawable
from greenlight.media.cuts.timeline import MAX_BEDS, MAX_CAPTION_CHARACTERS, MAX_MINUTES, Timeline


def check(timeline: Timeline) -> None:
    if not timeline.parts:
        raise Problem("The cut is empty. Add a shot to it.", "成片是空的。请先加入镜头。")
    if timeline.seconds > MAX_MINUTES * 60:
        raise TooLarge(
            f"A cut can last {MAX_MINUTES} minutes at most. Shorten this one, or split it.",
            f"成片最长 {MAX_MINUTES} 分钟。请缩短，或分成几段。",
        )
    if len(timeline.beds) > MAX_BEDS:
        raise TooLarge(
            f"A cut can have {MAX_BEDS} tracks of music or voice-over at most. Remove some.",
            f"成片最多有 {MAX_BEDS} 条配乐或旁白。请删去一些。",
        )
    if sum(len(line) for part in timeline.parts for line in part.captions) > MAX_CAPTION_CHARACTERS:
        raise TooLarge(
            f"A cut's captions can have {MAX_CAPTION_CHARACTERS:,} characters at most. Shorten them.",
            f"成片的字幕最多 {MAX_CAPTION_CHARACTERS} 字。请删减。",
        )
    for number, part in enumerate(timeline.parts, 1):
        slate = part.slate[:SLATE_CHARACTERS] if part.picture is None else ""
        if missing := undrawable(" ".join([slate, *(part.captions if timeline.burn_captions else [])])):
            raise Problem(
                f"The fonts cannot draw {missing} in part {number} of the cut. Remove or replace that.",
                f"字体无法显示成片第 {number} 段中的 {missing}。请删除或替换。",
            )


def render(
    timeline: Timeline, size: tuple[int, int], sources: Sequence[bytes], progress: Callable[[float], None]
) -> bytes:
    """Speech that outlasts its part runs on until the next speech, or the end. `progress` may raise to cancel."""
    check(timeline)
    from greenlight.media.cuts.joining import join

    return join(timeline, size, sources, progress)
