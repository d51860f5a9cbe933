"""Sorts the nodes that someone wants made into those that can be quoted now, later, or not at all."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from pydantic import BaseModel, Field

from greenlight.canvas import batches, graph, nodes, sheets
from greenlight.canvas.nodes import Node
from greenlight.canvas.operations import Fields, Update
from greenlight.canvas.recipes import Specs
from greenlight.core.errors import NotFound, Problem
from greenlight.core.ids import new_id
from greenlight.core.transaction import Db
from greenlight.core.wording import Words
from greenlight.generation import quotes
from greenlight.generation.orders import Item, Quote, jobs_by_node

MOST_WISHES = 200
MOST_CANDIDATES = 4


class Wish(BaseModel, extra="forbid"):
    node_id: str
    count: int = Field(1, ge=1, le=MOST_CANDIDATES, description="How many candidates.")
    specs: Specs = Field(Specs(), description="Saved to the node's recipe first, as the user's own edit.")


@dataclass
class Sorted:
    items: list[Item] = field(default_factory=list)
    # They are made from another of the wishes, so their request is not known yet.
    later: list[Node] = field(default_factory=list)
    obstacles: list[Words] = field(default_factory=list)

    @property
    def free(self) -> list[Item]:
        return [item for item in self.items if not item.request.price]

    @property
    def paid(self) -> list[Item]:
        return [item for item in self.items if item.request.price]


def sort_out(db: Db, canvas_id: str, wishes: Sequence[Wish]) -> Sorted:
    wanted = {wish.node_id: wish for wish in wishes}
    for wish in (each for each in wanted.values() if each.specs != Specs()):
        edited = nodes.find(db, canvas_id, wish.node_id)
        if (recipe := edited.recipe.merged(wish.specs)) != edited.recipe:
            batches.apply(db, canvas_id, new_id(), [Update.of(edited, Fields(recipe=recipe))])
    present, dependent = sheets.by_id(db, wanted), graph.downstream_ids(db, wanted, strictly=True)
    found = Sorted()
    for wish in wanted.values():
        if not (node := present.get(wish.node_id)) or node.canvas_id != canvas_id:
            raise NotFound(*nodes.NOT_HERE)
        if node.id in dependent:
            found.later.append(node)
            continue
        try:
            found.items += [quotes.item_for(db, node, candidate) for candidate in range(wish.count)]
        except Problem as problem:
            if wish.specs != Specs():
                raise  # The edit must not be kept: it is what cannot be made.
            found.obstacles.append(problem.words)
    return found


def again(quote: Quote) -> list[Wish]:
    counts = Counter(item.node_id for item in quote.items)
    return [Wish(node_id=node_id, count=count) for node_id, count in counts.items()]


def failures(db: Db, quote: Quote) -> list[Wish]:
    """Those that have not been ordered again since."""
    failed = [job for job in quote.jobs if job.state in ("failed", "cancelled")]
    made = jobs_by_node(db, [job.node_id for job in failed]) if failed and not quote.is_running else {}
    counts = Counter(job.node_id for job in failed if job.node_id in made and made[job.node_id][-1] in quote.jobs)
    return [Wish(node_id=node_id, count=count) for node_id, count in counts.items()]
