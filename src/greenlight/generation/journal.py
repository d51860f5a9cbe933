"""Logs each change of a job's state, once it has committed."""

import logging
from functools import partial

from sqlalchemy import inspect

from greenlight.core.database import Db
from greenlight.generation.orders import NEEDS_A_PERSON, Job

log = logging.getLogger(__name__)


def note_changes(db: Db, _context: object) -> None:
    for job in (row for row in (*db.new, *db.dirty) if isinstance(row, Job)):
        history = inspect(job).attrs.state.history
        if history.added or job in db.new:
            request, was = job.item.request, next(iter(history.deleted), None)
            facts = {"job": job.id, "was": was, "state": job.state, "provider": request.provider}
            facts |= {"model": request.model, "remote_id": job.remote_id, "owner": db.owner_id}
            level = logging.WARNING if job.state in ("failed", *NEEDS_A_PERSON) else logging.INFO
            db.after_commit.append(partial(log.log, level, "Job %s", job.state, extra=facts))
