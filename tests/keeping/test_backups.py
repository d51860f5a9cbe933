import os
import sqlite3
import subprocess
from contextlib import ExitStack, closing
from zipfile import ZipFile

import pytest
from sqlalchemy import select

from greenlight.accounts.logins import Login
from greenlight.assets.storage import storage
from greenlight.core.database import database
from greenlight.core.errors import Problem
from greenlight.core.settings import Settings
from greenlight.core.transaction import EVERYONE
from greenlight.generation.providers.interface import providers
from greenlight.keeping import backups, restoring, schema
from tests.support import old_homes, postgres
from tests.support.ark import VIDEO_CHARGE_MICROS, Ark
from tests.support.images import CHARGE_MICROS, ImageProvider, picture
from tests.support.servers import GREENLIGHT, environment, studio_in_thread
from tests.support.studio import IMAGES_KEY, Canvas, new_id, until

SECRET = "another-fake-secret-for-tests-0000000000000"


def greenlight(home, *arguments, **settings):
    command, variables = [*GREENLIGHT, *map(str, arguments)], environment(home, **settings)
    return subprocess.run(command, env=variables, capture_output=True, encoding="utf-8")


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and "lock" not in path.name}


@pytest.fixture
def empty_postgres(postgres_server):
    with postgres.database(postgres_server) as url:
        yield url


@pytest.fixture
def old(tmp_path):
    """Settings, for a home of the first version."""
    old_homes.lay_out(old_homes.HOMES / "0001", tmp_path / "old")
    return Settings(home=tmp_path / "old")


@pytest.fixture
def backup(old, tmp_path):
    assert backups.back_up(old, tmp_path / "backup.zip") == []
    return tmp_path / "backup.zip"


def test_a_running_laptop_moves_to_postgresql_and_back_and_nothing_is_paid_twice(tmp_path, empty_postgres, monkeypatch):
    monkeypatch.setattr(providers()["openai-images"], "concurrency", 1)
    laptop, first, second = tmp_path / "laptop", tmp_path / "first.zip", tmp_path / "second.zip"
    team = {"database_url": empty_postgres, "storage_url": (tmp_path / "shared").as_uri(), "secret": SECRET}
    with ImageProvider() as provider, Ark() as ark:
        with studio_in_thread(laptop) as studio, ExitStack() as stack:
            stack.callback(provider.gate.set)
            studio.connect_images(provider)
            studio.connect_video(ark)
            canvas, ark.first_status = studio.new_canvas(), "running"
            photo, run_id = studio.upload(picture()), new_id()
            canvas.create("image", photo)
            canvas.generate(clip := canvas.create("video", recipe={"prompt": "Rain"}))
            provider.gate.clear()
            # One more than the provider takes at once.
            for number in range(2):
                canvas.generate(canvas.create("image", recipe={"prompt": f"Cup {number}"}))
            mug = canvas.create("image", recipe={"prompt": "A mug"})
            studio.ok("POST", f"/canvases/{canvas.id}/runs", {"id": run_id, "wishes": [{"node_id": mug}]})
            until(lambda: len(provider.requests) == 1 and canvas.node(clip)["job"]["state"] == "running")
            nodes, (_, held) = old_homes.shown_nodes(canvas), canvas.money()
            ordered_at = canvas.node(clip)["job"]["created_at"]

            cookie = studio.get(studio.link).cookies
            done = greenlight(laptop, "backup", first)
            provider.gate.set()
            assert done.returncode == 0, done.stderr
            assert os.name != "posix" or first.stat().st_mode & 0o777 == 0o600
            studio.ok("POST", f"/runs/{run_id}/approve")
            until(lambda: canvas.money()[0] == 3 * CHARGE_MICROS)

        done = greenlight(tmp_path / "team", "restore", first, **team)
        assert (done.returncode, "1 job(s) were waiting to be sent" in done.stderr) == (0, True), done.stderr
        with pytest.raises(Problem, match="not empty"):
            restoring.restore(Settings(home=tmp_path / "team", **team), first)
        with studio_in_thread(tmp_path / "team", **team) as studio:
            canvas = Canvas(studio, canvas.id)
            until(lambda: sorted(each["job"]["state"] for each in canvas.jobs()) == ["running", "unknown", "unknown"])
            assert (old_homes.shown_nodes(canvas), canvas.money()) == (nodes, (0, held))
            assert "came from a backup" in studio.post(f"/runs/{run_id}/approve").json()["message"]["en"]
            ark.tasks["cgt-1"]["status"] = "succeeded"
            assert (canvas.ended(clip)["state"], canvas.money()[0]) == ("done", VIDEO_CHARGE_MICROS)
        assert (len(provider.requests), len(ark.requests)) == (3, 1)

        assert backups.back_up(Settings(home=tmp_path / "team", **team), second) == []
        restoring.restore(Settings(home=tmp_path / "again"), second)
        with studio_in_thread(tmp_path / "again") as studio:
            canvas = Canvas(studio, canvas.id)
            assert studio.get(f"/assets/{photo}/original").content == picture()
            with database.reading(EVERYONE) as db:
                assert (len(cookie), db.all(select(Login))) == (1, [])
            assert canvas.node(clip)["job"]["created_at"] == ordered_at
            canvas.generate(mug)
            assert (canvas.ended(mug)["state"], provider.headers[-1]["Authorization"]) == (
                "done",
                f"Bearer {IMAGES_KEY}",
            )


