"""Lifts a price, offer or date out of the model's recipes into a fact node, which they then refer to."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import select

from greenlight.canvas.nodes import Edge, Node, unused_id
from greenlight.canvas.operations import Create, Fields, Operation, Update
from greenlight.canvas.recipes import FACTS, Input, Recipe, Role, amount_in, fill, without_facts
from greenlight.core.matching import NUMBER, on_its_own
from greenlight.core.transaction import Db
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
    # Likewise the item on a menu.
    item: str = ""


class Setting(NamedTuple):
    """Of the recipes in the batch, and those on the canvas that show a price."""

    sums: str
    items: list[str]


def lift(db: Db, task: Task, operations: Sequence[Operation]) -> list[Operation]:
    """Rewrites the operations' recipes and inputs, and gives the further operations that they need."""
    briefed = brief.current(db, task)
    may_gain_price = "price" in briefed or any(each.fields.recipe and each.fields.recipe.layout for each in operations)
    priced = _shown_by(db, task, "price") if may_gain_price else {}
    showing = select(Node).where(Node.id.in_(set().union(*priced.values())))
    users = {node.id: node for node in db.all(showing)} if priced else {}
    setting = _setting(operations, users)
    unlinked: defaultdict[Fact, list[Operation]] = defaultdict(list)
    for operation in operations:
        node, fields = db.find(Node, operation.node_id), operation.fields
        recipe = fields.recipe or (node.recipe if node else None)
        if recipe and (fields.recipe or fields.inputs is not None):
            for fact in _lift(db, fields, node, recipe, briefed, setting):
                unlinked[fact].append(operation)
    _link_menus(operations, unlinked, setting)
    shown_by = {role: priced if role == "price" else _shown_by(db, task, role) for role in {f.role for f in unlinked}}
    present = {
        role: {
            node: _as_fact(node, role, [users[at] for at in priced.get(node.id, ())], setting)
            for node in _facts(db, ids)
        }
        for role, ids in shown_by.items()
    }
    _join_prices(unlinked, list(present.get("price", {}).values()), setting)
    # Facts that something in this batch goes on showing, by id or by value.
    needed = {link.node_id for each in operations for link in each.fields.inputs or []}
    needed |= {fact.value for fact in unlinked}
    added: list[Operation] = []
    for fact, referring in unlinked.items():
        fact_id, further = _fact_node(db, task, fact, referring, needed, present[fact.role], shown_by[fact.role])
        added += further
        is_one_of_several = sum(each.role == fact.role for each in unlinked) > 1
        _tell_apart(further, fact.item or (referring[0].fields.title if is_one_of_several else None))
        for operation in referring:
            operation.fields.inputs = [*(operation.fields.inputs or []), Input(node_id=fact_id, role=fact.role)]
    for operation in operations:
        _keep_order(db, operation)
    return added


def _setting(operations: Sequence[Operation], users: dict[str, Node]) -> Setting:
    written = {each.node_id: each.fields.recipe for each in operations if each.fields.recipe}
    recipes = [*written.values(), *(node.recipe for at, node in users.items() if at not in written)]
    shown = [fill(text, node.facts) for node in users.values() for text in node.recipe.wording]
    words = " | ".join([*shown, *(text for recipe in written.values() for text in recipe.wording)])
    # Each sum once, because they are read again for every price.
    sums = " | ".join(set(prices.SUM.findall(words)))
    return Setting(
        sums, list(dict.fromkeys(prices.item_in(line) for each in recipes for line in prices.menu_lines(each)))
    )


def _as_fact(node: Node, role: Role, users: list[Node], setting: Setting) -> Fact:
    items = {prices.item_priced(each.recipe, setting.items) for each in users}
    return Fact(role, node.text, "", items.pop() if len(items) == 1 else "")


def _link_menus(operations: Sequence[Operation], unlinked: dict[Fact, list[Operation]], setting: Setting) -> None:
    """A menu shares the price of the item that heads a sign beside it, even if the brief has none."""
    for fact in (each for each in unlinked if each.item):
        for operation in operations:
            if (recipe := operation.fields.recipe) and "price" not in recipe.fact_names and prices.menu_lines(recipe):
                operation.fields.recipe = _marked(recipe, "price", fact.value, [fact.item], setting)
                if "price" in operation.fields.recipe.fact_names:
                    unlinked[fact].append(operation)


def _join_prices(unlinked: defaultdict[Fact, list[Operation]], present: list[Fact], setting: Setting) -> None:
    """One price is one fact, however it is written. Each recipe keeps its own way of writing it."""
    new = sorted((fact for fact in unlinked if fact.role == "price"), key=lambda fact: -len(fact.value))
    for fact in (each for each in new if each not in present):
        alike = (each for each in [*present, *new] if prices.are_same(each.value, fact.value, setting.sums))
        same = next(each for each in alike if (each.product, each.item) == (fact.product, fact.item))
        if same != fact:
            for operation in unlinked.pop(fact):
                operation.fields.recipe = operation.fields.recipe and _respelt(operation.fields.recipe, fact.value)
                unlinked[same].append(operation)


def _respelt(recipe: Recipe, price: str) -> Recipe:
    return recipe.reworded(lambda _, text: text.replace("{price}", re.sub(NUMBER, "{amount}", price)))


