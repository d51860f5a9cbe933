"""Members, invitations and the team's money, for admins. What changes a member runs in that member's transaction."""

from fastapi import APIRouter, Response
from pydantic import BaseModel

from greenlight.accounts import invitations, members
from greenlight.accounts.invitations import Invitation
from greenlight.accounts.members import MemberChange
from greenlight.api.access import ADMINS_ONLY, Owner
from greenlight.api.downloads import csv_file
from greenlight.api.views.accounts import Secret
from greenlight.api.views.team import SpendingView, TeamView, spending_rows, spending_view, team_view
from greenlight.core.database import database
from greenlight.core.ids import ClientId
from greenlight.core.transaction import EVERYONE
from greenlight.core.wording import Language, Line
from greenlight.generation import controls
from greenlight.generation.orders import Job

router = APIRouter(prefix="/api/team", dependencies=[ADMINS_ONLY])


class InvitationForm(BaseModel, extra="forbid"):
    note: Line = ""


class Verdict(BaseModel, extra="forbid"):
    charged: bool


@router.get("")
def read_team() -> TeamView:
    with database.reading(EVERYONE) as db:
        return team_view(db)


@router.post("/invitations")
def invite(owner: Owner, form: InvitationForm) -> Secret:
    """The link is `/invite#SECRET`. It works once, for seven days."""
    with database.writing(owner) as db:
        return Secret(secret=invitations.make(db, form.note.strip()))


@router.delete("/invitations/{invitation_id}", status_code=204)
def withdraw_invitation(owner: Owner, invitation_id: str) -> None:
    with database.writing(owner) as db:
        invitations.withdraw(db, Invitation.id == invitation_id)


@router.patch("/members/{member_id}", status_code=204)
def change_member(owner: Owner, member_id: ClientId, form: MemberChange) -> None:
    with database.writing(member_id) as db:
        members.change(db, form, by_user_id=owner)


@router.post("/members/{member_id}/jobs/{job_id}/settle", status_code=204)
def settle_job(member_id: ClientId, job_id: str, form: Verdict) -> None:
    """A job that has ended meanwhile stays as it is."""
    with database.writing(member_id) as db:
        controls.use(db, db.require(Job, job_id), "charged" if form.charged else "not_charged", by_admin=True)


@router.get("/spending")
def read_spending() -> SpendingView:
    with database.reading(EVERYONE) as db:
        return spending_view(db)


@router.get("/spending.csv", response_class=Response)
def export_spending(language: Language = "en") -> Response:
    return csv_file("greenlight-spending.csv", spending_rows(read_spending(), language))
