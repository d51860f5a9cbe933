"""Lifts a price, offer or date out of the model's recipes into a fact node, which they then refer to."""

import re
from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import select

from greenlight.canvas.nodes import Edge, Node
from greenlight.canvas.operations import Create, Fields, Operation, Update
from greenlight.canvas.recipes import FACTS, Input, Recipe, Role, amount_in, without_facts
from greenlight.core.database import Db
from greenlight.core.ids import digest
from greenlight.core.matching import NUMBER, on_its_own
from greenlight.core.wording import language_of
from greenlight.creation import brief
from greenlight.creation.conversations import Task
from greenlight.media.posters.layout import WORDS

# The role, the value, and the product that it is said of. Two products may cost the same today and not tomorrow.
Fact = tuple[Role, str, str]


def lift(db: Db, task: Task, operations: Sequence[Operation]) -> list[Operation]:
    """Rewrites the operations' recipes and inputs, and gives the further operations that they need."""
    given = {key: field.value for key, field in brief.current(db, task).items()}
    users: defaultdict[Fact, list[Operation]] = defaultdict(list)
    for operation in operations:
        node, fields = db.get(Node, operation.node_id), operation.fields
        recipe = fields.recipe or (node.recipe if node else None)
        if recipe and (fields.recipe or fields.inputs is not None):
            for fact in _lift(db, operation, node, recipe, given):
                users[fact].append(operation)
    added: list[Operation] = []
    # Facts that something in this batch goes on showing, by id or by value.
    needed = {link.node_id for each in operations for link in each.fields.inputs or []} | {each[1] for each in users}
    for fact, referring in users.items():
        fact_id = _fact_node(db, task, fact, referring, needed, added)
        for operation in referring:
            operation.fields.inputs = [*(operation.fields.inputs or []), Input(node_id=fact_id, role=fact[0])]
    for operation in operations:
        # In the order that they had, so that linking the same again is no change.
        if (node := db.get(Node, operation.node_id)) and (inputs := operation.fields.inputs):
            same = {each.node_id for each in inputs} == {each.node_id for each in node.inputs}
            if same and without_facts(inputs) == without_facts(node.inputs):
                operation.fields.inputs = node.inputs
    return added


def _lift(db: Db, operation: Operation, node: Node | None, recipe: Recipe, given: dict[str, str]) -> list[Fact]:
    """Keeps the links that still serve, and gives the facts that have yet to be linked."""
    fields, had = operation.fields, node.inputs if node else []
    inputs = had if fields.inputs is None else fields.inputs
    linked = {each.role: each for each in [*had, *inputs] if each.role in FACTS}
    fields.inputs, wanted = without_facts(inputs), []
    product = next((each.node_id for each in inputs if each.role == "product"), "")
    for role in FACTS:
        mark, link = f"{{{role}}}", linked.get(role)
        written = getattr(recipe.layout, role, "").strip()
        # What the user typed into this poster stays as they left it.
        if mark in written or (node and written == getattr(node.recipe.layout, role, None)):
            written = ""
        source = db.get(Node, link.node_id) if link else None
        value = written or (source.text if source else "")
        if fields.recipe:
            # Words that have dropped the linked value may have taken up the brief's.
            for each in filter(str.strip, [value] if written else [value, given.get(role, "")]):
                if role not in recipe.fact_names or each == value:
                    recipe = fields.recipe = _marked(recipe, role, each)
                    value = each
        if role in recipe.fact_names:
            if link and (source.text == value if source else not written):
                fields.inputs.append(link)
            elif value := value or given.get(role, ""):
                wanted.append((role, value, "" if value == given.get(role) else product))
    return wanted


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
    db: Db, task: Task, fact: Fact, referring: list[Operation], needed: set[str], added: list[Operation]
) -> str:
    role, value, product = fact
    uses: defaultdict[str, set[str]] = defaultdict(set)
    links = select(Edge.source_id, Node.id).join(Node, Node.id == Edge.target_id)
    for source_id, user_id in db.execute(
        links.where(Node.canvas_id == task.canvas_id, ~Node.deleted, Edge.role == role)
    ):
        uses[source_id].add(user_id)
    present = db.all(select(Node).where(Node.id.in_(uses), Node.kind == "fact", ~Node.deleted).order_by(Node.number))
    for node in present:
        # All that showed the old value is to show the new one, so it is the fact that has changed.
        if uses[node.id] <= {each.node_id for each in referring} and not {node.id, node.text} & needed:
            added.append(Update(op="update", node_id=node.id, fields=Fields(text=value), base=node.versions))
            return node.id
    if not product and (same := next((node for node in present if node.text == value), None)):
        return same.id
    fact_id = digest(task.id, fact)
    while db.get(Node, fact_id):
        fact_id = digest(fact_id)
    words = "".join(text for each in referring if each.fields.recipe for text in each.fields.recipe.wording)
    title = WORDS[role] if language_of(words + value) == "zh" else role.capitalize()
    added.append(Create(op="create", node_id=fact_id, kind="fact", fields=Fields(title=title, text=value)))
    return fact_id
