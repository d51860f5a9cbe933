"""An MP4, MOV or WebM video that a user brings, judged by its content, and upright stills from it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from typing import TYPE_CHECKING

from PIL import Image

from greenlight.core.errors import Problem
from greenlight.media import containers

if TYPE_CHECKING:
    from av import VideoFrame, VideoStream
    from av.container import InputContainer

_MEDIA_TYPES = {"mov": "video/quicktime", "mp4": "video/mp4", "webm": "video/webm"}
_GAP_PIXELS = 8


@dataclass(frozen=True)
class Clip:
    media_type: str
    width: int
    height: int
    seconds: float
    has_sound: bool


def examine(data: bytes) -> Clip | None:
    """Decodes one frame and walks the packets, so damage inside later frames shows when they are asked for."""
    if not (media_type := _MEDIA_TYPES.get(containers.format_of(data) or "")):
        return None
    with opened(data) as (container, _):
        if _walked_seconds(container) < (container.duration or 0) / 1e6 - containers.SLACK_SECONDS:
            raise EOFError
    with opened(data) as (container, stream):  # Not every file can seek back to its start.
        first = _frame_at(container, stream, 0)
        width, height = _shown_size(stream, first)
        if first.rotation % 180 == 90:
            width, height = height, width
        return Clip(media_type, width, height, _seconds(container, stream), bool(container.streams.audio))


def frames(data: bytes, count: int, longest: int) -> list[bytes]:
    """JPEGs of the start of each of `count` equal parts."""
    with opened(data) as (container, stream):
        seconds = _seconds(container, stream)
    with opened(data) as (container, stream):
        shown = (_frame_at(container, stream, seconds * index / count) for index in range(count))
        return [_jpeg(_upright(stream, frame, longest)) for frame in shown]


def last_frame(data: bytes) -> bytes:
    """A JPEG at full size, good enough to start the next shot."""
    with opened(data) as (container, stream):
        seconds = _seconds(container, stream)
    with opened(data) as (container, stream):
        frame = _frame_at(container, stream, seconds)
        return _jpeg(_upright(stream, frame, max(_shown_size(stream, frame))), quality=97)


def contact_sheet(frames: list[bytes]) -> bytes:
    stills = [Image.open(BytesIO(frame), formats=["JPEG"]) for frame in frames]
    columns = math.ceil(math.sqrt(len(stills)))
    rows = math.ceil(len(stills) / columns)
    width = max(still.width for still in stills) + _GAP_PIXELS
    height = max(still.height for still in stills) + _GAP_PIXELS
    sheet = Image.new("RGB", (columns * width - _GAP_PIXELS, rows * height - _GAP_PIXELS), "white")
    for index, still in enumerate(stills):
        sheet.paste(still, (index % columns * width, index // columns * height))
    return _jpeg(sheet)


@contextmanager
def opened(data: bytes) -> Iterator[tuple[InputContainer, VideoStream]]:
    import av

    if (format := containers.format_of(data) or "") not in _MEDIA_TYPES:
        raise Problem("This file is not a video. Use MP4, MOV or WebM.", "这个文件不是视频。请使用 MP4、MOV 或 WebM。")
    try:
        with containers.opened(data, format) as container:
            if (stream := containers.moving_picture(container)) is None:
                raise Problem(
                    "This file has no picture: it may be sound only, or cut short. Export it again as a video.",
                    "这个文件没有画面，可能只有声音，或者不完整。请重新导出为视频。",
                )
            yield container, stream
    except (av.FFmpegError, EOFError, ValueError, OSError) as error:
        raise Problem(
            "This video is damaged, cut short or in a rare codec. Export it again as MP4 (H.264).",
            "这个视频已损坏、不完整，或编码不受支持。请重新导出为 MP4（H.264）。",
        ) from error


def _seconds(container: InputContainer, stream: VideoStream) -> float:
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    # A browser's recording does not state its length.
    return container.duration / 1e6 if container.duration else _walked_seconds(container)


def _walked_seconds(container: InputContainer) -> float:
    end = 0.0
    for packet in container.demux():
        if packet.is_corrupt:
            raise EOFError
        if packet.pts is not None and packet.time_base:
            end = max(end, float((packet.pts + (packet.duration or 0)) * packet.time_base))
    return end


def _frame_at(container: InputContainer, stream: VideoStream, seconds: float) -> VideoFrame:
    """The frame on show at that time. Zero means the first of a container just opened."""
    target = (stream.start_time or 0) + round(seconds / (stream.time_base or 1))
    if seconds:
        container.seek(target, stream=stream)
    shown = None
    for frame in container.decode(stream):
        if shown is not None and (frame.pts or 0) > target:
            break
        shown = frame
    if shown is None:
        raise EOFError
    return shown


def _shown_size(stream: VideoStream, frame: VideoFrame) -> tuple[int, int]:
    """Before rotation. Some cameras store pixels that are not square."""
    return round(frame.width * (stream.sample_aspect_ratio or 1)), frame.height


def _upright(stream: VideoStream, frame: VideoFrame, longest: int) -> Image.Image:
    size = _shown_size(stream, frame)
    width, height = (max(1, round(side * min(1, longest / max(size)))) for side in size)
    image: Image.Image = frame.to_image(width=width, height=height, interpolation="AREA")  # type: ignore[no-untyped-call]
    return image.rotate(frame.rotation, expand=True)


def _jpeg(image: Image.Image, quality: int = 88) -> bytes:
    output = BytesIO()
    image.save(output, "JPEG", quality=quality)
    return output.getvalue()
