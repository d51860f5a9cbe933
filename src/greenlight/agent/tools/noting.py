"""The brief, the plan and the task: the agent's own records. None of them allows anything."""

from typing import Literal

from pydantic import Field

from greenlight.agent.tools.interface import Arguments, Result, Scene, Tool
from greenlight.core.errors import Problem
from greenlight.core.wording import Key, Line, Sentence
from greenlight.creation import noting, plans, tasks
from greenlight.creation.noting import Note
from greenlight.creation.plans import Step


class Notes(Arguments):
    """Record requirements in the brief, which the user sees. This also ties typed words to an open question."""

    fields: list[Note] = Field(min_length=1, max_length=30)


def note(scene: Scene, wanted: Notes) -> Result:
    results = []
    for each in wanted.fields:
        certainty = noting.note(scene.db, scene.task, each)
        results.append(f"{each.key} {certainty if each.value or each.delegated else 'removed'}")
    return Result(", ".join(results))


class Plan(Arguments):
    """Set or revise the plan. The program marks the steps' states."""

    steps: list[Step] | None = Field(None, max_length=20, description="The whole plan, in order")
    reason: Sentence = Field("", description="Why it changes")
    delivered: Key | None = Field(None, description="A step whose result is the text of this very reply")


def plan(scene: Scene, wanted: Plan) -> Result:
    if wanted.steps is not None:
        plans.revise(scene.db, scene.task, wanted.steps, wanted.reason)
    if wanted.delivered:
        if not scene.reply_text.strip():
            raise Problem("This reply has no text, so it delivers nothing. Write the text beside the call.")
        plans.deliver(scene.db, scene.task, wanted.delivered, scene.reply_id)
    return Result("Saved.")


class TaskChange(Arguments):
    """For another job: start has an empty brief, follow_up keeps this one's; both close this task and its card."""

    action: Literal["start", "follow_up", "done", "abandoned"] = Field(description="End a task only when the user does")
    title: Line = ""


def task(scene: Scene, wanted: TaskChange) -> Result:
    if wanted.action == "start" or wanted.action == "follow_up":
        scene.task = tasks.start(scene.db, scene.task, wanted.title, linked=wanted.action == "follow_up")
        return Result("Started. Call earlier nodes by their ids: the keys of other tasks mean nothing here.")
    if scene.task.is_open:
        tasks.end(scene.db, scene.task, wanted.action)
    return Result("Ended.")


NOTE = Tool("note", Notes, note)
PLAN = Tool("note", Plan, plan)
TASK = Tool("note", TaskChange, task)
