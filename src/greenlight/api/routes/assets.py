"""Uploading and fetching files."""

import re
from typing import Annotated

import httpx2
from fastapi import APIRouter, Header, Query, Response, UploadFile
from fastapi.responses import FileResponse, PlainTextResponse, StreamingResponse
from sqlalchemy import select

from greenlight.api.access import FOREVER, Owner
from greenlight.api.downloads import saved_as
from greenlight.api.views.nodes import AssetView
from greenlight.assets import intake
from greenlight.assets.intake import Asset, PreviewSize
from greenlight.assets.storage import storage
from greenlight.core.database import database
from greenlight.media import images

router = APIRouter(prefix="/api/assets")

MOST_PREVIEWS = 200


@router.post("")
def upload(owner: Owner, file: UploadFile) -> AssetView:
    asset = intake.take_in(file.filename or "", file.file.read())
    with database.writing(owner) as db:
        return AssetView.model_validate(db.insert(asset))


@router.get("/previews", response_class=Response)
def previews(owner: Owner, ids: Annotated[list[str], Query(max_length=MOST_PREVIEWS)], size: PreviewSize) -> Response:
    """Many at once, as form data named by id, because a request for each would take far longer than the pictures."""
    with database.reading(owner) as db:
        found = db.all(select(Asset).where(Asset.id.in_(ids), Asset.kind != "text"))
    pictures = {asset.id: asset.preview(min(size, PreviewSize.MEDIUM)) for asset in found}
    form = httpx2.Request(
        "POST", "/", files={name: (name, data, images.media_type(data)) for name, data in pictures.items()}
    )
    return Response(form.read(), media_type=form.headers.get("Content-Type"), headers=FOREVER)


@router.get("/{asset_id}/preview", response_class=Response)
def preview(owner: Owner, asset_id: str, size: PreviewSize = PreviewSize.LARGE) -> Response:
    """Upright, sRGB and never enlarged."""
    data = _find(owner, asset_id).preview(size)
    return Response(data, media_type=images.media_type(data), headers=FOREVER)


@router.get("/{asset_id}/text", response_class=PlainTextResponse)
def text(owner: Owner, asset_id: str) -> Response:
    return PlainTextResponse(_find(owner, asset_id).text(), headers=FOREVER)


@router.get("/{asset_id}/original", response_class=Response)
def original(owner: Owner, asset_id: str, wanted: Annotated[str, Header(alias="Range")] = "") -> Response:
    """Answers byte ranges, without which Safari plays no video."""
    asset = _find(owner, asset_id)
    headers = FOREVER | saved_as(asset.name) | {"Content-Type": asset.media_type}
    if (path := storage.path(asset.key)) and path.exists():
        return FileResponse(path, headers=headers)
    size, part = asset.size_bytes, _byte_range(wanted, asset.size_bytes)
    if part is not None and not part:
        return Response(status_code=416, headers={"Content-Range": f"bytes */{size}"})
    if part:
        headers["Content-Range"] = f"bytes {part[0]}-{part[-1]}/{size}"
    sent = part or range(size)
    headers |= {"Accept-Ranges": "bytes", "Content-Length": str(len(sent)), "ETag": f'"{asset.sha256}"'}
    return StreamingResponse(storage.pieces(asset.key, sent), 206 if part else 200, headers)


def _byte_range(header: str, size: int) -> range | None:
    """None for anything but one range, which HTTP lets a server answer with the whole."""
    if found := re.fullmatch(r"bytes=([0-9]{1,18})-([0-9]{0,18})", header):
        return range(size)[int(found[1]) : int(found[2] or size) + 1]
    if found := re.fullmatch(r"bytes=-([0-9]{1,18})", header):
        return range(max(size - int(found[1]), 0), size)
    return None


def _find(owner: str, asset_id: str) -> Asset:
    with database.reading(owner) as db:
        return db.require(Asset, asset_id)
