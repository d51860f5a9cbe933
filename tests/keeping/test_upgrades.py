"""Every migration must pass these, for the home of every earlier release."""

import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from greenlight.core.database import database
from greenlight.core.errors import Problem
from greenlight.core.settings import Settings
from greenlight.core.transaction import EVERYONE
from greenlight.generation import quotes
from greenlight.keeping import checkup, restoring, schema
from tests.support import old_homes
from tests.support.ark import VIDEO_CHARGE_MICROS, Ark
from tests.support.chat import ChatModel, reply
from tests.support.images import CHARGE_MICROS, ImageProvider
from tests.support.servers import studio_in_thread
from tests.support.studio import CHAT_KEY, IMAGES_KEY, Canvas, Talk

pytestmark = pytest.mark.sqlite

OLDEST = old_homes.HOMES / "0001"


def sql(home, statement=None):
    with closing(sqlite3.connect(home / "greenlight.db")) as connection, connection:
        return list(connection.execute(statement) if statement else connection.iterdump())


@pytest.mark.parametrize("kept", sorted(old_homes.HOMES.iterdir()), ids=lambda kept: kept.name)
def test_an_old_home_opens_whole(kept, home, monkeypatch):
    with ChatModel() as model, ImageProvider() as provider, Ark() as ark:
        shown = old_homes.lay_out(kept, home, chat=model, images=provider, video=ark)
        monkeypatch.setattr(quotes, "now", lambda: datetime.fromisoformat(shown["at"]))
        task = ark.tasks[ark.open_task(shown["clip_order"], "running")]
        monkeypatch.setattr("greenlight.generation.errands.OVERDUE_POLL_SECONDS", 0.02)
        model.unscripted = reply("Done.")
        with studio_in_thread(home) as studio:
            canvas = Canvas(studio, shown["canvas"])
            assert (old_homes.shown_nodes(canvas), list(canvas.money())) == (shown["nodes"], shown["money"])
            for asset_id in (each for *_, takes in shown["nodes"] for each in takes):
                assert studio.get(f"/assets/{asset_id}/original").content.startswith(b"\x89PNG")
                assert studio.get(f"/assets/{asset_id}/preview").is_success
            assert canvas.node("Cup")["state"] == "done"

            task["status"] = "succeeded"
            assert canvas.ended("Clip")["state"] == "done"

            quoted, proposed = Talk(canvas, shown["quoted"]), Talk(canvas, shown["proposed"])
            assert (quoted.replies(), proposed.replies()) == (["Here is its price."], ["Two ideas."])
            quoted.approve(quoted.settle())
            assert canvas.node("Mug")["state"] == "done"
            quoted.go_on()
            assert "Make the mug" in str(model.requests)
            assert proposed.approve(proposed.settle())["total"]
            canvas.generate(poster := canvas.node("Poster")["id"])
            assert canvas.ended(poster)["state"] == "done"

            keys = [{each["Authorization"] for each in standin.headers} for standin in (model, provider)]
            assert keys == [{f"Bearer {CHAT_KEY}"}, {f"Bearer {IMAGES_KEY}"}]
            assert (len(provider.requests), ark.requests) == (1, [])
            assert canvas.money() == (2 * CHARGE_MICROS + VIDEO_CHARGE_MICROS, 0)
            with database.reading(EVERYONE) as db:
                assert [*checkup.ledger(db), *checkup.files(Settings(home=home), db)] == []


def test_the_backup_before_an_upgrade_brings_the_old_rows_back_and_few_are_kept(home, tmp_path):
    shown = old_homes.lay_out(OLDEST, home)
    sql(home, "UPDATE jobs SET state = 'unknown' WHERE state = 'running'")
    (home / "backups").mkdir()
    for name in (
        "before-upgrade-from-0000a.zip",
        "before-upgrade-from-0000b.zip",
        "before-upgrade-from-0000c.zip",
        "mine",
    ):
        (home / "backups" / name).touch()
    with studio_in_thread(home) as studio:
        Canvas(studio, shown["canvas"]).edit("Copy", text="Changed")
    kept = sorted(each.name.removeprefix("before-upgrade-from-") for each in (home / "backups").iterdir())
    assert kept == ["0000b.zip", "0000c.zip", "0001.zip", "mine"]

    backup = home / "backups/before-upgrade-from-0001.zip"
    with pytest.raises(Problem, match="holds no files"):
        restoring.restore(Settings(home=tmp_path / "elsewhere"), backup)
    for file in home.glob("greenlight.db*"):
        file.unlink()
    restoring.restore(Settings(home=home), backup)
    with studio_in_thread(home) as studio:
        assert old_homes.shown_nodes(Canvas(studio, shown["canvas"])) == shown["nodes"]


def test_an_upgrade_that_fails_halfway_changes_nothing(home):
    old_homes.lay_out(OLDEST, home)
    # The second migration has dropped a table by the time that the third trips over this.
    sql(home, "CREATE TABLE vault_marks (id)")
    before = sql(home)
    with (
        pytest.raises(Problem, match=f"from 0001 to {schema.latest()}: table vault_marks already exists"),
        studio_in_thread(home),
    ):
        pass
    assert sql(home) == before


def test_a_newer_database_is_refused_untouched(home):
    old_homes.lay_out(OLDEST, home)
    sql(home, "UPDATE alembic_version SET version_num = '9999'")
    before = sql(home)
    with pytest.raises(Problem, match="newer Greenlight"), studio_in_thread(home):
        pass
    assert sql(home) == before
