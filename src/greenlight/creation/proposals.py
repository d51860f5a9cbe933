"""Turns what the model proposes into a card, after checking that it can really be done."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from greenlight.canvas.nodes import FieldName
from greenlight.core.database import Db
from greenlight.creation import cards, drafts
from greenlight.creation.cards import Proposal
from greenlight.creation.conversations import Task
from greenlight.creation.drafts import Draft
from greenlight.creation.work import Effect, Work, rehearse


class ProposedNode(Draft):
    purpose: str = Field("", max_length=500)
    generate: bool = Field(False, description="Quote it as soon as the proposal is approved")
    may_change: list[Literal["title", "text", "recipe", "inputs"]] = Field(
        [], description="Fields that you want to be free to edit later"
    )


def draw_up(
    db: Db, task: Task, title: str, content: str, nodes: Sequence[ProposedNode], generate_step: str | None
) -> Proposal:
    by_id = {drafts.node_id(db, task, node.id): node for node in nodes}
    work = Work(
        operations=drafts.operations(db, task, nodes), generate=[each for each, node in by_id.items() if node.generate]
    )
    effects = rehearse(db, task.canvas_id, work, also=by_id)
    for effect in effects:
        effect.purpose = by_id[effect.node_id].purpose
        effect.leeway = list(dict.fromkeys([*by_id[effect.node_id].may_change, *_left_open(effect)]))
    version = 1 + sum(isinstance(card.content, Proposal) for card in cards.of_task(db, task))
    return Proposal(
        version=version, title=title, content=content, work=work, effects=effects, generate_step=generate_step
    )


def _left_open(effect: Effect) -> list[FieldName]:
    """A node that is proposed empty is the agent's to fill."""
    if effect.action != "create" or effect.configured:
        return []
    if effect.kind == "text":
        return ["text"]
    return ["recipe"] if effect.inputs else ["recipe", "inputs"]
