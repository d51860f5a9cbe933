"""Roles and Skills."""

from fastapi import APIRouter, UploadFile

from greenlight.agent.guides import folders, library
from greenlight.agent.guides.library import Listed
from greenlight.api.access import Owner
from greenlight.core.database import database

router = APIRouter(prefix="/api/guides")


@router.get("")
def list_guides(owner: Owner) -> list[Listed]:
    with database.reading(owner) as db:
        return library.listed(db)


@router.post("")
def add_skills(owner: Owner, files: list[UploadFile]) -> list[Listed]:
    """One zip, or a folder's files, each named by its path. Gives the Skills that were added or replaced."""
    given = {file.filename or "": file.file.read() for file in files}
    first = next(iter(given.values()))
    guides = folders.read(folders.unzip(first) if len(given) == 1 and first.startswith(b"PK") else given)
    with database.writing(owner) as db:
        for guide in guides:
            library.add(db, guide)
        return [each for each in library.listed(db) if each.name in [guide.name for guide in guides]]


@router.delete("/{name}", status_code=204)
def remove_skill(owner: Owner, name: str) -> None:
    with database.writing(owner) as db:
        library.remove(db, name)
