"""Logs each change of a job's state, once it has committed."""

import logging
from collections.abc import Mapping
from functools import partial
from typing import Any

from greenlight.core.tables import Record
from greenlight.core.transaction import Db
from greenlight.generation.orders import NEEDS_A_PERSON, Job

log = logging.getLogger(__name__)


def note_change(db: Db, job: Record, before: Mapping[str, Any]) -> None:
    if isinstance(job, Job) and "state" in before:
        request = job.item.request
        facts = {"job": job.id, "was": before["state"], "state": job.state, "provider": request.provider}
        facts |= {"model": request.model, "remote_id": job.remote_id, "owner": db.owner_id}
        level = logging.WARNING if job.state in ("failed", *NEEDS_A_PERSON) else logging.INFO
        db.after_commit.append(partial(log.log, level, "Job %s", job.state, extra=facts))
