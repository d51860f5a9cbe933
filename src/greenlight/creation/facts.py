"""Lifts a price, offer or date out of the model's recipes into a fact node, which they then refer to."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import select

from greenlight.canvas.nodes import Edge, Node, unused_id
from greenlight.canvas.operations import Create, Fields, Operation, Update
from greenlight.canvas.recipes import FACTS, Input, Recipe, Role, amount_in, without_facts
from greenlight.core.database import Db
from greenlight.core.matching import NUMBER, on_its_own
from greenlight.core.wording import language_of
from greenlight.creation import brief, prices
from greenlight.creation.brief import BriefField
from greenlight.creation.conversations import TITLE_LENGTH, Task
from greenlight.media.posters.layout import WORDS


class Fact(NamedTuple):
    role: Role
    value: str
    # The node that it is said of, if any. Two products may cost the same today and not tomorrow.
    product: str


def lift(db: Db, task: Task, operations: Sequence[Operation]) -> list[Operation]:
    """Rewrites the operations' recipes and inputs, and gives the further operations that they need."""
    briefed = brief.current(db, task)
    unlinked: defaultdict[Fact, list[Operation]] = defaultdict(list)
    for operation in operations:
        node, fields = db.find(Node, operation.node_id), operation.fields
        recipe = fields.recipe or (node.recipe if node else None)
        if recipe and (fields.recipe or fields.inputs is not None):
            for fact in _lift(db, fields, node, recipe, briefed):
                unlinked[fact].append(operation)
    _link_lists(operations, unlinked)
    shown_by = {role: _shown_by(db, task, role) for role in {fact.role for fact in unlinked}}
    present = {role: _facts(db, users) for role, users in shown_by.items()}
    _join_prices(unlinked, [Fact("price", node.text, "") for node in present.get("price", [])])
    # Facts that something in this batch goes on showing, by id or by value.
    needed = {link.node_id for each in operations for link in each.fields.inputs or []}
    needed |= {fact.value for fact in unlinked}
    added: list[Operation] = []
    for fact, referring in unlinked.items():
        fact_id, further = _fact_node(db, task, fact, referring, needed, present[fact.role], shown_by[fact.role])
        added += further
        is_one_of_several = sum(each.role == fact.role for each in unlinked) > 1
        item = _item_priced(referring) if fact.role == "price" else ""
        _tell_apart(further, item or (referring[0].fields.title if is_one_of_several else None))
        for operation in referring:
            operation.fields.inputs = [*(operation.fields.inputs or []), Input(node_id=fact_id, role=fact.role)]
    for operation in operations:
        _keep_order(db, operation)
    return added


def _link_lists(operations: Sequence[Operation], unlinked: dict[Fact, list[Operation]]) -> None:
    """A menu shares the price of the item that a sign beside it is about, even if the brief has none."""
    for fact in (each for each in unlinked if each.role == "price"):
        recipes = (each.fields.recipe for each in unlinked[fact] if each.fields.recipe)
        about = " | ".join(text for recipe in recipes for text in recipe.wording if not prices.listed(text))
        for operation in operations:
            if not (recipe := operation.fields.recipe) or "price" in recipe.fact_names:
                continue
            if any(prices.line_about(text, fact.value, about) for text in recipe.wording):
                operation.fields.recipe = _marked(recipe, "price", fact.value, about)
                unlinked[fact].append(operation)


def _join_prices(unlinked: defaultdict[Fact, list[Operation]], present: list[Fact]) -> None:
    """One price is one fact, however it is written. Each recipe keeps its own way of writing it."""
    new = sorted((fact for fact in unlinked if fact.role == "price"), key=lambda fact: -len(fact.value))
    for fact in (each for each in new if each not in present):
        alike = (each for each in [*present, *new] if prices.are_same(each.value, fact.value))
        same = next(each for each in alike if each.product == fact.product)
        if same != fact:
            for operation in unlinked.pop(fact):
                operation.fields.recipe = operation.fields.recipe and _respelt(operation.fields.recipe, fact.value)
                unlinked[same].append(operation)


def _respelt(recipe: Recipe, price: str) -> Recipe:
    return recipe.reworded(lambda _, text: text.replace("{price}", re.sub(NUMBER, "{amount}", price)))


def _item_priced(referring: list[Operation]) -> str:
    """What stands beside the fact in a price list."""
    texts = (text for each in referring if each.fields.recipe for text in each.fields.recipe.wording)
    items = (
        item for text in texts for line, item in prices.listed(text).items() if re.search("{(price|amount)}", line)
    )
    return next(items, "")


