"""The frames of a cut: each part fitted to one size, rate and colour space, with captions laid over."""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import groupby, islice, repeat
from typing import NamedTuple, cast

from av import VideoFrame
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc
from PIL import Image, ImageOps

from greenlight.media import images, video
from greenlight.media.cuts import lettering
from greenlight.media.cuts.filters import chain, filter_graph

_TO_BT709 = "out_color_matrix=bt709:out_range=tv"
_UNSTATED = 2
_BT709, _BT601 = 1, 6
_WIDE_PRIMARIES = (ColorPrimaries.BT2020, ColorPrimaries.SMPTE432)
_TURNS = {90: ["transpose=cclock"], 180: ["hflip", "vflip"], 270: ["transpose=clock"]}


class _Shape(NamedTuple):
    """What a filter is built for. A screen recording may change it midway."""

    width: int
    height: int
    format: str
    matrix: int
    range: int


def still_frames(data: bytes, size: tuple[int, int]) -> Iterator[VideoFrame]:
    image = images.on_white(images.decode(data, max(size)))
    fit = _inside(image.size, size)
    return repeat(_frame(ImageOps.pad(image.resize(fit, Image.Resampling.LANCZOS), size), "yuv420p"))


def slate_frames(text: str, size: tuple[int, int]) -> Iterator[VideoFrame]:
    return repeat(_frame(lettering.slate(text, size), "yuv420p"))


def clip_frames(data: bytes, size: tuple[int, int], rate: int) -> Generator[VideoFrame]:
    """Without end, for the last one is held."""
    with video.opened(data) as (container, stream):
        stream.codec_context.thread_type = "AUTO"
        pixel = float(stream.sample_aspect_ratio or 1)
        fitted = turn = None
        for shape, run in groupby(_on_show(container.decode(stream), rate), lambda shown: _shape(shown[0])):
            with filter_graph() as graph:
                for frame, count in run:
                    if not graph.configured:
                        turn = frame.rotation % 360 if turn is None else turn
                        source, *_, sink = chain(graph, *_fitting(shape, frame, pixel, turn, size))
                    frame.colorspace = shape.matrix
                    source.push(frame)
                    fitted = cast(VideoFrame, sink.pull())
                    yield from repeat(fitted, count)
        if fitted is None:
            raise EOFError
    yield from repeat(fitted)


@contextmanager
def captioner(size: tuple[int, int], rate: int) -> Iterator[Callable[[VideoFrame, str], VideoFrame]]:
    """Lays a caption over a frame. Frames must come in the order of their `pts`."""
    top, height = lettering.caption_band(size)
    drawn = lru_cache(1)(lambda text: _frame(lettering.caption(text, size), "yuva420p"))
    with filter_graph() as graph:
        under, overlay, sink = chain(
            graph, _buffer(_Shape(*size, "yuv420p", _BT709, ColorRange.MPEG), rate), f"overlay=y={top}", "buffersink"
        )
        [over] = chain(graph, _buffer(_Shape(size[0], height, "yuva420p", _BT709, ColorRange.MPEG), rate))
        over.link_to(overlay, 0, 1)

        def captioned(frame: VideoFrame, text: str) -> VideoFrame:
            words = drawn(text)
            words.pts = frame.pts
            over.push(words)
            under.push(frame)
            return cast(VideoFrame, sink.pull())

        yield captioned


def _on_show(frames: Iterator[VideoFrame], rate: int) -> Iterator[tuple[VideoFrame, int]]:
    """Each frame that is seen at this rate, and how many times."""
    for shown in islice(frames, 1):
        origin, done = shown.time or 0, 0
        for frame in frames:
            # Off the half, where the frames of a clip at twice the rate would fall now this way and now that.
            due = done + 1 if frame.time is None else int((frame.time - origin) * rate + 0.6)
            if due > done:
                yield shown, due - done
                done = due
            shown = frame
        yield shown, 1


def _shape(frame: VideoFrame) -> _Shape:
    guess = _BT709 if frame.height >= 720 else _BT601  # As players do
    matrix = guess if frame.colorspace == _UNSTATED and not frame.format.is_rgb else frame.colorspace
    return _Shape(frame.width, frame.height, frame.format.name, matrix, frame.color_range)


def _fitting(shape: _Shape, frame: VideoFrame, pixel: float, turn: int, size: tuple[int, int]) -> list[str]:
    width, height = _inside((shape.width * pixel, shape.height), size[::-1] if turn % 180 == 90 else size)
    # Phones film in HDR, which looks washed out unless its colours are mapped as well.
    wide = frame.color_primaries in _WIDE_PRIMARIES and frame.color_trc != ColorTrc.UNSPECIFIED
    mapping = ":out_primaries=bt709:out_transfer=bt709:intent=perceptual" if wide else ""
    return [
        _buffer(shape, 1),
        f"scale={width}:{height}:{_TO_BT709}{mapping}",
        "format=yuv420p",
        *_TURNS.get(turn, []),
        f"pad={size[0]}:{size[1]}:-1:-1",
        "setsar=1",
        "sidedata=delete",  # Or the encoder would pass on the rotation and HDR levels that have been applied.
        "buffersink",
    ]


def _inside(shown: tuple[float, float], size: tuple[int, int]) -> tuple[int, int]:
    scale = min(size[0] / shown[0], size[1] / shown[1])
    return 2 * max(1, round(shown[0] * scale / 2)), 2 * max(1, round(shown[1] * scale / 2))


def _buffer(shape: _Shape, rate: int) -> str:
    return (
        f"buffer=video_size={shape.width}x{shape.height}:pix_fmt={shape.format}:pixel_aspect=1:time_base=1/{rate}"
        f":colorspace={shape.matrix}:range={shape.range:d}"
    )


def _frame(image: Image.Image, format: str) -> VideoFrame:
    frame = VideoFrame.from_bytes(image.convert("RGBA").tobytes(), *image.size)
    return frame.reformat(format=format, dst_colorspace=Colorspace.ITU709, dst_color_range=ColorRange.MPEG)
