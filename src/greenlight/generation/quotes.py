"""The gate for money: no job exists but through `approve`."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from greenlight.canvas.nodes import Node
from greenlight.core.errors import Conflict, Problem
from greenlight.core.ids import digest
from greenlight.core.money import totals
from greenlight.core.tables import now
from greenlight.core.transaction import Db
from greenlight.core.wording import Words
from greenlight.generation import jobs
from greenlight.generation.fitting import NotReady
from greenlight.generation.orders import AT_WORK, Item, Job, Quote, states_by_node
from greenlight.generation.resolving import resolve
from greenlight.ledger import entries, limits
from greenlight.ledger.entries import Account

# Long enough to read and think, short enough that nobody approves yesterday's card by mistake.
LIFETIME = timedelta(minutes=30)
# The expiry of a quote that was open in a backup.
RESTORED = datetime(2000, 1, 1, tzinfo=UTC)


class Void(Conflict):
    code = "quote_void"


def approve(db: Db, quote: Quote) -> None:
    """Job, hold and queue entry commit together. Approving again changes nothing."""
    if quote.jobs:
        return
    if reason := why_void(db, quote):
        raise Void.saying(reason)
    limits.check(db, totals(item.request.price for item in quote.items))
    for item in quote.items:
        job = Job(canvas_id=quote.canvas_id, item_id=item.id, node_id=item.node_id, attempt=item.attempt)
        job.basis, job.choice_version = item.node.basis(), item.node.versions.get("take_id")
        job = db.insert(job)
        if item.request.price:
            entries.hold(db, Account(quote.canvas_id, quote.task_id, job.id), item.request.price)
        jobs.enqueue(db, job)


def why_void(db: Db, quote: Quote) -> Words | None:
    if quote.expires_at == RESTORED:
        return Words(
            en="This quote came from a backup, and may have been approved and paid since. "
            "Check the provider's bill before you ask for a new one.",
            zh="这份报价来自备份，之后可能已被批准并扣费。重新报价前，请先核对服务商的账单。",
        )
    # Several candidates for one node stand or fall with the first.
    for item in {item.node_id: item for item in reversed(quote.items)}.values():
        try:
            current = item_for(db, item.node)
        except Problem as problem:
            return problem.words
        if current.attempt != item.attempt:
            return Words(en=f"“{item.title}” has been generated since.", zh=f"“{item.title}”在报价后已生成过。")
        if not current.request.is_same_as(item.request):
            return Words(
                en=f"The settings, an input or the price of “{item.title}” has changed.",
                zh=f"“{item.title}”的生成设置、输入或价格已变动。",
            )
    return Words(en="This quote has expired.", zh="报价已过期。") if now() >= quote.expires_at else None


def item_for(db: Db, node: Node, candidate: int = 0) -> Item:
    """What generating this node now would order. It is stored only when it is put in a quote."""
    request = resolve(db, node)
    involved = [node, *node.ingredients]
    made = states_by_node(db, [each.id for each in involved])
    for each in involved:
        if any(state in AT_WORK for state in made[each.id]):
            error = Conflict if each is node else NotReady
            raise error(f"“{each.name}” is being made right now.", f"“{each.name}”正在生成中。")
    if "unknown" in made[node.id]:
        raise Conflict(
            f"The last request for “{node.name}” may have been made and charged. Settle that job first.",
            f"“{node.name}”的上一次请求可能已生成并扣费，请先处理那项任务。",
        )
    return Item(node_id=node.id, title=node.name, request=request, attempt=len(made[node.id]) + candidate + 1)


def offer(db: Db, canvas_id: str, items: Sequence[Item], *, quote_id: str = "", task_id: str | None = None) -> Quote:
    quote = db.insert(Quote(id=quote_id, canvas_id=canvas_id, task_id=task_id, expires_at=now() + LIFETIME))
    for position, item in enumerate(items):
        item.quote_id, item.position = quote.id, position
        db.insert(item)
    return quote


def fingerprint(item: Item) -> str:
    return digest(item.node_id, item.attempt, item.request)


def approve_shown(db: Db, node: Node, shown: str) -> Quote:
    """A node's own Generate button. `shown` is the fingerprint of the item whose price it displayed."""
    if quote := db.find(Quote, shown):
        return quote
    item = item_for(db, node)
    if fingerprint(item) != shown:
        raise Void("The settings or the price have changed. Look again.", "生成设置或价格已变动，请重新确认。")
    quote = offer(db, node.canvas_id, [item], quote_id=shown)
    approve(db, quote)
    return quote
