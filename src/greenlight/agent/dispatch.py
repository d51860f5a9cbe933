"""Runs a reply's calls in order, and applies the gate by each tool's declared effect."""

from greenlight.agent import arguments
from greenlight.agent.tools import noting
from greenlight.agent.tools.interface import Result, Scene, ToolEffect, tools
from greenlight.core.errors import Problem
from greenlight.creation import cards, execution, plans, tasks
from greenlight.creation.cards import Proposal
from greenlight.creation.messages import Call, Replied
from greenlight.creation.questions import Questions
from greenlight.creation.work import Work

MOST_CALLS = 20


def run_calls(scene: Scene, reply: Replied) -> None:
    """Gives every call one truthful result, and decides whether the model is called again."""
    effects = [tools()[call.name].effect if call.name in tools() else None for call in reply.calls]
    stopped_by = "your reply was cut off by the output limit. Send it in smaller parts" if reply.cut_off else None
    waits = False
    for at, (call, effect) in enumerate(zip(reply.calls, effects, strict=True)):
        if stopped_by or at >= MOST_CALLS:
            call.result, call.failed = f"Not run: {stopped_by or 'too many calls at once'}.", reply.cut_off
        elif "wait" in effects and effect in ("write", "spend"):
            call.result = "Not run: a reply that asks or proposes changes nothing."
        else:
            result = _attempt(scene, call)
            call.result, call.pictures, call.keeps, call.shown = (
                result.text,
                result.pictures,
                result.keeps,
                result.shown,
            )
            waits = result.waits
            if waits or (call.failed and effect != "read"):
                stopped_by = "an earlier call is waiting" if waits else "an earlier call failed. Send this one again"
    reply.goes_on = bool(reply.calls) and not waits and not _has_said_all(scene, reply, effects)


def _attempt(scene: Scene, call: Call) -> Result:
    task = scene.task
    try:
        with scene.db.begin_nested():
            return _run(scene, call)
    except Problem as problem:
        scene.task, call.failed, call.problem = task, True, problem.words
        return Result(f"Error: {problem}")


def _run(scene: Scene, call: Call) -> Result:
    if not (tool := tools().get(call.name)):
        raise Problem(f"There is no such tool. The tools are {', '.join(tools())}.")
    if not tool.is_available(scene.task):
        raise Problem("The user has paused the task. Nothing changes until they press Continue.")
    given = arguments.parse(tool.arguments, call.arguments)
    if not scene.task.is_open and tool.effect != "read" and tool is not noting.TASK:
        scene.task = tasks.start(scene.db, scene.task, "", linked=False)
    wanted, step = tool.run(scene, given), getattr(given, "step", None)
    if tool.effect in ("write", "spend"):
        assert isinstance(wanted, Work)
        receipt = execution.submit(scene.db, scene.task, wanted, getattr(given, "summary", ""), step)
        return Result(receipt.text, waits=receipt.waits)
    if tool.effect == "wait":
        assert not isinstance(wanted, Result | Work)
        cards.show(scene.db, scene.task, wanted, step)
        return Result(f"{_shown(wanted)} You will be told their decision.", waits=True)
    assert isinstance(wanted, Result)
    return wanted


def _shown(content: Questions | Proposal) -> str:
    if isinstance(content, Questions):
        asked = f"Your proposal was not shown. The user is first asked: {content.questions[0].text}"
        return asked if content.instead else "Shown to the user."
    return " ".join(["Shown to the user.", *(f"It warns: {each.en}" for each in content.checks)])


def _has_said_all(scene: Scene, reply: Replied, effects: list[ToolEffect | None]) -> bool:
    """A reply that speaks and only keeps its records needs no further call, if nothing is left for it to do."""
    if not reply.text or any(effect != "note" for effect in effects) or any(call.failed for call in reply.calls):
        return False
    steps = plans.progress(scene.db, scene.task)
    finished = bool(steps) and all(step.state in plans.SETTLED for step in steps)
    card = cards.open_card(scene.db, scene.task.conversation_id)
    asking_still = card is not None and card.content.kind == "questions"
    return asking_still or not scene.task.is_open or (finished and reply.calls[-1].name == "plan")
