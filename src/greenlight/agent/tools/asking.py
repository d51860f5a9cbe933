"""The tools that put a card before the user."""

from pydantic import Field

from greenlight.agent.tools.interface import ForStep, Scene, Tool
from greenlight.core.errors import Problem
from greenlight.creation import drafts, noting, proposals
from greenlight.creation.cards import Proposal
from greenlight.creation.proposals import Pitch
from greenlight.creation.questions import MOST_QUESTIONS, Question, Questions


class Ask(ForStep):
    """Show a card of questions and wait. The card adds a free answer and, except on facts, 'You decide'."""

    questions: list[Question] = Field(min_length=1, max_length=MOST_QUESTIONS)


def ask(scene: Scene, wanted: Ask) -> Questions:
    if len({question.key for question in wanted.questions}) < len(wanted.questions):
        raise Problem("Each question needs a key of its own.")
    noting.check_unknown(scene.db, scene.task, wanted.questions)
    names = [option.picture for question in wanted.questions for option in question.options if option.picture]
    return Questions(questions=wanted.questions, pictures={name: _picture(scene, name) for name in names})


def _picture(scene: Scene, name: str) -> str:
    if drafts.is_attachment(name):
        if (attachment := drafts.attachment_named(scene.db, scene.task, name)).kind != "text":
            return attachment.asset_id
    elif take := drafts.node_named(scene.db, scene.task, name).take:
        return take.asset_id
    raise Problem(f"{name} has no picture to show.")


class Propose(ForStep, Pitch):
    """Show a proposal and wait. The card adds the brief and the cost."""


def propose(scene: Scene, wanted: Propose) -> Proposal | Questions:
    return proposals.draw_up(scene.db, scene.task, wanted)


ASK = Tool("wait", Ask, ask)
PROPOSE = Tool("wait", Propose, propose)
