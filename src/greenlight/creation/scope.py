"""What an approved proposal still allows: rows that are used up, one creation, field or generation each."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from sqlalchemy import ForeignKey, String, select, update
from sqlalchemy.orm import Mapped, mapped_column, relationship

from greenlight.canvas.nodes import FieldName, Node
from greenlight.canvas.operations import Create, Operation
from greenlight.canvas.recipes import Input, Recipe, Specs, without_facts
from greenlight.core.tables import Owned, Typed
from greenlight.core.transaction import Db
from greenlight.creation import brief
from greenlight.creation.cards import Card, Proposal
from greenlight.creation.conversations import Task
from greenlight.creation.work import Work

Action = FieldName | Literal["create", "generate"]
Need = tuple[str, Action]


class Grant(Owned):
    __tablename__ = "grants"

    task_id: Mapped[str] = mapped_column(ForeignKey("tasks.id"), index=True)
    card_id: Mapped[str] = mapped_column(ForeignKey("cards.id"))
    # The node may not exist yet. Until it does, the model knows it by its key.
    node_id: Mapped[str]
    key: Mapped[str]
    action: Mapped[Action] = mapped_column(String)
    # The field's version at approval. A hand edit moves it on, and so revokes the grant.
    base: Mapped[str | None]
    specs: Mapped[Specs] = mapped_column(Typed(Specs))
    creation: Mapped[Create | None] = mapped_column(Typed(Create))
    state: Mapped[Literal["open", "used", "revoked"]] = mapped_column(String, default="open")

    node: Mapped[Node | None] = relationship(primaryjoin="foreign(Grant.node_id) == Node.id", viewonly=True)

    @property
    def holds(self) -> bool:
        if not self.node:
            return True
        if self.node.deleted or self.action == "create":
            return False
        return self.action == "generate" or self.node.versions.get(self.action) == self.base


def remaining(db: Db, task: Task) -> list[Grant]:
    return [grant for grant in _open(db, task) if grant.holds]


def creations(db: Db, task: Task) -> dict[str, Create]:
    return {grant.node_id: grant.creation for grant in _open(db, task) if grant.creation}


def replace(db: Db, card: Card, proposal: Proposal) -> None:
    """Call it once the proposal's own operations are applied."""
    revoke(db, card.task)
    later = {each.node_id: each for each in proposal.later}
    for effect in proposal.effects:
        creation = later.get(effect.node_id)
        node = None if creation else db.require(Node, effect.node_id)
        specs = (node.recipe if node else effect.after.recipe or Recipe()).specs
        # The version that the user saw, unless the proposal has just written the field itself.
        just_written = effect.after.given() if effect.action == "change" else {}
        versions = effect.versions | dict.fromkeys(just_written, card.id)
        bases: dict[Action, str | None] = {field: versions.get(field) for field in effect.leeway}
        if effect.generate or effect.is_made or "recipe" in effect.leeway:
            bases["generate"] = None
        if creation:
            bases["create"] = None
        for action, base in bases.items():
            grant = Grant(task_id=card.task_id, card_id=card.id, node_id=effect.node_id, action=action, base=base)
            grant.key, grant.specs = proposal.names[effect.node_id], specs
            grant.creation = creation if action == "create" else None
            db.add(grant)


def grant_generating(db: Db, card: Card, node_ids: Iterable[str]) -> None:
    """Some of a confirmed batch's nodes may have to wait for the others, and are not asked about again then."""
    for node_id in node_ids:
        db.add(Grant(task_id=card.task_id, card_id=card.id, node_id=node_id, key="", action="generate", specs=Specs()))


def covers(db: Db, task: Task, work: Work) -> bool:
    grants = {(grant.node_id, grant.action): grant for grant in remaining(db, task)}
    needed = needs(db, task, work.operations) | {(node_id, "generate"): None for node_id in work.generate}
    return all(need in grants and _allows(grants[need], value) for need, value in needed.items())


def overwrites(db: Db, task: Task, work: Work) -> bool:
    """Whether work that is covered would take away anything that a node holds, or was approved to hold."""
    approved = creations(db, task)
    for (node_id, field), value in needs(db, task, work.operations).items():
        holder = db.find(Node, node_id) or approved[node_id].fields
        if field != "create" and not _retains(value, getattr(holder, field)):
            return True
    return False


def _retains(new: Any, old: Any) -> bool:
    if isinstance(old, Recipe):
        return all(getattr(new, name) == value for name, value in old if value)
    if isinstance(old, list):
        return {(each.node_id, each.role) for each in old} <= {(each.node_id, each.role) for each in new}
    return not old


def needs(db: Db, task: Task, operations: Sequence[Operation]) -> dict[Need, Any]:
    """Each grant that the operations would use, with what they would do under it."""
    approved = creations(db, task)
    needed: dict[Need, Any] = {}
    confirmed = {(key, each.value) for key, each in brief.current(db, task).items() if each.certainty == "confirmed"}
    new_facts = {
        each.node_id: each.fields.text for each in operations if isinstance(each, Create) and each.kind == "fact"
    }

    def is_confirmed(link: Input) -> bool:
        return (link.role, new_facts.get(link.node_id) or db.require(Node, link.node_id).text) in confirmed

    def is_the_programs(create: Create) -> bool:
        """It adds these itself, for the approved shots and the confirmed facts."""
        confirmed_values = {value for _, value in confirmed}
        return create.kind == "group" or (create.kind == "fact" and create.fields.text in confirmed_values)

    for operation in operations:
        node, given = db.find(Node, operation.node_id), operation.fields.given()
        shown = approved[operation.node_id].fields.given() if not node and operation.node_id in approved else {}
        if isinstance(operation, Create):
            if is_the_programs(operation):
                continue
            needed[operation.node_id, "create"] = operation
        written = {field: value for field, value in given.items() if shown.get(field) != value}
        if "recipe" in written and "inputs" in written:
            had = node.inputs if node else shown.get("inputs", [])
            new = [each for each in written["inputs"] if each not in had]
            # Leave to write a recipe covers the facts in it that the user has confirmed.
            if without_facts(written["inputs"]) == without_facts(had) and all(map(is_confirmed, new)):
                del written["inputs"]
        needed |= {(operation.node_id, field): value for field, value in written.items()}
    return needed


def use(db: Db, task: Task, done: Iterable[Need]) -> None:
    used = set(done)
    _end(db, [grant for grant in _open(db, task) if (grant.node_id, grant.action) in used], "used")


def revoke(db: Db, task: Task) -> None:
    _end(db, _open(db, task), "revoked")


def _end(db: Db, grants: list[Grant], state: Literal["used", "revoked"]) -> None:
    if grants:
        db.execute(update(Grant).where(Grant.id.in_([grant.id for grant in grants])).values(state=state))


def _allows(grant: Grant, value: Any) -> bool:
    if grant.creation:
        return (value.kind, value.asset_id) == (grant.creation.kind, grant.creation.asset_id)
    if grant.action == "recipe":
        return all(getattr(value, name) == spec for name, spec in grant.specs if spec is not None)
    return True


def _open(db: Db, task: Task) -> list[Grant]:
    return db.plain.rows(
        lambda id: select(Grant).where(Grant.task_id == id, Grant.state == "open").order_by(Grant.created_at), task.id
    )
