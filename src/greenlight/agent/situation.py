"""The present state in words, in sections that are each of bounded size."""

import textwrap
from collections import defaultdict
from functools import lru_cache

from greenlight.agent import outline
from greenlight.agent.guides import library
from greenlight.canvas.nodes import Node
from greenlight.core.transaction import Db
from greenlight.creation import brief, cards, plans, scope
from greenlight.creation.brief import BriefField
from greenlight.creation.cards import Card, Proposal
from greenlight.creation.conversations import Task
from greenlight.creation.messages import Attachment
from greenlight.creation.plans import Progress
from greenlight.creation.questions import Questions
from greenlight.generation import connections
from greenlight.generation.models import Model

NOTHING = "None."
MOST_GUIDES = 40
MOST_ATTACHMENTS = 30
MOST_VOICES = 12
LINE_LENGTH = 200


def sections(db: Db, task: Task, nodes: list[Node], attachments: list[Attachment]) -> dict[str, str]:
    attached = attachments[-MOST_ATTACHMENTS:]
    found = {
        "Guides": _guides(db),
        "Models": "\n".join(_model(each.model) for each in connections.connected(db, "image", "video", "audio"))
        or "None is connected, so no node with a prompt can be proposed: only text and posters.",
        "Canvas": outline.summary(db, task.canvas_id, nodes),
        "Attachments": "\n".join(f"{each.short_id} {each.kind} “{each.name}”" for each in attached),
        "Task": f"{task.title} ({task.status})" if task.number > 1 or task.status != "active" else "",
        "Brief": "\n".join(map(_field, brief.current(db, task).values())),
        "Plan": "\n".join(map(_step, plans.progress(db, task))),
        "Last proposal": _proposal(cards.of_task(db, task)),
        "Scope left": _scope(db, task),
        "Open card": _waiting(cards.open_card(db, task.conversation_id)),
    }
    return {name: text or NOTHING for name, text in found.items()}


def _guides(db: Db) -> str:
    guides = library.listed(db)
    lines = [
        f"{each.name}{' (role)' if each.kind == 'role' else ''}: {_shortened(each.when_to_read)}"
        for each in guides[:MOST_GUIDES]
    ]
    return "\n".join([*lines, *(["… read guides for more."] if guides[MOST_GUIDES:] else [])])


@lru_cache(maxsize=1000)
def _shortened(text: str) -> str:
    return textwrap.shorten(text, LINE_LENGTH)


def _model(model: Model) -> str:
    if model.kind == "audio":
        return f"{model.name}: audio, speaks the prompt; voice {', '.join(model.voices[:MOST_VOICES])}"
    qualities = f"quality {'/'.join(model.qualities)}, by default {model.usual_quality}"
    parts = [model.kind, " ".join(model.sizes), qualities]
    parts += [f"{model.seconds} s a clip"] if model.seconds else []
    frames = ["", ", or instead a first_frame", ", or instead a first_frame with an optional last_frame"][model.frames]
    return f"{model.name}: {'; '.join(parts)}; {model.min_references}–{model.max_references} references{frames}"


def _field(field: BriefField) -> str:
    value = field.value[:LINE_LENGTH] + ("…" if field.value[LINE_LENGTH:] else "")
    removed = "yours to choose" if not field.value else value
    return f"{field.key}: {removed} ({'edited by the user' if field.source.kind == 'edit' else field.certainty})"


def _step(step: Progress) -> str:
    rest = f": {step.made} of {step.ordered} made, and the rest waits for your generate call"
    return f"{step.key}: {step.title} ({step.state}{rest if step.state == 'partly_done' else ''})"


def _proposal(shown: list[Card]) -> str:
    for card in reversed(shown):
        if isinstance(proposal := card.content, Proposal):
            keeps = (f"\nMust not change: {each[:LINE_LENGTH]}" for each in proposal.keeps)
            so = "\nSo the user confirms any edit that replaces what a node holds." if proposal.keeps else ""
            return f"Version {proposal.version} ({card.state}){''.join(keeps)}{so}"
    return ""


def _scope(db: Db, task: Task) -> str:
    actions = defaultdict(list)
    for grant in scope.remaining(db, task):
        actions[grant.node.short_id if grant.node else grant.key].append(grant.action)
    listed = "; ".join(f"{name}: {', '.join(allowed)}" for name, allowed in actions.items())
    return listed and f"What you may still write or do, once each, with no card but that for a cost:\n{listed}"


def _waiting(card: Card | None) -> str:
    if not card:
        return ""
    if not isinstance(card.content, Questions):
        return f"Your {card.content.kind} card waits for a click."
    unanswered = (each for each in card.content.questions if each.key not in card.answers)
    return "Questions without an answer:\n" + "\n".join(f"{each.key}: {each.text[:LINE_LENGTH]}" for each in unanswered)
