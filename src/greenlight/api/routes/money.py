"""Statements."""

from fastapi import APIRouter, Response

from greenlight.api.access import Owner
from greenlight.api.downloads import csv_file
from greenlight.api.views.statements import StatementView, statement_rows, statement_view
from greenlight.core.database import database
from greenlight.core.wording import Language

router = APIRouter(prefix="/api/canvases/{canvas_id}")


@router.get("/statement")
def read_statement(owner: Owner, canvas_id: str) -> StatementView:
    with database.reading(owner) as db:
        return statement_view(db, canvas_id)


@router.get("/statement.csv", response_class=Response)
def export_statement(owner: Owner, canvas_id: str, language: Language = "en") -> Response:
    return csv_file("greenlight-statement.csv", statement_rows(read_statement(owner, canvas_id), language))
