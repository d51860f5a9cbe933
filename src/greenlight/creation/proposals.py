"""Turns what the model proposes into a card, after checking that it can really be done."""

import difflib
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from greenlight.canvas.nodes import FieldName
from greenlight.canvas.operations import Create, Operation
from greenlight.canvas.recipes import Recipe, Specs
from greenlight.core.transaction import Db
from greenlight.core.wording import Key, Sentence
from greenlight.creation import brief, cards, claims, drafts, long_shots, noting
from greenlight.creation.cards import Difference, Proposal
from greenlight.creation.conversations import Task
from greenlight.creation.drafts import Draft
from greenlight.creation.questions import Questions
from greenlight.creation.work import Effect, Work, rehearse

MOST_NODES = 150


class ProposedNode(Draft):
    purpose: Sentence = ""
    generate: bool = Field(
        False,
        description="Make it on approval, paid work after its cost card. "
        "Mark one that needs another's result too: it waits for your generate call",
    )
    later: bool = Field(False, description="Approve now; you create it later with edit")
    may_change: list[Literal["title", "text", "recipe", "inputs", "take"]] = Field([], description="For later edits")


class Pitch(BaseModel, extra="forbid"):
    title: str = Field(min_length=1, max_length=200)
    content: str = Field(max_length=50_000, description="Markdown: the idea, shaped to the task")
    nodes: list[ProposedNode] = Field([], max_length=MOST_NODES, description="What this stage creates or changes")
    gaps: list[Sentence] = Field([], max_length=10, description="What was asked for but cannot be made")
    keeps: list[Sentence] = Field([], max_length=10, description="What must not change")
    my_choices: list[Sentence] = Field([], max_length=10, description="What you will decide alone")
    generate_step: Key | None = Field(None, description="The plan step that the generating serves")


def draw_up(db: Db, task: Task, pitch: Pitch) -> Proposal | Questions:
    by_id = {drafts.node_id(db, task, node.id): node for node in pitch.nodes}
    noting.trim_answers(db, task, [node.recipe.layout for node in pitch.nodes if node.recipe and node.recipe.layout])
    operations = drafts.operations(db, task, pitch.nodes)
    if question := long_shots.overlong(db, task, operations):
        return question
    # The facts and the group that the program has added.
    by_id = {each.node_id: ProposedNode(id=each.node_id) for each in operations} | by_id
    later = {each.node_id: each for each in operations if isinstance(each, Create) and by_id[each.node_id].later}
    generate = [each for each, node in by_id.items() if node.generate and each not in later]
    rehearsal = rehearse(db, task.canvas_id, Work(operations=operations, generate=generate), also=by_id)
    _pin(operations, effects := rehearsal.effects)
    claims.check(db, task, effects)
    work = Work(operations=[each for each in operations if each.node_id not in later], generate=generate)
    if later:
        rehearse(db, task.canvas_id, work)  # What is created now cannot be made from what comes later.
    for effect in effects:
        node = by_id[effect.node_id]
        wanted: list[FieldName] = ["take_id" if field == "take" else field for field in node.may_change]
        effect.purpose, effect.later = node.purpose, effect.node_id in later
        effect.leeway = list(dict.fromkeys([*wanted, *_left_open(effect)]))
    earlier = [(card.state, card.content) for card in cards.of_task(db, task) if isinstance(card.content, Proposal)]
    return Proposal(
        **pitch.model_dump(include=set(Pitch.model_fields) - {"nodes"}),
        version=len(earlier) + 1,
        brief=brief.entries(db, task),
        work=work,
        later=list(later.values()),
        **dict(rehearsal),
        names={each: node.id for each, node in by_id.items()},
        # After an approved one, this is the next stage and not a revision.
        difference=_difference(earlier[-1][1], pitch, effects) if earlier and earlier[-1][0] != "approved" else None,
    )


def _pin(operations: Sequence[Operation], effects: list[Effect]) -> None:
    """Writes the model and duration that the card shows into the recipe, so that neither can be swapped later."""
    fields = {each.node_id: each.fields for each in operations if isinstance(each, Create) or each.fields.recipe}
    for effect in effects:
        if effect.model and effect.node_id in fields:
            specs = Specs(model=effect.model, duration=effect.duration if effect.configured else None)
            for each in (fields[effect.node_id], effect.after):
                each.recipe = (each.recipe or Recipe()).merged(specs)


def _left_open(effect: Effect) -> list[FieldName]:
    """A node that is proposed empty is the agent's to fill."""
    if effect.action != "create" or effect.configured:
        return []
    if effect.kind in ("text", "subject", "group"):
        return [] if effect.kind == "group" else ["text"]
    return ["recipe"] if effect.inputs else ["recipe", "inputs"]


def _difference(old: Proposal, pitch: Pitch, effects: list[Effect]) -> Difference:
    before, after = ({each.node_id: each for each in listed} for listed in (old.effects, effects))
    lines = [[line for line in text.splitlines() if line.strip()] for text in (old.content, pitch.content)]
    edits = [each for each in difflib.SequenceMatcher(None, lines[0], lines[1]).get_opcodes() if each[0] != "equal"]
    return Difference(
        version=old.version,
        added=[each.title for node_id, each in after.items() if node_id not in before],
        removed=[each.title for node_id, each in before.items() if node_id not in after],
        changed=[each.title for node_id, each in after.items() if before.get(node_id, each).after != each.after],
        lines_removed=[line for _, start, end, _, _ in edits for line in lines[0][start:end]],
        lines_added=[line for _, _, _, start, end in edits for line in lines[1][start:end]],
    )
