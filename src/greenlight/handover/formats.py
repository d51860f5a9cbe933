"""One take as a file, in the format that is asked for."""

from typing import Literal

from greenlight.assets.intake import Asset, AssetKind, stored_original
from greenlight.generation import rendering
from greenlight.generation.requests import Request
from greenlight.media import images
from greenlight.media.cuts import captions

Format = Literal["png", "jpeg", "pdf", "srt", "original"]
MEDIA_TYPES = {"png": "image/png", "jpeg": "image/jpeg", "pdf": "application/pdf", "srt": "application/x-subrip"}


def offered(kind: AssetKind, request: Request | None) -> list[Format]:
    """Only a video's request matters."""
    if kind == "image":
        return ["png", "jpeg", "pdf", "original"]
    parts = request.timeline.parts if request and request.timeline else []
    return ["original", "srt"] if any(line.strip() for part in parts for line in part.captions) else ["original"]


def converted(asset: Asset, request: Request | None, format: Format) -> bytes:
    if format == "srt":
        assert request and request.timeline
        return captions.srt(request.timeline).encode()
    if format == "pdf" and request and request.layout:
        return rendering.poster_file(request, [stored_original(each.sha256) for each in request.references], "PDF")
    return images.converted(asset.original(), format.upper())
