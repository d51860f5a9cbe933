"""Uploading and fetching files."""

from typing import Annotated
from urllib.parse import quote

import httpx2
from fastapi import APIRouter, Query, Response, UploadFile
from fastapi.responses import FileResponse, PlainTextResponse
from sqlalchemy import select

from greenlight.api.access import FOREVER, Owner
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
def original(owner: Owner, asset_id: str) -> Response:
    asset = _find(owner, asset_id)
    download = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(asset.name, safe='')}"}
    headers = FOREVER | download | {"Content-Type": asset.media_type}
    # A file on disk can answer byte ranges, without which Safari plays no video.
    path = storage.path(asset.key)
    return FileResponse(path, headers=headers) if path else Response(asset.original(), headers=headers)


def _find(owner: str, asset_id: str) -> Asset:
    with database.reading(owner) as db:
        return db.require(Asset, asset_id)
