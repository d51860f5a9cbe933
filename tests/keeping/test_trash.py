from datetime import timedelta
from hashlib import sha256
from unittest.mock import Mock

import pytest
from sqlalchemy import func, select

from greenlight.accounts.users import User
from greenlight.assets import intake
from greenlight.assets.storage import name_in, storage
from greenlight.core.database import database
from greenlight.core.tables import Row
from greenlight.core.transaction import EVERYONE
from greenlight.keeping import checkup, trash
from tests.support import scripts
from tests.support.chat import reply
from tests.support.images import CHARGE_MICROS, picture
from tests.support.standin import hang_up
from tests.support.studio import new_id, tariff, until

PHOTOS = [picture(seed=seed) for seed in range(4)]


def empty(studio, *canvases):
    for canvas in canvases:
        studio.ok("DELETE", f"/canvases/{canvas.id}")
    return studio.ok("DELETE", "/trash")


def stored():
    return set(map(name_in, storage.listing()))


def hashes(*contents):
    return {sha256(each).hexdigest() for each in contents}


def tables_in_use():
    with database.reader.connect() as connection:
        counted = {name: select(func.count()).select_from(table) for name, table in Row.metadata.tables.items()}
        return {name for name, count in counted.items() if connection.scalar(count)}


def test_only_the_money_is_left_of_a_canvas(studio, model, provider):
    studio.connect_chat(model, tariff=tariff("USD", input=1, output=1))
    studio.ok("PUT", "/preferences", {"monthly_limits": [{"micros": 5_000_000, "currency": "USD"}]})
    before, canvas = tables_in_use(), studio.new_canvas()
    talk, model.script = canvas.new_talk(), scripts.question_to_review()
    canvas.create("image", recipe={"prompt": "A cup"}, inputs=[{"node_id": canvas.create("text", text="Tea")}])
    question = talk.say("Two pictures", asset_ids=[studio.upload(b"A brief", "brief.txt")])
    talk.approve(talk.approve(talk.decide(question, "answer", answers={"mood": {"choices": ["Warm"]}})))
    spent, size = canvas.money()[0], sum(storage.listing().values())
    assert spent > 2 * CHARGE_MICROS

    assert empty(studio, canvas) == {"kept": 0, "freed_bytes": size}
    assert (tables_in_use() - before, stored()) == ({"ledger_entries"}, set())
    assert studio.ok("GET", "/studio")["allowances"][0]["left"]["micros"] == 5_000_000 - spent
    assert studio.put(f"/canvases/{canvas.id}", json={"name": "Back"}).status_code == 404
    with database.reading(EVERYONE) as db:
        assert list(checkup.ledger(db)) == []


def test_content_that_anything_else_uses_stays(studio, canvas, model):
    copied, attached, anothers, _only_here = ids = [studio.upload(each) for each in PHOTOS]
    canvas.create("image", copied)
    studio.ok("POST", f"/canvases/{canvas.id}/duplicate", {"id": new_id()})
    for each in ids[1:]:
        canvas.create("image", each)
    model.unscripted = reply("Seen.")
    studio.new_canvas().new_talk().say("Look", asset_ids=[attached])
    with database.writing(EVERYONE) as db:
        db.add(member := User())
    theirs = intake.take_in("theirs.jpg", PHOTOS[2])
    with database.writing(member.id) as db:
        db.insert(theirs)

    empty(studio, canvas)
    assert stored() == hashes(*PHOTOS[:3])
    assert [studio.get(f"/assets/{each}/original").status_code for each in (copied, attached, anothers)] == [
        200,
        200,
        404,
    ]


def test_an_upload_that_was_never_placed_goes_once_it_is_old(studio, canvas, monkeypatch):
    canvas.create("image", studio.upload(PHOTOS[0]))
    studio.upload(PHOTOS[1])
    empty(studio)
    assert stored() == hashes(*PHOTOS[:2])
    monkeypatch.setattr(trash, "UNPLACED_FOR", timedelta(0))
    empty(studio)
    assert stored() == hashes(PHOTOS[0])


def test_a_file_that_arrives_while_its_twin_is_deleted_survives(studio, canvas, monkeypatch):
    canvas.create("image", studio.upload(PHOTOS[0]))
    take_in = intake.take_in

    def emptied_before_its_row_is_in(*arguments):
        monkeypatch.setattr(intake, "take_in", take_in)
        asset = take_in(*arguments)
        assert empty(studio, canvas)["freed_bytes"]
        return asset

    monkeypatch.setattr(intake, "take_in", emptied_before_its_row_is_in)
    again = studio.upload(PHOTOS[0])
    assert studio.get(f"/assets/{again}/original").content == PHOTOS[0]
    assert studio.get(f"/assets/{again}/preview").is_success


def test_a_canvas_stays_until_its_jobs_are_settled(studio, canvas, provider):
    provider.script = [hang_up]
    canvas.generate(node := canvas.create("image", recipe={"prompt": "A cup"}))
    until(lambda: canvas.node(node)["job"]["state"] == "unknown")
    assert empty(studio, canvas)["kept"] == 1
    studio.ok("POST", f"/jobs/{canvas.node(node)['job']['id']}/charged")
    assert (empty(studio)["kept"], studio.get(f"/canvases/{canvas.id}").status_code) == (0, 404)


def test_files_that_a_failing_store_kept_go_the_next_time(studio, canvas, monkeypatch):
    canvas.create("image", studio.upload(PHOTOS[0]))
    with monkeypatch.context() as broken:
        broken.setattr(storage, "delete", Mock(side_effect=OSError("No answer")))
        with pytest.raises(AssertionError):
            empty(studio, canvas)
    assert (stored(), bool(empty(studio)["freed_bytes"]), stored()) == (hashes(PHOTOS[0]), True, set())
