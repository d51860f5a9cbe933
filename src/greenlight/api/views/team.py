"""The team as admins see it: people and money, and nothing of anyone's work."""

from collections import Counter, defaultdict
from datetime import datetime

from pydantic import Field
from sqlalchemy import func, select

from greenlight.accounts import invitations, users
from greenlight.accounts.users import Rank
from greenlight.api.downloads import number_cell, text_cell
from greenlight.api.views.nodes import View
from greenlight.api.views.statements import AMOUNTS
from greenlight.core.database import database
from greenlight.core.money import Money
from greenlight.core.tables import now
from greenlight.core.transaction import Db
from greenlight.core.wording import Language, Words
from greenlight.generation.orders import Job
from greenlight.generation.requests import MediaKind
from greenlight.ledger import entries
from greenlight.ledger.entries import CHARGES, Entry

OWNER = Words(en="Owner", zh="所有者")
HEADINGS = [
    Words(en="Month (UTC)", zh="月份（UTC）"),
    Words(en="Member", zh="成员"),
    Words(en="Currency", zh="币种"),
    Words(en="Generation", zh="生成"),
    AMOUNTS["chat"],
    Words(en="Total", zh="合计"),
    AMOUNTS["held"],
]


class MemberView(View):
    id: str
    name: str | None = Field(description="Null for an owner who has not taken one.")
    rank: Rank
    active: bool
    allowances: list[Money]


class InvitationView(View):
    id: str
    note: str
    expires_at: datetime


class DoubtfulJob(View):
    """What finding it on the provider's bill takes."""

    id: str
    member_id: str
    overdue: bool = Field(description="Or else its outcome is unknown.")
    connection: str | None
    model: str
    kind: MediaKind
    price: Money | None
    sent_at: datetime | None
    remote_id: str | None


class TeamView(View):
    members: list[MemberView]
    invitations: list[InvitationView]
    to_settle: list[DoubtfulJob]


class SpendingLine(View):
    """One member, month and currency."""

    month: str = Field(description="As 2027-01, in UTC.")
    member_id: str
    member: Words
    generation: Money
    chat: Money
    total: Money
    held: Money = Field(description="For jobs that are not settled. It counts against the present month.")


class SpendingView(View):
    month: str = Field(description="The present one.")
    lines: list[SpendingLine] = Field(description="The newest month first.")


def team_view(db: Db) -> TeamView:
    """In a transaction that sees everyone."""
    doubtful = (Job.state == "unknown") | ((Job.state == "running") & Job.overdue)
    return TeamView(
        members=list(map(MemberView.model_validate, users.listed(db))),
        invitations=list(map(InvitationView.model_validate, invitations.listed(db))),
        to_settle=list(map(_doubtful_job, db.all(select(Job).where(doubtful).order_by(Job.created_at)))),
    )


def spending_view(db: Db) -> SpendingView:
    """In a transaction that sees everyone."""
    present, sums = f"{now():%Y-%m}", defaultdict[tuple[str, str, str], Counter[str]](Counter)
    month = (
        func.strftime("%Y-%m", Entry.created_at)
        if database.is_sqlite
        else func.to_char(func.timezone("UTC", Entry.created_at), "YYYY-MM")
    ).label("month")
    columns = month, Entry.owner_id, Entry.currency, Entry.kind
    counted = select(*columns, func.sum(Entry.micros)).where(Entry.kind.in_(CHARGES) | entries.is_open_hold())
    for when, member_id, currency, kind, micros in db.execute(counted.group_by(*columns)):
        amounts = sums[present if kind == "hold" else when, member_id, currency]
        for column in ["held"] if kind == "hold" else ["chat" if kind == "chat" else "generation", "total"]:
            amounts[column] += int(micros)
    names = {user.id: Words(en=user.name, zh=user.name) if user.name else OWNER for user in users.listed(db)}
    lines = [
        SpendingLine(
            month=when,
            member_id=member_id,
            member=names[member_id],
            **{
                name: Money(micros=amounts[name], currency=currency) for name in ("generation", "chat", "total", "held")
            },
        )
        for (when, member_id, currency), amounts in sums.items()
        if amounts.total()
    ]
    lines.sort(key=lambda line: (line.member.en.casefold(), line.total.currency))
    return SpendingView(month=present, lines=sorted(lines, key=lambda line: line.month, reverse=True))


def spending_rows(spending: SpendingView, language: Language) -> list[list[str]]:
    rows = [[heading.say(language) for heading in HEADINGS]]
    for line in spending.lines:
        amounts = map(number_cell, (line.generation, line.chat, line.total, line.held))
        rows.append([line.month, text_cell(line.member.say(language)), line.total.currency, *amounts])
    return rows


def _doubtful_job(job: Job) -> DoubtfulJob:
    request = job.item.request
    return DoubtfulJob(
        id=job.id,
        member_id=job.owner_id,
        overdue=job.overdue,
        connection=request.connection,
        model=request.model,
        kind=request.kind,
        price=request.price,
        sent_at=job.sent_at,
        remote_id=job.remote_id,
    )
