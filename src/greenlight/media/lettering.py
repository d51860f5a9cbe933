"""The words in a picture, read on this machine by the optional `ocr` extra."""

import os
import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from itertools import pairwise
from math import dist
from threading import Lock
from typing import Any

from greenlight.core.errors import Problem
from greenlight.media import images

_LONGEST_PIXELS = 1600
_LONGEST_RATIO = 8  # A sliver is enlarged until its short side is readable, so it is padded first.
# These come in the package. Left unnamed, a model is downloaded whenever its checksum is not the expected one.
_MODELS = {
    "Det": "PP-OCRv6_det_small.onnx",
    "Cls": "ch_ppocr_mobile_v2.0_cls_mobile.onnx",
    "Rec": "PP-OCRv6_rec_small.onnx",
}
# The engine keeps state between its steps, and one reading takes some 600 MB.
_ENGINE = Lock()

Point = tuple[float, float]


@dataclass(frozen=True)
class Box:
    text: str
    # The middles of its two ends, which stay next to a neighbour's when the lettering is tilted.
    left: Point
    right: Point
    height: float


def available() -> bool:
    return all(find_spec(name) for name in ("rapidocr", "onnxruntime"))


def read(picture: bytes) -> str:
    """A line of text for each run of lettering, from the top down."""
    if not available():
        raise Problem("Reading lettering needs the ocr extra.", "识别图中文字需要安装 ocr 扩展。")
    image = images.on_white(images.decode(picture, _LONGEST_PIXELS))
    least = max(image.size) // _LONGEST_RATIO
    with _ENGINE:
        found = _engine()(image.crop((0, 0, max(image.width, least), max(image.height, least))))
    if not getattr(found, "txts", None):
        return ""
    return joined([_box(text, corners.tolist()) for text, corners in zip(found.txts, found.boxes, strict=True)])


def joined(boxes: list[Box]) -> str:
    """Large type is often found in pieces, such as "$19." and "9"."""
    runs: list[list[Box]] = []
    for box in sorted(boxes, key=lambda box: box.left):
        near = [run for run in runs if _follows(run[-1], box)]
        if near:
            min(near, key=lambda run: dist(run[-1].right, box.left)).append(box)
        else:
            runs.append([box])
    runs.sort(key=lambda run: run[0].left[1])
    return "\n".join(run[0].text + "".join(_gap(*pair) + pair[1].text for pair in pairwise(run)) for run in runs)


def _follows(before: Box, box: Box) -> bool:
    height = max(before.height, box.height)
    across, down = box.left[0] - before.right[0], box.left[1] - before.right[1]
    return abs(across) < 0.8 * height and abs(down) < 0.5 * height and box.right[0] > before.right[0]


def _gap(before: Box, box: Box) -> str:
    """Only the pieces of one price close up. Two numbers side by side stay two."""
    seam = f"{before.text[-2:]}\n{box.text[:2]}"
    return "" if re.search(r"\d[.,]\n\d|\d\n([.,]\d|[%元折])|[$¥￥€£]\n\d", seam) else " "


def _box(text: str, corners: list[Point]) -> Box:
    top_left, top_right, bottom_right, bottom_left = corners
    return Box(
        text.strip(), _middle(top_left, bottom_left), _middle(top_right, bottom_right), dist(top_left, bottom_left)
    )


def _middle(one: Point, other: Point) -> Point:
    return (one[0] + other[0]) / 2, (one[1] + other[1]) / 2


@cache
def _engine() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # ONNX Runtime reports to Microsoft unless this is set before it loads.
    from rapidocr import RapidOCR

    paths = {f"{step}.model_path": str(files("rapidocr") / "models" / name) for step, name in _MODELS.items()}
    # Its guess at what is upside down turns a tilted "$19.9" into "6.9$".
    return RapidOCR(params={**paths, "Global.use_cls": False, "Global.log_level": "error"})
