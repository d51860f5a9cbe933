"""The sound of a cut. It is counted in samples and never by a source's own clock, so it cannot drift."""

from array import array
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from fractions import Fraction
from itertools import chain as joined
from itertools import groupby
from typing import cast

from av import AudioFrame

from greenlight.core.errors import Problem
from greenlight.media import audio, video
from greenlight.media.cuts.filters import chain, filter_graph, ready

RATE = 48_000
SAMPLE_BYTES = 8  # Two channels of floats, interleaved
_LOWERED = 0.25
_FALL_SECONDS, _RISE_SECONDS = 0.08, 0.4
_CLICK_SECONDS = 0.01  # A sound that is cut off more sharply clicks.
_CEILING = 0.8  # AAC overshoots the peaks that it is given.

Samples = Generator[bytes]


class Track:
    """Samples in any amounts in, exact amounts out, and then silence."""

    def __init__(self, samples: Samples | None = None) -> None:
        self._samples = samples
        self._held = bytearray()
        self.playing = False

    def play(self, samples: Samples | None) -> None:
        self.close()
        self._samples = samples

    def read(self, count: int) -> bytes:
        size = count * SAMPLE_BYTES
        while self._samples and len(self._held) < size and (more := next(self._samples, None)) is not None:
            self._held += more
        taken = bytes(self._held[:size])
        del self._held[:size]
        self.playing = bool(taken)
        return taken.ljust(size, b"\0")

    def close(self) -> None:
        self._held.clear()
        if self._samples:
            self._samples.close()


def clip_samples(data: bytes, seconds: float) -> Samples:
    """Counted from the clip's first picture, which its sound may lead or follow."""
    with video.opened(data) as (container, stream):
        if not container.streams.audio or (first := next(container.decode(stream), None)) is None:
            return
    with video.opened(data) as (container, _):
        yield from _conformed(audio.decoded(container), first.time, seconds, _CLICK_SECONDS)


def samples(data: bytes, seconds: float, fade: float = _CLICK_SECONDS) -> Samples:
    """If the sound lasts for all of `seconds`, it fades out just before."""
    with audio.opened(data) as container:
        if not container.streams.audio:
            raise Problem("This file has no sound. Choose another.", "这个文件没有声音。请换一个。")
        yield from _conformed(audio.decoded(container), None, seconds, fade)


@contextmanager
def mixer(speech: Track, others: list[Track]) -> Iterator[Callable[[int], Iterator[AudioFrame]]]:
    """Mixes the next so many samples. The limiter holds a few back, until it is asked for none."""
    source = f"abuffer=sample_rate={RATE}:sample_fmt=flt:channel_layout=stereo:time_base=1/{RATE}"
    limiter = f"alimiter=limit={_CEILING}:level=0:latency=1"
    with filter_graph() as graph:
        under, lower, whole, *_, sink = chain(
            graph, f"amix={len(others)}:normalize=0", "amultiply", "amix=2:normalize=0", limiter, "abuffersink"
        )
        inputs = [graph.add(*source.split("=", 1)) for _ in range(len(others) + 2)]
        pads = [(whole, 1), *((under, index) for index in range(len(others))), (lower, 1)]
        for input, (target, index) in zip(inputs, pads, strict=True):
            input.link_to(target, 0, index)
        done, level = 0, None

        def mix(count: int) -> Iterator[AudioFrame]:
            nonlocal done, level
            chunks = [track.read(count) for track in (speech, *others)]
            wanted = _LOWERED if speech.playing else 1
            gains, level = _glide(wanted if level is None else level, wanted, count)
            for input, chunk in zip(inputs, [*chunks, gains], strict=True):
                input.push(_frame(chunk, done) if count else None)
            done += count
            return cast(Iterator[AudioFrame], ready(sink))

        yield mix


def _glide(level: float, wanted: float, count: int) -> tuple[bytes, float]:
    """A gain for each sample on the way to the wanted level, and the level reached."""
    if level == wanted or not count:
        return array("f", [level]).tobytes() * 2 * count, level
    step = (1 - _LOWERED) * count / RATE
    reached = min(max(wanted, level - step / _FALL_SECONDS), level + step / _RISE_SECONDS)
    slope = (reached - level) / (2 * count)
    return array("f", [level + slope * index for index in range(2 * count)]).tobytes(), reached


def _frame(chunk: bytes, pts: int) -> AudioFrame:
    frame = AudioFrame("flt", "stereo", len(chunk) // SAMPLE_BYTES)
    frame.planes[0].update(chunk)
    frame.sample_rate, frame.pts, frame.time_base = RATE, pts, Fraction(1, RATE)
    return frame


def _conformed(frames: Iterator[AudioFrame], origin: float | None, seconds: float, fade: float) -> Samples:
    """With an `origin` the source's clock is obeyed: what lies before is dropped, and gaps become silence."""
    done = 0.0
    # Recordings that were joined end to end may change their form midway.
    for (rate, format, layout), run in groupby(frames, lambda f: (f.sample_rate, f.format.name, f.layout.name)):
        with filter_graph() as graph:
            source, *_, sink = chain(
                graph,
                f"abuffer=sample_rate={rate}:sample_fmt={format}:channel_layout={layout}:time_base=1/{rate}",
                f"aresample={RATE}:async=1:first_pts=0:min_hard_comp=0.02",
                # FFmpeg would spread one channel over two at less than its level.
                *(["pan=stereo|c0=c0|c1=c0"] if layout in ("mono", "1 channels") else []),
                "aformat=sample_fmts=flt:channel_layouts=stereo",
                "asetpts=N/SR/TB",
                f"afade=out:st={max(0, seconds - done - fade):f}:d={fade:f}",
                "abuffersink",
            )
            offset = done
            for frame in joined(run, [None]):
                if frame is not None:
                    due = None if origin is None or frame.time is None else frame.time - origin - offset
                    if due and due > seconds + 1:
                        return
                    frame.pts = None if due is None else round(due * rate)
                source.push(frame)
                for made in cast(Iterator[AudioFrame], ready(sink)):
                    done += made.samples / RATE
                    yield bytes(made.planes[0])[: made.samples * SAMPLE_BYTES]