def _tell_apart(facts: list[Operation], name: str | None) -> None:
    for fact in facts:
        if fact.fields.title and name:
            fact.fields.title += f" · {name[:TITLE_LENGTH]}"


def _lift(db: Db, fields: Fields, node: Node | None, recipe: Recipe, briefed: dict[str, BriefField]) -> list[Fact]:
    """Keeps the links that still serve, and gives the facts that have yet to be linked."""
    had = node.inputs if node else []
    inputs = had if fields.inputs is None else fields.inputs
    links = {each.role: each for each in [*had, *inputs] if each.role in FACTS}
    product = next((each.node_id for each in inputs if each.role == "product"), "")
    fields.inputs = without_facts(inputs)
    unlinked = []
    for role in FACTS:
        link, noted = links.get(role), briefed.get(role)
        in_brief, about = (noted.value, f"{noted.label} | {noted.source.quote}") if noted else ("", "")
        source = db.find(Node, link.node_id) if link else None
        written = _newly_written(recipe, node, role)
        value = written or (source.text if source else "")
        if fields.recipe:
            # Words that have dropped the linked value may have taken up the brief's.
            for candidate in filter(str.strip, [value] if written else [value, in_brief]):
                if role not in recipe.fact_names or candidate == value:
                    recipe, value = (
                        _marked(recipe, role, candidate, f"{about} | {source.title}" if source else about),
                        candidate,
                    )
            fields.recipe = recipe
        if role not in recipe.fact_names:
            continue
        still_serves = source.text == value if source else not written
        if link and still_serves:
            fields.inputs.append(link)
        elif value := value or in_brief:
            unlinked.append(Fact(role, value, "" if prices.are_same(value, in_brief) else product))
    return unlinked


def _newly_written(recipe: Recipe, node: Node | None, role: Role) -> str:
    """The plain value in a poster's own field for it. What the user typed there stays as they left it."""
    written = getattr(recipe.layout, role, "").strip()
    is_unchanged = node and written == getattr(node.recipe.layout, role, None)
    return "" if f"{{{role}}}" in written or is_unchanged else written


def _keep_order(db: Db, operation: Operation) -> None:
    """So that linking the same facts again is no change."""
    node, inputs = db.find(Node, operation.node_id), operation.fields.inputs
    if not node or not inputs:
        return
    same_sources = {each.node_id for each in inputs} == {each.node_id for each in node.inputs}
    if same_sources and without_facts(inputs) == without_facts(node.inputs):
        operation.fields.inputs = node.inputs


def _marked(recipe: Recipe, role: Role, value: str, about: str) -> Recipe:
    """A bare number is the price only beside a currency: the 99 of "99 roses" must not change with it."""
    whole = None if re.fullmatch(NUMBER, value) else on_its_own(value)
    amount = on_its_own(number) if role == "price" and (number := amount_in(value)) else None

    def mark(field: str, text: str) -> str:
        if field == role and text.strip() == value:
            return f"{{{role}}}"
        if field in (*FACTS, "brand"):
            return text
        if amount and (own := prices.line_about(text, value, about)):
            marked = re.sub(rf"{amount}(?=\s*$)", "{amount}", mark_all(own))
            return "\n".join(marked if line == own else line for line in text.split("\n"))
        return mark_all(text)

    def mark_all(text: str) -> str:
        text = re.sub(whole, f"{{{role}}}", text) if whole else text
        return re.sub(rf"(?<=[$¥￥€£]){amount}|{amount}(?=\s?[元块])", "{amount}", text) if amount else text

    return recipe.reworded(mark)


def _fact_node(
    db: Db,
    task: Task,
    fact: Fact,
    referring: list[Operation],
    needed: set[str],
    present: list[Node],
    shown_by: dict[str, set[str]],
) -> tuple[str, list[Operation]]:
    """Its id, and the operation that changes or creates it, if one must."""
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


def _facts(db: Db, ids: Collection[str]) -> list[Node]:
    return db.all(select(Node).where(Node.id.in_(ids), Node.kind == "fact", ~Node.deleted).order_by(Node.number))


def _shown_by(db: Db, task: Task, role: Role) -> dict[str, set[str]]:
    """The ids of the nodes that take each source in this role."""
    links = select(Edge.source_id, Node.id).join(Node, Node.id == Edge.target_id)
    here = links.where(Node.canvas_id == task.canvas_id, ~Node.deleted, Edge.role == role)
    found: defaultdict[str, set[str]] = defaultdict(set)
    for source_id, target_id in db.execute(here):
        found[source_id].add(target_id)
    return found