def test_a_backup_of_an_older_version_is_upgraded_as_it_is_restored(backup, tmp_path):
    restoring.restore(Settings(home=tmp_path / "new"), backup)
    with schema.sqlite_file(tmp_path / "new/greenlight.db") as connection:
        assert schema.revision(connection) == schema.latest()
        assert connection.exec_driver_sql("SELECT count(*) FROM nodes").scalar() == 6


def test_nothing_is_overwritten(old, backup, tmp_path):
    before = files_in(tmp_path)
    with pytest.raises(Problem, match="exists already"):
        backups.back_up(old, backup)
    with pytest.raises(Problem, match="GREENLIGHT_HOME to a new folder"):
        restoring.restore(old, backup)
    with pytest.raises(Problem, match="no studio"):
        backups.back_up(Settings(home=tmp_path / "mistyped"), tmp_path / "other.zip")
    assert files_in(tmp_path) == before


def cut_short(backup):
    backup.write_bytes(backup.read_bytes()[:-200])


def flip_a_picture(backup):
    backup.write_bytes(backup.read_bytes().replace(b"IDAT", b"IDAX"))


def add_a_way_out(backup):
    with ZipFile(backup, "a") as archive:
        archive.writestr("files/originals/../../token", "mine")


def make_newer(backup):
    with ZipFile(backup) as archive:
        rows = archive.extract("greenlight.db", backup.parent)
    with closing(sqlite3.connect(rows)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with ZipFile(backup, "w") as archive:
        archive.write(rows, "greenlight.db")


@pytest.mark.parametrize("spoil", [cut_short, flip_a_picture, add_a_way_out, make_newer])
def test_a_file_that_cannot_be_trusted_is_refused_before_anything_is_written(backup, tmp_path, spoil):
    spoil(backup)
    with pytest.raises(Problem, match="newer Greenlight" if spoil is make_newer else "is damaged"):
        restoring.restore(Settings(home=tmp_path / "new"), backup)
    assert files_in(tmp_path / "new") == {}


def test_a_restore_that_fails_leaves_no_data_and_can_be_run_again(backup, tmp_path):
    new = Settings(home=tmp_path / "new", secret=SECRET)
    (obstacle := new.home / "files/texts").parent.mkdir(parents=True)
    obstacle.touch()
    with pytest.raises(OSError, match="texts"):
        restoring.restore(new, backup)
    assert list(files_in(new.home)) == [obstacle]
    obstacle.unlink()
    assert len(restoring.restore(new, backup)) == 1


def test_a_studio_with_gaps_is_still_backed_up_and_says_so(old, tmp_path):
    next((old.home / "files/texts").iterdir()).unlink()
    (old.home / "vault.key").unlink()
    done = greenlight(old.home, "backup", tmp_path)
    assert (done.returncode, "brief.txt" in done.stderr, "saved key" in done.stderr) == (1, True, True)
    assert ZipFile(done.stdout.strip()).testzip() is None


def test_a_backup_that_the_trash_overtakes_starts_again(old, tmp_path, monkeypatch):
    listing = storage.listing

    def emptied_meanwhile():
        with closing(sqlite3.connect(old.home / "greenlight.db")) as connection, connection:
            connection.execute("DELETE FROM assets WHERE kind = 'text'")
        for text in (old.home / "files/texts").iterdir():
            text.unlink()
        return listing()

    monkeypatch.setattr(storage, "listing", emptied_meanwhile)
    assert backups.back_up(old, tmp_path / "backup.zip") == []
