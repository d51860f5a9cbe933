"""The guards that matter only when everything before them has failed, or two executors meet."""

import threading

import pytest
from sqlalchemy import insert, select, update
from sqlalchemy.exc import IntegrityError

from greenlight.agent.turns import Turn
from greenlight.core.database import database
from greenlight.core.tables import now
from greenlight.core.transaction import EVERYONE
from greenlight.generation import jobs
from greenlight.generation.orders import Job
from greenlight.ledger.entries import Entry
from tests.support.chat import call, reply
from tests.support.studio import new_id, until


def test_the_database_refuses_a_second_job_for_an_item_and_a_second_closing_of_a_hold(canvas, provider):
    canvas.generate(node := canvas.create("image", recipe={"prompt": "A cup"}))
    canvas.ended(node)
    for table, which, changes, named in [
        (Job.__table__, Job.attempt == 1, {"attempt": 2}, "item_id"),
        (Entry.__table__, Entry.kind == "settle", {"kind": "release"}, "call_id"),
        (Entry.__table__, Entry.kind == "settle", {}, "call_id"),
    ]:
        with pytest.raises(IntegrityError) as refusal, database.writing(EVERYONE) as db:
            row = db.connection().execute(select(table).where(which)).one()._asdict()
            db.connection().execute(insert(table).values(row | changes | {"id": new_id()}))
        assert named in str(refusal.value.orig)


def test_a_job_on_its_way_cannot_be_claimed_for_sending_again(canvas, provider):
    provider.gate.clear()
    job_id = canvas.generate(canvas.create("image", recipe={"prompt": "A cup"}))["id"]
    until(lambda: provider.requests)
    try:
        with database.reading(EVERYONE) as db:
            owner_id, run = (job := db.require(Job, job_id)).owner_id, job.run
        with database.writing(owner_id) as db:
            assert (jobs.claim(db, job_id, run).action, jobs.claim(db, job_id, run - 1)) == ("submitting", None)
    finally:
        provider.gate.set()


def test_a_former_lease_holders_reply_is_paid_for_but_not_stored(studio, talk, model):
    woken = threading.Event()
    note = call("note", fields=[{"key": "mood", "value": "Stale"}])
    model.script = [reply(lambda: woken.wait(30), "Late.", note), reply("In time.")]
    talk.post("messages", id=new_id(), text="Go")
    until(lambda: model.requests)
    with database.writing(EVERYONE) as db:
        db.execute(update(Turn).values(leased_until=now()))
    talk.go_on()
    woken.set()
    until(lambda: studio.ok("GET", f"/conversations/{talk.id}/dossier")["chat"]["calls"] >= 2)
    assert (talk.replies(), talk.brief()) == (["In time."], {})
