"""Runs a reply's calls in order, and applies the gate by each tool's declared effect."""

from greenlight.agent import arguments
from greenlight.agent.tools import TOOLS, Scene, ToolEffect
from greenlight.core.errors import Problem
from greenlight.creation import cards, execution, plans
from greenlight.creation.execution import Receipt
from greenlight.creation.messages import Call, Replied
from greenlight.creation.work import Work


def run_calls(scene: Scene, reply: Replied) -> None:
    """Gives every call one truthful result, and decides whether the model is called again."""
    effects = [TOOLS[call.name].effect if call.name in TOOLS else None for call in reply.calls]
    stopped_by = "your reply was cut off by the output limit. Send it in smaller parts" if reply.cut_off else None
    waits = False
    for call, effect in zip(reply.calls, effects, strict=True):
        if stopped_by:
            call.result, call.failed = f"Not run: {stopped_by}.", reply.cut_off
        elif "wait" in effects and effect in ("write", "spend"):
            call.result = "Not run: a reply that asks or proposes changes nothing."
        else:
            try:
                with scene.db.begin_nested():
                    receipt = _run(scene, call)
                call.result, waits = receipt.text, receipt.waits
                stopped_by = "an earlier call is waiting" if waits else None
            except Problem as problem:
                call.result, call.failed = f"Error: {problem}", True
                stopped_by = "an earlier call failed"
    reply.goes_on = bool(reply.calls) and not waits and not _is_closing(scene, reply, effects)


def _run(scene: Scene, call: Call) -> Receipt:
    tool = TOOLS.get(call.name)
    if not tool:
        raise Problem(f"There is no such tool. The tools are {', '.join(TOOLS)}.")
    given = arguments.parse(tool.arguments, call.arguments)
    wanted, step = tool.run(scene, given), getattr(given, "step", None)
    if tool.effect in ("write", "spend"):
        assert isinstance(wanted, Work)
        return execution.submit(scene.db, scene.task, wanted, getattr(given, "summary", ""), step)
    if tool.effect == "wait":
        assert not isinstance(wanted, str | Work)
        cards.show(scene.db, scene.task, wanted, step)
        return Receipt("Shown to the user. You will be told their decision.", waits=True)
    assert isinstance(wanted, str)
    return Receipt(wanted)


def _is_closing(scene: Scene, reply: Replied, effects: list[ToolEffect | None]) -> bool:
    """A reply that speaks and only ticks off the end of its plan needs no further call to say that it is done."""
    if not reply.text or any(effect != "note" for effect in effects) or any(call.failed for call in reply.calls):
        return False
    steps = plans.progress(scene.db, scene.task)
    return bool(steps) and all(step.state in plans.SETTLED for step in steps)
