"""Joins the parts of a cut and encodes them, one frame and its sound at a time."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from fractions import Fraction
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

import av
from av import AudioFrame, VideoFrame
from av.video.frame import PictureType
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc

from greenlight.core.errors import Problem
from greenlight.media import images, video
from greenlight.media.cuts import picture, sound
from greenlight.media.cuts.captions import cues
from greenlight.media.cuts.timeline import Part, Timeline

_RATES = (24, 25, 30)  # At each of these a frame lasts a whole number of samples.
_BED_FADE_SECONDS = 1.0
# With a short look ahead, this preset matches the next slower one in size and quality, for two thirds of the work.
_X264 = {"preset": "superfast", "crf": "21", "mbtree": "1", "rc-lookahead": "10"}


def join(
    timeline: Timeline, size: tuple[int, int], sources: Sequence[bytes], progress: Callable[[float], None]
) -> bytes:
    size = (size[0] // 2 * 2, size[1] // 2 * 2)
    rate = _rate(timeline, sources, progress)
    # Moving the index to the front, so that playing can start before the download ends, takes a real file.
    with TemporaryDirectory(prefix="greenlight-cut-") as folder:
        path = Path(folder, "cut.mp4")
        with closing(_frames(timeline, size, rate, sources, progress)) as frames:
            _encode(frames, size, rate, path)
        progress(1)
        return path.read_bytes()


def _rate(timeline: Timeline, sources: Sequence[bytes], progress: Callable[[float], None]) -> int:
    """The one that suits most of the footage, since any other makes motion stutter."""
    seconds = Counter(dict.fromkeys(_RATES, 0))
    for number, part in enumerate(timeline.parts, 1):
        progress(0)
        with _in_part(number):
            if part.picture is not None and not images.examine(sources[part.picture]):
                with video.opened(sources[part.picture]) as (_, stream):
                    own = float(stream.guessed_rate or _RATES[0])
                misfits = {rate: abs((ratio := max(own / rate, rate / own)) / round(ratio) - 1) for rate in _RATES}
                seconds[min(_RATES, key=misfits.__getitem__)] += round(part.seconds * 1000)
    return seconds.most_common(1)[0][0]


def _frames(
    timeline: Timeline, size: tuple[int, int], rate: int, sources: Sequence[bytes], progress: Callable[[float], None]
) -> Generator[VideoFrame | AudioFrame]:
    parts = timeline.parts
    # Rounding where each part starts, and not how long it lasts, keeps errors from adding up.
    edges = [0, *(round(end * rate) for end in accumulate(part.seconds for part in parts))]
    total = edges[-1] = max(1, edges[-1])
    captions = cues(timeline) if timeline.burn_captions else []
    ends = [round(cue.end * rate) for cue in captions]
    with ExitStack() as stack:
        speech, own, *beds = (stack.enter_context(closing(sound.Track())) for _ in range(2 + len(timeline.beds)))
        for bed, source in zip(beds, timeline.beds, strict=True):
            bed.play(_bed(sources[source], total / rate))
        mix = stack.enter_context(sound.mixer(speech, [own, *beds]))
        captioned = stack.enter_context(picture.captioner(size, rate))
        for number, part in enumerate(parts, 1):
            start, end = edges[number - 1], edges[number]
            if part.speech:
                until = next((edges[later] for later in range(number, len(parts)) if parts[later].speech), total)
                speech.play(_speech(number, [sources[source] for source in part.speech], (until - start) / rate))
            data = None if part.picture is None else sources[part.picture]
            own.play(None if data is None or images.examine(data) else _own(number, data, (end - start) / rate))
            with closing(_pictures(number, part, data, size, rate)) as pictures:
                for index, frame in zip(range(start, end), pictures, strict=False):
                    progress(index / total)
                    frame.pts, frame.time_base, frame.pict_type = index, Fraction(1, rate), PictureType.NONE
                    cue = bisect_right(ends, index)
                    shown = cue < len(captions) and round(captions[cue].start * rate) <= index
                    yield captioned(frame, captions[cue].text) if shown else frame
                    yield from mix(sound.RATE // rate)
        yield from mix(0)


def _pictures(number: int, part: Part, data: bytes | None, size: tuple[int, int], rate: int) -> Generator[VideoFrame]:
    with _in_part(number):
        if data is None:
            yield from picture.slate_frames(part.slate, size)
        elif images.examine(data):
            yield from picture.still_frames(data, size)
        else:
            yield from picture.clip_frames(data, size, rate)


def _own(number: int, clip: bytes, seconds: float) -> sound.Samples:
    with _in_part(number):
        yield from sound.clip_samples(clip, seconds)


def _speech(number: int, recordings: list[bytes], seconds: float) -> sound.Samples:
    with _named(f"The speech of part {number}", f"第 {number} 段的配音"):
        for recording in recordings:
            with closing(sound.samples(recording, seconds)) as chunks:
                for chunk in chunks:
                    seconds -= len(chunk) / sound.SAMPLE_BYTES / sound.RATE
                    yield chunk


def _bed(data: bytes, seconds: float) -> sound.Samples:
    with _named("The music or voice-over", "配乐或旁白"):
        yield from sound.samples(data, seconds, min(_BED_FADE_SECONDS, seconds / 4))


def _in_part(number: int) -> AbstractContextManager[None]:
    return _named(f"Part {number}", f"第 {number} 段")


@contextmanager
def _named(en: str, zh: str) -> Iterator[None]:
    """Says which of the many sources is at fault."""
    try:
        yield
    except Problem as problem:
        raise type(problem)(f"{en}: {problem.words.en}", f"{zh}：{problem.words.zh}") from problem


def _encode(frames: Iterator[VideoFrame | AudioFrame], size: tuple[int, int], rate: int, path: Path) -> None:
    with av.open(path, "w", "mp4", options={"movflags": "faststart"}) as container:
        pictures = container.add_stream("libx264", rate, _X264)
        codec = pictures.codec_context
        codec.width, codec.height = size
        codec.pix_fmt, codec.color_range, codec.colorspace = "yuv420p", ColorRange.MPEG, Colorspace.ITU709
        codec.color_primaries, codec.color_trc = ColorPrimaries.BT709, ColorTrc.BT709
        codec.gop_size = 2 * rate  # For quick seeking
        codec.thread_type = "FRAME"
        sounds = container.add_stream("aac", sound.RATE, {"aac_coder": "fast"}, layout="stereo", bit_rate=160_000)
        for frame in frames:
            container.mux(pictures.encode(frame) if isinstance(frame, VideoFrame) else sounds.encode(frame))
        container.mux(pictures.encode() + sounds.encode())