def _tell_apart(facts: list[Operation], name: str | None) -> None:
    for fact in facts:
        if fact.fields.title and name:
            fact.fields.title += f" · {name[:TITLE_LENGTH]}"


def _lift(
    db: Db, fields: Fields, node: Node | None, recipe: Recipe, briefed: dict[str, BriefField], setting: Setting
) -> list[Fact]:
    """Keeps the links that still serve, and gives the facts that have yet to be linked."""
    had = node.inputs if node else []
    inputs = had if fields.inputs is None else fields.inputs
    links = {each.role: each for each in [*had, *inputs] if each.role in FACTS}
    product = next((each.node_id for each in inputs if each.role == "product"), "")
    fields.inputs = without_facts(inputs)
    unlinked = []
    for role in FACTS:
        link, noted = links.get(role), briefed.get(role)
        in_brief = noted.value if noted else ""
        source = db.find(Node, link.node_id) if link else None
        written = _newly_written(recipe, node, role)
        value = written or (source.text if source else "")
        if fields.recipe:
            # Words that have dropped the linked value may have taken up the brief's.
            for candidate in filter(str.strip, [value] if written else [value, in_brief]):
                if role not in recipe.fact_names or candidate == value:
                    names = _names(candidate, noted, source, node)
                    recipe, value = _marked(recipe, role, candidate, names, setting), candidate
            fields.recipe = recipe
        if role not in recipe.fact_names:
            continue
        is_respelt = (
            role == "price" and source and source.text != value and prices.are_same(source.text, value, setting.sums)
        )
        if is_respelt:
            fields.recipe = recipe = _respelt(recipe, value)
        still_serves = is_respelt or (source.text == value if source else not written)
        if link and still_serves:
            fields.inputs.append(link)
        elif value := value or in_brief:
            item = prices.item_priced(recipe, setting.items) if role == "price" else ""
            unlinked.append(Fact(role, value, "" if prices.are_same(value, in_brief) else product, item))
    return unlinked


def _names(price: str, noted: BriefField | None, source: Node | None, node: Node | None) -> list[str]:
    """Of what costs this much: the item that is linked already, or else the brief's."""
    if source and source.text == price and node and (item := prices.item_priced(node.recipe)):
        return [item]
    titled = [source.title.partition(" · ")[2]] if source and source.text == price else []
    return titled + (noted.names if noted and prices.are_same(noted.value, price) else [])


def _newly_written(recipe: Recipe, node: Node | None, role: Role) -> str:
    """The plain value in a poster's own field for it. What the user typed there stays as they left it."""
    written = getattr(recipe.layout, role, "").strip()
    is_unchanged = node and written == getattr(node.recipe.layout, role, None)
    return "" if role in Recipe(prompt=written).fact_names or is_unchanged else written


def _keep_order(db: Db, operation: Operation) -> None:
    """So that linking the same facts again is no change."""
    node, inputs = db.find(Node, operation.node_id), operation.fields.inputs
    if not node or not inputs:
        return
    same_sources = {each.node_id for each in inputs} == {each.node_id for each in node.inputs}
    if same_sources and without_facts(inputs) == without_facts(node.inputs):
        operation.fields.inputs = node.inputs


def _marked(recipe: Recipe, role: Role, value: str, names: list[str], setting: Setting) -> Recipe:
    """A bare number is the price only beside a currency: the 99 of "99 roses" must not change with it."""
    whole = None if re.fullmatch(NUMBER, value) else on_its_own(value)
    amount = on_its_own(number) if role == "price" and (number := amount_in(value)) else None
    is_menu = role == "price" and bool(prices.menu_lines(recipe))
    names = names if is_menu or not recipe.layout else [*names, recipe.layout.headline]

    def mark(field: str, text: str) -> str:
        if field == role and text.strip() == value:
            return f"{{{role}}}"
        if field in (*FACTS, "brand"):
            return text
        # On a sign, lines that all have its price only repeat it.
        is_list = is_menu or prices.has_other_prices(text, value)
        if amount and is_list and (own := prices.line_about(text, value, names, setting.sums)):
            marked = re.sub(rf"{amount}(?=\s*$)", "{amount}", mark_all(own))
            return "\n".join(marked if line == own else line for line in text.split("\n"))
        return text if is_menu else mark_all(text)

    def mark_all(text: str) -> str:
        text = re.sub(whole, f"{{{role}}}", text) if whole else text
        if not amount:
            return text
        return re.sub(rf"[$¥￥€£]{amount}|{amount}\s?[元块]", mark_amount, text)

    def mark_amount(found: re.Match[str]) -> str:
        return re.sub(NUMBER, "{amount}", found[0]) if prices.repeats(found[0], value, setting.sums) else found[0]

    return recipe.reworded(mark)


def _fact_node(
    db: Db,
    task: Task,
    fact: Fact,
    referring: list[Operation],
    needed: set[str],
    present: dict[Node, Fact],
    shown_by: dict[str, set[str]],
) -> tuple[str, list[Operation]]:
    """Its id, and the operation that changes or creates it, if one must."""
    changing = {each.node_id for each in referring}
    for node in present:
        # All that showed the old value is to show the new one, so it is the fact that has changed.
        if shown_by[node.id] <= changing and needed.isdisjoint([node.id, node.text]):
            return node.id, [Update.of(node, Fields(text=fact.value))]
    if same := next((node for node in present if present[node] == fact), None):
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
