"""What the agent wants done, and a rehearsal that shows the user its real effect."""

from collections.abc import Collection
from contextlib import suppress
from typing import Literal

from pydantic import BaseModel

from greenlight.canvas import batches, graph, shot_checks, storyboards
from greenlight.canvas.nodes import FieldName, Node, NodeKind, Versions
from greenlight.canvas.operations import Create, Fields, Operation
from greenlight.canvas.recipes import Role, show
from greenlight.canvas.storyboards import ShotSummary
from greenlight.core.ids import new_id
from greenlight.core.money import Money
from greenlight.core.transaction import Db
from greenlight.core.wording import Words
from greenlight.generation import proofing, resolving
from greenlight.generation.fitting import NotReady
from greenlight.generation.requests import Request
from greenlight.generation.resolving import Alternative
from greenlight.media.posters.layout import Ratio

GLIMPSE_LENGTH = 500

Action = Literal["create", "change", "delete", "keep"]


class Work(BaseModel):
    operations: list[Operation] = []
    # Ids of the nodes to generate once the operations are applied.
    generate: list[str] = []


class NamedInput(BaseModel):
    node_id: str = ""
    title: str
    role: Role


class Effect(BaseModel):
    """What would happen to one node."""

    node_id: str
    action: Action
    kind: NodeKind
    title: str
    asset_id: str | None
    versions: Versions = {}
    before: Fields
    after: Fields
    inputs: list[NamedInput]
    # The node as it was, so that an old card does not change with the canvas.
    inputs_before: list[NamedInput] = []
    text_before: str = ""
    take_before: int | None = None
    take: int | None
    configured: bool
    # It is quoted as soon as the card is approved.
    generate: bool
    # It is generated in this stage, now or later. The next five say how, as far as that is known.
    is_made: bool
    ratio: Ratio | None = None
    duration: int | None = None
    model: str | None = None
    price: Money | None = None
    alternatives: list[Alternative] = []
    # Numbers that an audience would read or hear, and that stand nowhere in the user's own words.
    unsourced: list[str] = []
    purpose: str = ""
    # Approved with the rest, but created by a later batch.
    later: bool = False
    # Fields that the agent may write later without asking again.
    leeway: list[FieldName] = []

    @property
    def is_harmless(self) -> bool:
        is_left_alone = self.action == "keep" and not self.generate and not self.leeway
        return (self.action == "create" or is_left_alone) and not self.unsourced


class Rehearsal(BaseModel):
    effects: list[Effect]
    # On the shots as they would then be.
    checks: list[Words] = []
    # Titles of other nodes that would follow: prompts that name a new subject, and speech whose dialogue changes.
    also_changed: list[str] = []
    shots: list[ShotSummary] = []


def rehearse(db: Db, canvas_id: str, work: Work, also: Collection[str] = ()) -> Rehearsal:
    """Runs the work through the real gate and takes it back. Raises what doing it, or generating from it, would."""
    operations = {operation.node_id: operation for operation in work.operations}
    touched = dict.fromkeys([*operations, *work.generate, *also])
    earlier = {each: _as_it_is(node) for each in touched if (node := db.find(Node, each))}
    old_facts = {each: db.require(Node, each).facts for each in earlier}
    with db.begin_nested() as rehearsal:
        batch = batches.apply(db, canvas_id, new_id(), work.operations)
        before = _overwritten(batch)
        nodes = [db.require(Node, each) for each in touched]
        effects = [
            _effect(db, node, operations.get(node.id), before.get(node.id), node.id in work.generate) for node in nodes
        ]
        proofing.check([node for node, effect in zip(nodes, effects, strict=True) if effect.is_made])
        group_ids = dict.fromkeys(node.group_id for node in nodes if node.shot.number and node.group_id)
        films = [storyboards.rows(storyboards.members(db, each)) for each in group_ids]
        checks = [check for film in films for check in shot_checks.of(db, film)]
        summaries = [row.summary for film in films for row in film]
        others = [db.require(Node, each).name for each in before if each not in touched]
        rehearsal.rollback()
    if others:
        names = ", ".join(others)
        checks.append(Words(en=f"These change with it: {names}", zh=f"随之变动：{names}"))
    # New facts and groups come last, because they only follow from what the user asked for.
    effects.sort(key=lambda effect: effect.action == "create" and effect.kind in ("fact", "group"))
    for effect in effects:
        effect.before = _filled(effect.before, old_facts.get(effect.node_id, {}))
    effects = [each.model_copy(update=earlier.get(each.node_id)) for each in effects]
    return Rehearsal(effects=effects, checks=checks, also_changed=others, shots=summaries)


