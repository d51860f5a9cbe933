"""Workers that share the jobs, die, freeze and are replaced. The server here runs none itself."""

import os
import shutil
import signal
from functools import partial
from pathlib import Path

import psycopg
import pytest

import greenlight
from tests.support import postgres, tracked
from tests.support.images import CHARGE_MICROS, ImageProvider
from tests.support.studio import IMAGE_MODEL, new_id, until

WAITING = partial(tracked.accept, status="waiting")
TAKEN = "SELECT executor_id FROM dbos.workflow_status WHERE status = 'PENDING'"
LOCK_WAITERS = "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"


@pytest.fixture
def shop():
    with tracked.installed(), tracked.TrackedShop() as standin:
        yield standin


def order(canvas, model=tracked.MODEL):
    canvas.generate(node := canvas.create("image", recipe={"prompt": new_id(), "model": model}))
    return node


def states(canvas):
    return sorted(line["job"]["state"] for line in canvas.jobs())


def finish(shop):
    shop.unscripted = tracked.accept
    for each in shop.orders:
        each["status"] = "done"


def test_a_providers_limit_holds_across_workers_and_a_dead_ones_jobs_are_taken_over(cluster, shop):
    studio, doomed = cluster.start("serve", "worker", run_jobs=False)
    shop.connect(studio)
    shop.unscripted, canvas, limit = WAITING, studio.new_canvas(), tracked.Tracked.concurrency
    # From its next poll on, only a word from the server sets the worker going.
    postgres.run(cluster.database_url, "UPDATE dbos.queues SET polling_interval_sec = 600")
    for _ in range(3):
        order(canvas)
        until(lambda: set(states(canvas)) == {"running"})
    postgres.run(cluster.database_url, "UPDATE dbos.queues SET polling_interval_sec = 1")
    cluster.start("worker")
    doomed.kill()
    for _ in range(limit):
        order(canvas)
    assert until(lambda: len(set(postgres.run(cluster.database_url, TAKEN))) == 1 and len(shop.orders) >= limit)
    assert states(canvas).count("queued") == 3

    finish(shop)
    until(lambda: set(states(canvas)) == {"succeeded"})
    assert (len(shop.requests), canvas.money()) == (limit + 3, ((limit + 3) * shop.micros, 0))


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="Needs SIGSTOP.")
def test_a_worker_that_froze_with_a_lock_blocks_nobody_and_brings_its_results_home(cluster, shop):
    studio, frozen = cluster.start("serve", "worker", run_jobs=False)
    with ImageProvider() as images, psycopg.connect(cluster.database_url) as blocker:
        shop.connect(studio)
        studio.connect_images(images)
        canvas, shop.script = studio.new_canvas(), [WAITING]
        order(canvas)
        until(lambda: states(canvas) == ["running"])
        # Two more are on their way: one whose answer is its picture, and one whose answer is an id to ask about.
        images.gate.clear()
        shop.gate.clear()
        order(canvas, IMAGE_MODEL)
        order(canvas)
        until(lambda: images.requests and len(shop.requests) == 2)
        shop.unreachable.add(shop.requests[1]["job_id"])

        # The worker queues for the owner's lock, and is given it when it has frozen.
        blocker.execute("SELECT pg_advisory_xact_lock(hashtext(id)) FROM users")
        until(lambda: postgres.run(cluster.database_url, LOCK_WAITERS))
        frozen.send_signal(signal.SIGSTOP)
        blocker.commit()
        images.gate.set()
        shop.gate.set()
        cluster.start("worker")
        canvas.create("text")
        finish(shop)
        until(lambda: states(canvas) == ["succeeded", "unknown", "unknown"])
        until(lambda: not postgres.run(cluster.database_url, TAKEN))

        shop.unreachable.clear()
        frozen.send_signal(signal.SIGCONT)
        until(lambda: states(canvas) == ["succeeded"] * 3)
        frozen.terminate()
        assert frozen.wait(30) == 0
    assert (len(images.requests), len(shop.requests)) == (1, 2)
    assert canvas.money() == (CHARGE_MICROS + 2 * shop.micros, 0)
    assert [len(node["takes"]) for node in canvas.nodes() if node["kind"] == "image"] == [1, 1, 1]


def test_an_upgrade_hands_on_what_can_wait_and_finishes_what_was_sent(cluster, shop, tmp_path, monkeypatch):
    # Nothing here may rely on a takeover.
    cluster.settings["takeover_seconds"] = 120
    studio, old = cluster.start("serve", "worker", run_jobs=False)
    with ImageProvider() as images:
        shop.connect(studio)
        studio.connect_images(images)
        canvas, shop.script = studio.new_canvas(), [WAITING]
        images.gate.clear()
        order(canvas)
        order(canvas, IMAGE_MODEL)
        until(lambda: images.requests and states(canvas) == ["running", "submitting"])
        old.terminate()
        until(lambda: len(postgres.run(cluster.database_url, TAKEN)) == 1)
        order(canvas)

        newer = tmp_path / "newer/greenlight"
        shutil.copytree(Path(greenlight.__file__).parent, newer, ignore=shutil.ignore_patterns("page", "fonts"))
        source, line = newer / "generation/worker.py", "    await queue.see_through("
        before, after = source.read_text(encoding="utf-8").split(line)
        source.write_text(f"{before}    await asyncio.sleep(0)\n{line}{after}", encoding="utf-8")
        with monkeypatch.context() as patch:
            patch.setenv("PYTHONPATH", str(newer.parent), prepend=os.pathsep)
            cluster.start("worker")
        finish(shop)
        until(lambda: states(canvas) == ["submitting", "succeeded", "succeeded"])

        images.gate.set()
        assert old.wait(30) == 0
    assert (states(canvas), canvas.money()) == (["succeeded"] * 3, (CHARGE_MICROS + 2 * shop.micros, 0))
