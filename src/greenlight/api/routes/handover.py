"""Work that leaves the studio, and a canvas that comes back."""

from collections.abc import Iterator
from typing import Annotated

from fastapi import APIRouter, Form, Query, Response, UploadFile
from fastapi.responses import StreamingResponse

from greenlight.api.access import Owner
from greenlight.api.downloads import saved_as
from greenlight.api.views.boards import CanvasView
from greenlight.assets.intake import suffix_for
from greenlight.assets.storage import storage
from greenlight.canvas.nodes import Canvas, Node, Take
from greenlight.core.database import database
from greenlight.core.errors import Problem
from greenlight.core.ids import ClientId
from greenlight.core.wording import Language
from greenlight.handover import copying, delivery, exports, formats, naming, provenance, zipping
from greenlight.handover.formats import Format

router = APIRouter(prefix="/api")

UNNAMED = "Greenlight"
NODE_IDS = "Repeated, or joined by commas. None means all, and a group means its members."


@router.get("/takes/{take_id}/file", response_class=Response)
def download_take(owner: Owner, take_id: str, format: Format = "original") -> Response:
    """In one of the take's `formats`, and named after its node."""
    with database.reading(owner) as db:
        take = db.require(Take, take_id)
        node, asset, request = db.require(Node, take.node_id), take.asset, provenance.request_of(db, take)
    if format not in (offered := formats.offered(asset.kind, request)):
        raise Problem(
            f"“{node.name}” cannot be had as {format}. Choose from: {', '.join(offered)}.",
            f"“{node.name}”不能下载为 {format}。可选：{'、'.join(offered)}。",
        )
    media_type = formats.MEDIA_TYPES.get(format, asset.media_type)
    headers = saved_as(naming.file_name(node.name, suffix_for(media_type), shot=node.shot.number))
    if media_type != asset.media_type:
        return Response(formats.converted(asset, request, format), headers=headers, media_type=media_type)
    headers["Content-Length"] = str(asset.size_bytes)
    return StreamingResponse(storage.pieces(asset.key, range(asset.size_bytes)), 200, headers, media_type)


@router.get("/canvases/{canvas_id}/handover", response_class=Response)
def hand_over(
    owner: Owner,
    canvas_id: str,
    node_ids: Annotated[tuple[str, ...], Query(description=NODE_IDS)] = (),
    language: Language = "en",
) -> Response:
    """A zip of the chosen takes, with a manifest. Past about 150 nodes, post them: a proxy may refuse the address."""
    wanted = [each for joined in node_ids for each in joined.split(",") if each]
    with database.reading(owner) as db:
        canvas = db.require(Canvas, canvas_id)
        title = provenance.title(db, canvas)
        files = delivery.files(db, canvas, title, wanted, language)
    return _zip(zipping.stream(files), title, "zip")


@router.post("/canvases/{canvas_id}/handover", response_class=Response)
def hand_over_many(
    owner: Owner,
    canvas_id: str,
    node_ids: Annotated[tuple[str, ...], Form(description=NODE_IDS)] = (),
    language: Language = "en",
) -> Response:
    """The same for a form, which a browser saves as it arrives. It changes nothing."""
    return hand_over(owner, canvas_id, node_ids, language)


@router.get("/canvases/{canvas_id}/export", response_class=Response)
def export_canvas(owner: Owner, canvas_id: str) -> Response:
    """The whole canvas as a zip, with no approval, job or key in it."""
    with database.reading(owner) as db:
        canvas = db.require(Canvas, canvas_id)
        snapshot, assets = copying.capture(db, canvas)
        title = provenance.title(db, canvas)
    return _zip(zipping.stream(exports.packed(snapshot, assets)), title, "greenlight.zip")


# The margin is for the zip's headers and the form's.
@router.post("/canvases/import", max_body_size=exports.MAX_GB * 2**30 + 2**28)
def import_canvas(owner: Owner, id: Annotated[ClientId, Form()], file: UploadFile) -> CanvasView:
    """Makes an export into a new canvas with this id. A repeat gives the same canvas."""
    with database.reading(owner) as db:
        if canvas := db.find(Canvas, id):
            return CanvasView.model_validate(canvas)
    snapshot, assets = exports.unpacked(file.file)
    with database.writing(owner) as db:
        return CanvasView.model_validate(db.find(Canvas, id) or exports.restore(db, id, snapshot, assets))


def _zip(pieces: Iterator[bytes], title: str, suffix: str) -> Response:
    return StreamingResponse(pieces, 200, saved_as(f"{naming.safe(title or UNNAMED)}.{suffix}"), "application/zip")