def _overwritten(batch: batches.Batch) -> dict[str, Fields]:
    """By node id, what each field that it wrote had been at first."""
    before: dict[str, Fields] = {}
    for inverse in batch.inverses:
        before[inverse.node_id] = inverse.fields.under(before.get(inverse.node_id))
    return before


def _filled(fields: Fields, facts: dict[str, str]) -> Fields:
    return fields.model_copy(update={"recipe": fields.recipe and fields.recipe.filled(facts, show)})


def affected(db: Db, canvas_id: str, operations: list[Operation]) -> list[str]:
    """The nodes whose recipe or inputs these would write, and those that they would leave stale."""
    with db.begin_nested() as rehearsal:
        written = {each.node_id: each.fields for each in batches.apply(db, canvas_id, new_id(), operations).inverses}
        written |= {each.node_id: each.fields for each in operations}
        following = graph.downstream_ids(db, written, strictly=True)
        near = graph.upstream(db, following | written.keys())
        redone = {at for at, fields in written.items() if fields.recipe or fields.inputs is not None}
        redone |= following & graph.stale_ids(near)
        found = [node.id for node in near if node.id in redone and node.is_configured and not node.deleted]
        rehearsal.rollback()
    return found


def only_adds(work: Rehearsal) -> bool:
    """Nothing that is on the canvas now would be changed, made again or deleted, and no fact is the model's."""
    return not work.also_changed and all(each.is_harmless for each in work.effects)


def _as_it_is(node: Node) -> dict[str, object]:
    text = node.text[:GLIMPSE_LENGTH]
    return {
        "versions": node.versions,
        "inputs_before": _inputs(node),
        "text_before": text,
        "take_before": node.take_number,
    }


def _inputs(node: Node) -> list[NamedInput]:
    edges = (edge for edge in node.live_edges if edge.source.kind != "fact")
    return [NamedInput(node_id=edge.source.id, title=edge.source.name, role=edge.role) for edge in edges]


def _action(operation: Operation | None) -> Action:
    if not operation:
        return "keep"
    if isinstance(operation, Create):
        return "create"
    return "delete" if operation.fields.deleted else "change"


def _effect(db: Db, node: Node, operation: Operation | None, before: Fields | None, generate: bool) -> Effect:
    created = isinstance(operation, Create)
    after = operation.fields if operation else Fields()
    is_made = generate or (node.is_media and bool(after.recipe or (created and not node.take)))
    effect = Effect(
        node_id=node.id,
        action=_action(operation),
        kind=node.kind,
        title=node.name,
        asset_id=node.take.asset_id if node.take else None,
        take=node.take_number,
        before=before if before and not created else Fields(),
        after=_filled(after, node.facts),
        inputs=_inputs(node),
        configured=node.is_configured or bool(node.take or node.text or node.portraits),
        generate=generate,
        is_made=is_made,
    )
    if is_made:
        with suppress(NotReady):  # Its key frame may come at a later stage.
            _forecast(effect, resolving.candidates(db, node))
    return effect


def _forecast(effect: Effect, candidates: list[Request]) -> None:
    if candidates:
        first = candidates[0]
        effect.ratio, effect.duration, effect.price = first.ratio, first.duration, first.price
        effect.model = first.model if first.price else None
        effect.alternatives = resolving.alternatives(candidates)
