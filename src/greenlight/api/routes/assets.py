"""Uploading and fetching files."""

from urllib.parse import quote

from fastapi import APIRouter, Response, UploadFile
from fastapi.responses import FileResponse, PlainTextResponse

from greenlight.api.access import Owner
from greenlight.api.views.nodes import AssetView
from greenlight.assets import intake
from greenlight.assets.intake import Asset
from greenlight.assets.storage import storage
from greenlight.core.database import database
from greenlight.media import images

router = APIRouter(prefix="/api/assets")

FOREVER = {"Cache-Control": "private, max-age=31536000, immutable"}


@router.post("")
def upload(owner: Owner, file: UploadFile) -> AssetView:
    asset = intake.take_in(file.filename or "", file.file.read())
    with database.writing(owner) as db:
        return AssetView.model_validate(db.insert(asset))


@router.get("/{asset_id}/preview", response_class=Response)
def preview(owner: Owner, asset_id: str) -> Response:
    """Upright and sRGB, of at most 1024 pixels."""
    data = _find(owner, asset_id).preview()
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
