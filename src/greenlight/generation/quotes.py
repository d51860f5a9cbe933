"""The gate for money: no job exists but through `approve`."""

from collections.abc import Sequence
from datetime import timedelta

from greenlight.canvas.nodes import Node
from greenlight.core.database import Db
from greenlight.core.errors import Conflict, Problem
from greenlight.core.ids import digest, new_id
from greenlight.core.tables import now
from greenlight.core.wording import Words
from greenlight.generation.orders import AT_WORK, Item, Job, Quote, latest_jobs
from greenlight.generation.queue import queue
from greenlight.generation.requests import resolve
from greenlight.ledger import entries

# Long enough to read and think, short enough that nobody approves yesterday's card by mistake.
LIFETIME = timedelta(minutes=30)


class Void(Conflict):
    code = "quote_void"


def item_for(db: Db, node: Node) -> Item:
    """What generating this node now would order. It is stored only when it is put in a quote."""
    request = resolve(db, node)
    involved = [node, *(edge.source for edge in node.live_edges)]
    jobs = latest_jobs(db, [each.id for each in involved])
    for each in involved:
        if each.id in jobs and jobs[each.id].state in AT_WORK:
            raise Conflict(f"“{each.name}” is being made right now.", f"“{each.name}”正在生成中。")
    last = jobs.get(node.id)
    return Item(node_id=node.id, title=node.name, request=request, attempt=last.attempt + 1 if last else 1)


def fingerprint(item: Item) -> str:
    return digest(item.node_id, item.attempt, item.request)


def offer(db: Db, canvas_id: str, items: Sequence[Item], quote_id: str | None = None) -> Quote:
    for position, item in enumerate(items):
        item.position = position
    return db.insert(Quote(id=quote_id or new_id(), canvas_id=canvas_id, items=items, expires_at=now() + LIFETIME))


def why_void(db: Db, quote: Quote) -> Words | None:
    for item in quote.items:
        try:
            current = item_for(db, item.node)
        except Problem as problem:
            return problem.words
        if current.attempt != item.attempt:
            return Words(en=f"“{item.title}” has been generated since.", zh=f"“{item.title}”在报价后已生成过。")
        if current.request != item.request:
            return Words(
                en=f"The recipe, an input or the price of “{item.title}” has changed.",
                zh=f"“{item.title}”的配方、输入或价格已变动。",
            )
    return Words(en="This quote has expired.", zh="报价已过期。") if now() >= quote.expires_at else None


def approve(db: Db, quote: Quote) -> None:
    """Job, hold and queue entry commit together. Approving again changes nothing."""
    if quote.jobs:
        return
    if reason := why_void(db, quote):
        raise Void(reason.en, reason.zh)
    for item in quote.items:
        job = Job(
            canvas_id=quote.canvas_id,
            item=item,
            node_id=item.node_id,
            attempt=item.attempt,
            basis=item.node.basis(),
            choice_version=item.node.versions.get("take_id"),
        )
        db.insert(job)
        if item.request.price:
            entries.record(db, "hold", item.request.price, canvas_id=job.canvas_id, job_id=job.id)
        queue.add(db, item.request.provider, job.id)


def approve_shown(db: Db, node: Node, shown: str) -> Quote:
    """A node's own Generate button. `shown` is the fingerprint of the item whose price it displayed."""
    if quote := db.get(Quote, shown):
        return quote
    item = item_for(db, node)
    if fingerprint(item) != shown:
        raise Void("The recipe or its price has changed. Look at it again.", "配方或价格已变动，请重新确认。")
    quote = offer(db, node.canvas_id, [item], quote_id=shown)
    approve(db, quote)
    return quote
