"""Lifts a price, offer or date out of the model's recipes into a fact node, which they then refer to."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from greenlight.canvas.nodes import Edge, Node, unused_id
from greenlight.canvas.operations import Create, Fields, Operation, Update
from greenlight.canvas.recipes import FACTS, Input, Recipe, Role, amount_in, without_facts
from greenlight.core.database import Db
from greenlight.core.matching import NUMBER, on_its_own
from greenlight.core.wording import language_of
from greenlight.creation import brief
from greenlight.creation.conversations import TITLE_LENGTH, Task
from greenlight.media.posters.layout import WORDS


class Fact(NamedTuple):
    role: Role
    value: str
    # The node that it is said of, if any. Two products may cost the same today and not tomorrow.
    product: str


def lift(db: Db, task: Task, operations: Sequence[Operation]) -> list[Operation]:
    """Rewrites the operations' recipes and inputs, and gives the further operations that they need."""
    briefed = {key: field.value for key, field in brief.current(db, task).items()}
    unlinked: defaultdict[Fact, list[Operation]] = defaultdict(list)
    for operation in operations:
        node, fields = db.get(Node, operation.node_id), operation.fields
        recipe = fields.recipe or (node.recipe if node else None)
        if recipe and (fields.recipe or fields.inputs is not None):
            for fact in _lift(db, fields, node, recipe, briefed):
                unlinked[fact].append(operation)
    # Facts that something in this batch goes on showing, by id or by value.
    needed = {link.node_id for each in operations for link in each.fields.inputs or []}
    needed |= {fact.value for fact in unlinked}
    added: list[Operation] = []
    for fact, referring in unlinked.items():
        fact_id, further = _fact_node(db, task, fact, referring, needed)
        added += further
        if sum(each.role == fact.role for each in unlinked) > 1:
            _tell_apart(further, referring[0])
        for operation in referring:
            operation.fields.inputs = [*(operation.fields.inputs or []), Input(node_id=fact_id, role=fact.role)]
    for operation in operations:
        _keep_order(db, operation)
    return added


def _tell_apart(facts: list[Operation], user: Operation) -> None:
    for fact in facts:
        if fact.fields.title and user.fields.title:
            fact.fields.title += f" · {user.fields.title[:TITLE_LENGTH]}"


def _lift(db: Db, fields: Fields, node: Node | None, recipe: Recipe, briefed: dict[str, str]) -> list[Fact]:
    """Keeps the links that still serve, and gives the facts that have yet to be linked."""
    had = node.inputs if node else []
    inputs = had if fields.inputs is None else fields.inputs
    links = {each.role: each for each in [*had, *inputs] if each.role in FACTS}
    product = next((each.node_id for each in inputs if each.role == "product"), "")
    fields.inputs = without_facts(inputs)
    unlinked = []
    for role in FACTS:
        link, in_brief = links.get(role), briefed.get(role, "")
        source = db.get(Node, link.node_id) if link else None
        written = _newly_written(recipe, node, role)
        value = written or (source.text if source else "")
        if fields.recipe:
            # Words that have dropped the linked value may have taken up the brief's.
            for candidate in filter(str.strip, [value] if written else [value, in_brief]):
                if role not in recipe.fact_names or candidate == value:
                    recipe, value = _marked(recipe, role, candidate), candidate
            fields.recipe = recipe
        if role not in recipe.fact_names:
            continue
        still_serves = source.text == value if source else not written
        if link and still_serves:
            fields.inputs.append(link)
        elif value := value or in_brief:
            unlinked.append(Fact(role, value, "" if value == in_brief else product))
    return unlinked


def _newly_written(recipe: Recipe, node: Node | None, role: Role) -> str:
    """The plain value in a poster's own field for it. What the user typed there stays as they left it."""
    written = getattr(recipe.layout, role, "").strip()
    is_unchanged = node and written == getattr(node.recipe.layout, role, None)
    return "" if f"{{{role}}}" in written or is_unchanged else written


def _keep_order(db: Db, operation: Operation) -> None:
    """So that linking the same facts again is no change."""
    node, inputs = db.get(Node, operation.node_id), operation.fields.inputs
    if not node or not inputs:
        return
    same_sources = {each.node_id for each in inputs} == {each.node_id for each in node.inputs}
    if same_sources and without_facts(inputs) == without_facts(node.inputs):
        operation.fields.inputs = node.inputs


def _marked(recipe: Recipe, role: Role, value: str) -> Recipe:
    """A bare number is the price only beside a currency: the 99 of "99 roses" must not change with it."""
    whole = None if re.fullmatch(NUMBER, value) else on_its_own(value)
    amount = on_its_own(number) if role == "price" and (number := amount_in(value)) else None

    def mark(field: str, text: str) -> str:
        if field == role and text.strip() == value:
            return f"{{{role}}}"
        if field in (*FACTS, "brand"):
            return text
        text = re.sub(whole, f"{{{role}}}", text) if whole else text
        return re.sub(rf"(?<=[$¥￥€£]){amount}|{amount}(?=\s?[元块])", "{amount}", text) if amount else text

    return recipe.reworded(mark)


def _fact_node(
    db: Db, task: Task, fact: Fact, referring: list[Operation], needed: set[str]
) -> tuple[str, list[Operation]]:
    """Its id, and the operation that changes or creates it, if one must."""
    shown_by = _shown_by(db, task, fact.role)
    linked = select(Node).where(Node.id.in_(shown_by), Node.kind == "fact", ~Node.deleted)
    present = db.all(linked.order_by(Node.number))
    changing = {each.node_id for each in referring}
    for node in present:
        # All that showed the old value is to show the new one, so it is the fact that has changed.
        if shown_by[node.id] <= changing and needed.isdisjoint([node.id, node.text]):
            return node.id, [Update.of(node, Fields(text=fact.value))]
    if not fact.product and (same := next((node for node in present if node.text == fact.value), None)):
        return same.id, []
    words = "".join(text for each in referring if each.fields.recipe for text in each.fields.recipe.wording)
    title = WORDS[fact.role] if language_of(words + fact.value) == "zh" else fact.role.capitalize()
    fact_id = unused_id(db, task.id, tuple(fact))
    return fact_id, [Create(op="create", node_id=fact_id, kind="fact", fields=Fields(title=title, text=fact.value))]


def _shown_by(db: Db, task: Task, role: Role) -> dict[str, set[str]]:
    """The ids of the nodes that take each source in this role."""
    links = select(Edge.source_id, Node.id).join(Node, Node.id == Edge.target_id)
    here = links.where(Node.canvas_id == task.canvas_id, ~Node.deleted, Edge.role == role)
    found: defaultdict[str, set[str]] = defaultdict(set)
    for source_id, target_id in db.execute(here):
        found[source_id].add(target_id)
    return found
