"""Opens video and sound with FFmpeg, as the format that the content shows."""

from __future__ import annotations

import re
from io import BytesIO
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from av import VideoStream
    from av.container import InputContainer

SLACK_SECONDS = 0.5  # Headers round the length, and some writers leave out that of the last frame.

_SIGNATURES = {
    "mov": rb"\x00...(ftypqt  |moov|mdat|wide)",  # Older QuickTime files have no ftyp box.
    "mp4": rb"\x00...ftyp",
    "webm": rb"\x1a\x45\xdf\xa3.{0,60}webm",
    "wav": rb"(RIFF|RF64)....WAVE",
    "flac": rb"fLaC[\x00\x80]",
    "ogg": rb"OggS\x00",
    "aac": rb"\xff[\xf0\xf1\xf8\xf9]",
    "mp3": rb"\x00{0,4096}\xff[\xe2\xe3\xf2\xf3\xfa\xfb]",
}


def format_of(data: bytes) -> str | None:
    start = 0
    if tag := re.match(rb"ID3[\x02-\x04]\x00.(....)", data, re.DOTALL):  # Its length, in seven bits a byte.
        start = tag.end() + sum(byte << 7 * place for place, byte in enumerate(reversed(tag[1])))
    found = (name for name, sign in _SIGNATURES.items() if re.compile(sign, re.DOTALL).match(data, start))
    return next(found, "mp3" if tag else None)


def opened(data: bytes, format: str) -> InputContainer:
    """Left to probe the format, FFmpeg would also take playlists, and fetch what they name."""
    import av

    # Tags that are not UTF-8 would stop PyAV 18. Later versions bear them, and have dropped the option.
    lenient: dict[str, Any] = {"metadata_errors": "ignore"} if av.__version__.startswith("18.") else {}
    container: InputContainer = av.open(BytesIO(data), "r", format, **lenient)
    return container


def moving_picture(container: InputContainer) -> VideoStream | None:
    """Cover art is a video stream too."""
    from av.stream import Disposition

    return next((each for each in container.streams.video if not each.disposition & Disposition.attached_pic), None)
