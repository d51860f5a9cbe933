"""The studio went on after its backup was taken. Whatever was about to be paid for may have been, since."""

from sqlalchemy import Connection, delete, select, update

from greenlight.accounts.invitations import Invitation
from greenlight.accounts.logins import Login
from greenlight.agent.turns import INTERRUPTED, Turn
from greenlight.core.tables import now
from greenlight.core.wording import Words
from greenlight.generation.orders import AT_WORK, OFF_QUEUE, Item, Job, Quote
from greenlight.generation.quotes import RESTORED

PERHAPS_SENT = Words(
    en="This was waiting to be sent when the backup was taken, and may have been sent and charged since. "
    "Check the provider's bill.",
    zh="备份时这项任务还在排队，之后可能已经发送并扣费。请核对服务商的账单。",
)
SINCE = Words(
    en="What was spent after the backup was taken is not in the ledger. Logins, API tokens and invitations have ended, "
    "and members and their passwords are as they were then.",
    zh="备份之后的花费不在账本里。原有的登录、API 令牌和邀请均已失效，成员及其密码回到了备份时的状态。",
)


def apply(snapshot: Connection) -> list[Words]:
    """No job is sent from any state but `queued`, so the others go on as after a crash."""
    queued = snapshot.execute(select(Job.id, Item.request).join(Job.item).where(Job.state == "queued"))
    paid = [job_id for job_id, request in queued if request.price]
    for job_id in paid:
        snapshot.execute(
            update(Job)
            .where(Job.id == job_id)
            .values(state="unknown", problem=PERHAPS_SENT, ended_at=now(), setbacks=0)
        )
    snapshot.execute(update(Job).where(Job.state.in_(AT_WORK)).values(run=OFF_QUEUE))
    bought = select(Item.quote_id).join(Item.job)
    snapshot.execute(update(Quote).where(Quote.id.not_in(bought)).values(expires_at=RESTORED))
    thinking = update(Turn).where(Turn.leased_until.is_not(None))
    snapshot.execute(thinking.values(leased_until=None, halt=INTERRUPTED))
    # Any of these may have been revoked or used since.
    for table in (Login, Invitation):
        snapshot.execute(delete(table))
    doubtful = Words(
        en=f"{len(paid)} job(s) were waiting to be sent, and may have been charged since. They will not be sent: "
        "check the provider's bill, and settle them under Jobs.",
        zh=f"备份时有 {len(paid)} 项任务还在排队，之后可能已扣费。它们不会被发送，请核对账单后在任务列表里处理。",
    )
    return [SINCE, doubtful] if paid else [SINCE]
