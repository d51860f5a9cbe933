"""Generating several nodes by hand. Those that depend on others get a quote of their own when their inputs arrive."""

from collections.abc import Sequence

from sqlalchemy import ForeignKey, select
from sqlalchemy.orm import Mapped, mapped_column, relationship

from greenlight.canvas import graph, nodes, sheets
from greenlight.core.errors import Conflict, Problem
from greenlight.core.tables import OnCanvas, Record, Typed
from greenlight.core.transaction import Db
from greenlight.core.wording import Words
from greenlight.generation import quotes, wishes
from greenlight.generation.orders import Quote
from greenlight.generation.wishes import Wish

NOTHING_TO_MAKE = Words(
    en="None of these has a prompt or layout to make it from.", zh="所选节点都没有可生成的提示词或版式。"
)


class Run(Record, OnCanvas):
    """A canvas shows one at a time."""

    __tablename__ = "runs"

    quote_id: Mapped[str] = mapped_column(ForeignKey("quotes.id"), unique=True)
    # Node id to title.
    later: Mapped[dict[str, str]] = mapped_column(Typed(dict[str, str]))
    obstacles: Mapped[list[Words]] = mapped_column(Typed(list[Words]))
    closed: Mapped[bool] = mapped_column(default=False)

    quote: Mapped[Quote] = relationship()


def shown(db: Db, canvas_id: str) -> Run | None:
    return db.row(lambda id: select(Run).where(Run.canvas_id == id, ~Run.closed), canvas_id)


def start(db: Db, canvas_id: str, run_id: str, wanted: Sequence[Wish]) -> None:
    """What is free starts at once, and the rest is quoted, in place of any quote on show."""
    if db.find(Run, run_id):
        return
    chosen = [(wish, nodes.find(db, canvas_id, wish.node_id)) for wish in wanted]
    # A selection often takes in texts, groups and the user's own pictures, which are not for making.
    wanted = [wish for wish, node in chosen if node.is_configured or (node.is_media and not node.take)]
    found = wishes.sort_out(db, canvas_id, wanted)
    if not found.items:
        raise Problem.saying(found.obstacles[0] if found.obstacles else NOTHING_TO_MAKE)
    if found.free:
        quote = quotes.offer(db, canvas_id, found.free)
        quotes.approve(db, quote)
    if found.paid:
        quote = quotes.offer(db, canvas_id, found.paid)
    closed = not (found.paid or found.later or found.obstacles)
    if not closed and (earlier := shown(db, canvas_id)):
        earlier.closed = True
    later = {node.id: node.name for node in found.later}
    db.insert(
        Run(id=run_id, canvas_id=canvas_id, quote_id=quote.id, later=later, obstacles=found.obstacles, closed=closed)
    )


def refresh(db: Db, canvas_id: str, run_id: str, changed_ids: Sequence[str], *, only_posters: bool) -> None:
    """Makes again what is stale: all of it, or what follows from these nodes."""
    if changed_ids:
        following = graph.downstream_ids(db, changed_ids)
        near = graph.upstream(db, following)
        stale = graph.stale_ids(near) & following
    else:
        near = sheets.on_canvas(db, canvas_id)
        stale = graph.stale_ids(near)
    wanted = [node for node in near if node.id in stale and not node.deleted]
    if only_posters:
        wanted = [node for node in wanted if node.recipe.layout]
    if wanted:
        start(db, canvas_id, run_id, [Wish(node_id=node.id) for node in wanted[: wishes.MOST_WISHES]])


def approve(db: Db, run: Run) -> None:
    if run.closed and not run.quote.jobs:
        raise Conflict("This quote is no longer open.", "这份报价已经关闭。")
    quotes.approve(db, run.quote)
    run.closed = run.closed or not run.later


def go_on(db: Db, run: Run, next_id: str) -> None:
    """Quotes what was waiting. A node whose input failed is left out: it would be made from the old picture."""
    if run.closed or not run.quote.jobs or run.quote.is_running:
        return
    run.closed = True
    made = {job.node_id for job in run.quote.jobs if job.state == "succeeded"}
    blocked = graph.downstream_ids(db, {job.node_id for job in run.quote.jobs} - made)
    if wanted := [Wish(node_id=node_id) for node_id in run.later if node_id not in blocked]:
        start(db, run.canvas_id, next_id, wanted)
