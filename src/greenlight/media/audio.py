"""Speech or music, judged by its content, and a picture of its waveform."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from io import BytesIO
from typing import TYPE_CHECKING

from PIL import Image, ImageDraw

from greenlight.core.errors import Problem, TooLarge
from greenlight.media import containers

if TYPE_CHECKING:
    from av import AudioFrame
    from av.container import InputContainer

MAX_HOURS = 2
WAVEFORM_SIZE = (1024, 384)

_MEDIA_TYPES = {"mp3": "audio/mpeg", "mov": "audio/mp4"}
# The others guess their length from the bit rate, or state a false one when they are streamed.
_STATE_THEIR_LENGTH = ("mov", "mp4", "webm", "flac")
_RATE = 8000
_BARS = 60
_PAPER, _INK = "#23272f", "#8fd6b0"


@dataclass(frozen=True)
class Sound:
    media_type: str
    seconds: float
    waveform: bytes


def examine(data: bytes) -> Sound | None:
    """Decodes all of it, so the length is what will be heard. None for a video, with or without sound."""
    if not (format := containers.format_of(data)):
        return None
    with opened(data) as container:
        if containers.moving_picture(container):
            return None
        stated = (container.duration or 0) / 1e6 if format in _STATE_THEIR_LENGTH else 0
        _check_length(stated)
        samples = _samples(container)
        if not samples or len(samples) / _RATE < stated - containers.SLACK_SECONDS:
            raise EOFError
    return Sound(_MEDIA_TYPES.get(format, f"audio/{format}"), len(samples) / _RATE, _waveform(samples))


@contextmanager
def opened(data: bytes) -> Iterator[InputContainer]:
    import av

    if not (format := containers.format_of(data)):
        raise Problem(
            "This file is not a recording. Use MP3, M4A or WAV.", "这个文件不是音频。请使用 MP3、M4A 或 WAV。"
        )
    try:
        with containers.opened(data, format) as container:
            yield container
    except (av.FFmpegError, EOFError, ValueError, OSError, IndexError) as error:
        raise Problem(
            "This recording is damaged, cut short or in a rare codec. Export it again as MP4, MP3 or WAV.",
            "这个音视频文件已损坏、不完整，或编码不受支持。请重新导出为 MP4、MP3 或 WAV。",
        ) from error


def decoded(container: InputContainer) -> Iterator[AudioFrame]:
    import av

    for packet in container.demux(container.streams.audio[0]):
        with suppress(av.InvalidDataError):  # Players too skip a bad packet, such as a tag between two joined MP3s.
            yield from packet.decode()


def _check_length(seconds: float) -> None:
    if seconds > MAX_HOURS * 3600:
        raise TooLarge(
            f"This sound is longer than {MAX_HOURS} hours. Cut out the part that you need.",
            f"这段音频超过 {MAX_HOURS} 小时。请剪出需要的部分。",
        )


def _samples(container: InputContainer) -> array[int]:
    import av

    samples, resampler = array("h"), av.AudioResampler("s16", "mono", _RATE)

    def add(frame: av.AudioFrame | None) -> None:
        for mono in resampler.resample(frame):
            samples.frombytes(bytes(mono.planes[0])[: mono.samples * samples.itemsize])

    for frame in decoded(container):
        add(frame)
        _check_length(len(samples) / _RATE)
    add(None)
    return samples


def _waveform(samples: array[int]) -> bytes:
    step = -(-len(samples) // _BARS)
    peaks = [max(map(abs, samples[bar * step : (bar + 1) * step]), default=0) for bar in range(_BARS)]
    width, height = WAVEFORM_SIZE
    image = Image.new("RGB", WAVEFORM_SIZE, _PAPER)
    pitch = width // (_BARS + 4)
    for bar, peak in enumerate(peaks):
        left, reach = (bar + 2.25) * pitch, 4 + 0.36 * height * peak / (max(peaks) or 1)
        box = (left, height / 2 - reach, left + pitch / 2, height / 2 + reach)
        ImageDraw.Draw(image).rounded_rectangle(box, pitch / 4, _INK)
    output = BytesIO()
    image.save(output, "PNG")
    return output.getvalue()
