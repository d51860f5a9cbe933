"""Compares a result with what was ordered. These are measurements: no model has a say in them."""

import logging

from greenlight.assets.intake import Asset
from greenlight.core.matching import occurs
from greenlight.core.wording import Words
from greenlight.generation.requests import Request
from greenlight.media import lettering

log = logging.getLogger(__name__)

# Models round their edges to multiples of 16 or more, and a clip's length to its frames.
RATIO_TOLERANCE, SIZE_TOLERANCE, SECONDS_TOLERANCE = 0.04, 0.15, 0.6
READ_LENGTH = 200
UNREAD = Words(en="Text recognition failed, so its lettering was not checked.", zh="文字识别出错，未核对图中文字。")


def findings(request: Request, asset: Asset, data: bytes) -> list[Words]:
    """Slow where there is lettering to read: call it outside a transaction."""
    found = [_shape(request, asset), _length(request, asset)]
    if request.facts and not request.layout and asset.kind == "image" and lettering.available():
        try:
            read = " ".join(lettering.read(data).split())
        except Exception:
            # The picture is paid for, and must arrive whatever becomes of an optional check.
            log.exception("Text recognition failed")
            found.append(UNREAD)
        else:
            found += [_lettering(fact, read) for fact in request.facts]
    return list(filter(None, found))


def _shape(request: Request, asset: Asset) -> Words | None:
    (width, height), got = request.size, f"{asset.width}×{asset.height}"
    if not (width and asset.width and asset.height):
        return None
    if abs(asset.width / asset.height * height / width - 1) > RATIO_TOLERANCE:
        return Words(
            en=f"It is {got}, not the {request.ratio} ordered.", zh=f"尺寸是 {got}，不是要求的 {request.ratio}。"
        )
    if asset.width < width * (1 - SIZE_TOLERANCE):
        ordered = f"{width}×{height}"
        return Words(en=f"It is {got}, smaller than the {ordered} ordered.", zh=f"尺寸是 {got}，小于要求的 {ordered}。")
    return None


def _length(request: Request, asset: Asset) -> Words | None:
    if not request.duration or abs((seconds := asset.seconds or 0) - request.duration) <= SECONDS_TOLERANCE:
        return None
    return Words(
        en=f"It lasts {seconds:.1f} s, not the {request.duration} s ordered.",
        zh=f"时长是 {seconds:.1f} 秒，不是要求的 {request.duration} 秒。",
    )


def _lettering(fact: str, read: str) -> Words | None:
    # Text recognition adds and drops spaces freely.
    if occurs(fact, read) or occurs("".join(fact.split()), "".join(read.split())):
        return None
    read = read[:READ_LENGTH]
    return Words(
        en=f"Text recognition did not find “{fact}” in it. It read “{read}”.",
        zh=f"文字识别没有在图中找到“{fact}”，读到的是“{read}”。",
    )
