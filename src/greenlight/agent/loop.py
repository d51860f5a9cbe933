"""The loop: read the context, let the planner decide, run its calls, store, and go round until something waits."""

import logging
from contextlib import AsyncExitStack
from functools import partial

from greenlight.agent import planners, steps
from greenlight.agent.steps import Step
from greenlight.agent.turns import Halt
from greenlight.core import logs
from greenlight.core.database import database
from greenlight.core.errors import DISK_FULL, UNEXPECTED, Problem, is_disk_full
from greenlight.core.hub import hub
from greenlight.core.precedence import precedence
from greenlight.core.settings import Settings

log = logging.getLogger(__name__)


async def run_turn(first: Step, settings: Settings) -> None:
    lease, owner_id = first.lease, first.lease.owner_id
    step: Step | None = first
    try:
        while step:
            planner = await planners.planner_for(step.choice, step.guided_because)
            async with AsyncExitStack() as held:
                with hub.typing_in(lease.canvas_id, lease.conversation_id, step.reply_id) as typing:
                    try:
                        reply, used = await planner.reply(step.context, partial(hub.type, typing))
                        await held.enter_async_context(precedence.in_turn())
                    except BaseException:
                        # A reply that was stopped or broke off has been billed as far as it got.
                        if typing.begun:
                            await database.write(owner_id, steps.meter, step, None, typing.text)
                        raise
                    goes_on = await database.write(owner_id, steps.store, step, reply, used)
                step = await database.write(owner_id, steps.follow, lease, settings) if goes_on else None
    except Problem as problem:
        log.warning("A turn failed", extra={"conversation": lease.conversation_id, "cause": logs.outline(problem)})
        await database.write(owner_id, steps.halt, lease, Halt(reason="failed", message=problem.words))
    except Exception as error:
        log.exception("A turn failed", extra={"conversation": lease.conversation_id})
        message = DISK_FULL if is_disk_full(error) else UNEXPECTED
        await database.write(owner_id, steps.halt, lease, Halt(reason="failed", message=message))
