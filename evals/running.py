"""Plays one scenario against a real studio of its own."""

from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from evals.endpoints import Chat
from evals.meter import Meter
from evals.records import Record
from evals.scenario import Scenario, standing_checks
from evals.transcript import transcript
from evals.user import User
from greenlight.agent.planners import LONGEST_REPLY
from greenlight.agent.turns import MOST_STEPS
from tests.support.ark import Ark
from tests.support.images import ImageProvider
from tests.support.servers import studio_in_process


def run(scenario: Scenario, chat: Chat) -> Record:
    started_at, vision = datetime.now(UTC), chat.vision and scenario.allows_vision
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as home,
        Meter(chat) as meter,
        ImageProvider() as images,
        Ark() as videos,
        studio_in_process(
            Path(home),
            chat_base_url=meter.url,
            chat_model=chat.model,
            chat_vision=vision,
            chat_timeout_seconds=chat.timeout_seconds,
        ) as studio,
    ):
        studio.connect_images(images)
        if scenario.has_video:
            studio.connect_video(videos)
        user = User(studio, scenario.persona, images, videos, chat.timeout_seconds * LONGEST_REPLY * MOST_STEPS)
        try:
            checks = scenario.play(user)
        except (AssertionError, TimeoutError) as error:  # The studio refused the user's action, or hung.
            checks = {f"the scenario runs to its end: {error}": False}
    return Record(
        scenario=scenario.name,
        set=scenario.set,
        model=chat.model,
        vision=vision,
        started_at=started_at,
        checks={name: bool(held) for name, held in (checks | standing_checks(user.history)).items()},
        calls=len(meter.input_bytes),
        input_bytes=meter.input_bytes,
        tool_errors=list(meter.tool_errors.values()),
        transcript=transcript(user.history[-1], user.attached) if user.history else [],
    )
