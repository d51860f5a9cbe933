"""The loop: read the context, let the planner decide, run its calls, store, and go round until something waits."""

import logging
from functools import partial

from greenlight.agent import planners, steps
from greenlight.agent.steps import Step
from greenlight.agent.turns import Halt
from greenlight.core.database import database
from greenlight.core.errors import UNEXPECTED, Problem
from greenlight.core.hub import hub
from greenlight.core.settings import Settings

log = logging.getLogger(__name__)


async def run_turn(first: Step, settings: Settings) -> None:
    lease, owner_id = first.lease, first.lease.owner_id
    step: Step | None = first
    try:
        while step:
            planner = await planners.planner_for(step.choice, step.guided_because)
            with hub.typing_in(lease.canvas_id, lease.conversation_id, step.reply_id) as typing:
                try:
                    reply, used = await planner.reply(step.context, partial(hub.type, typing))
                except BaseException:
                    # A reply that was stopped or broke off has been billed as far as it got.
                    if typing.begun:
                        await database.write(owner_id, steps.meter, step, None, typing.text)
                    raise
                await database.write(owner_id, steps.store, step, reply, used)
            step = await database.write(owner_id, steps.follow, lease, settings)
    except Problem as problem:
        await database.write(owner_id, steps.halt, lease, Halt(reason="failed", message=problem.words))
    except Exception:
        log.exception("A turn failed")
        await database.write(owner_id, steps.halt, lease, Halt(reason="failed", message=UNEXPECTED))
