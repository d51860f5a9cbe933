"""What an approved proposal still allows: rows that are used up, one field or one generation each."""

from collections.abc import Iterable
from typing import Literal

from sqlalchemy import ForeignKey, String, select
from sqlalchemy.orm import Mapped, mapped_column, relationship

from greenlight.canvas.nodes import FieldName, Node
from greenlight.canvas.operations import Create
from greenlight.canvas.recipes import Recipe
from greenlight.core.database import Db
from greenlight.core.tables import Owned, Typed
from greenlight.creation.cards import Card, Proposal
from greenlight.creation.conversations import Task
from greenlight.creation.work import Work

Action = FieldName | Literal["generate"]


class Grant(Owned):
    __tablename__ = "grants"

    task_id: Mapped[str] = mapped_column(ForeignKey("tasks.id"), index=True)
    card_id: Mapped[str] = mapped_column(ForeignKey("cards.id"))
    node_id: Mapped[str] = mapped_column(ForeignKey("nodes.id"))
    action: Mapped[Action] = mapped_column(String)
    # The field's version at approval. A hand edit moves it on, and so revokes the grant.
    base: Mapped[str | None]
    # The ratio, quality and model that were approved.
    specs: Mapped[Recipe] = mapped_column(Typed(Recipe))
    state: Mapped[Literal["open", "used", "revoked"]] = mapped_column(String, default="open")

    node: Mapped[Node] = relationship(lazy="selectin")

    @property
    def holds(self) -> bool:
        return not self.node.deleted and (self.action == "generate" or self.node.versions.get(self.action) == self.base)


def remaining(db: Db, task: Task) -> list[Grant]:
    return [grant for grant in _open(db, task) if grant.holds]


def replace(db: Db, card: Card, proposal: Proposal) -> None:
    """Call it once the proposal's own operations are applied."""
    for grant in _open(db, card.task):
        grant.state = "revoked"
    for effect in proposal.effects:
        node = db.require(Node, effect.node_id)
        specs = node.recipe.model_copy(update={"prompt": None, "layout": None})
        bases: dict[Action, str | None] = {field: node.versions.get(field) for field in effect.leeway}
        if effect.generate or effect.after.recipe or "recipe" in effect.leeway:
            bases["generate"] = None
        for action, base in bases.items():
            db.add(Grant(task_id=card.task_id, card_id=card.id, node=node, action=action, base=base, specs=specs))


def covers(db: Db, task: Task, work: Work) -> bool:
    grants = {(grant.node_id, grant.action): grant for grant in remaining(db, task)}
    for operation in work.operations:
        if isinstance(operation, Create):
            return False
        for field, value in operation.fields.given().items():
            grant = grants.get((operation.node_id, field))
            if not grant or (field == "recipe" and not _keeps(grant.specs, value)):
                return False
    return all((node_id, "generate") in grants for node_id in work.generate)


def use(db: Db, task: Task, done: Iterable[tuple[str, Action]]) -> None:
    used = set(done)
    for grant in _open(db, task):
        if (grant.node_id, grant.action) in used:
            grant.state = "used"


def _keeps(specs: Recipe, recipe: Recipe) -> bool:
    return all(getattr(recipe, name) == value for name, value in specs if value is not None)


def _open(db: Db, task: Task) -> list[Grant]:
    return db.all(select(Grant).where(Grant.task_id == task.id, Grant.state == "open").order_by(Grant.created_at))
