"""Kills a real server at seeded moments of eight-job batches. The stand-ins' own logs are the judge."""

import random
import sqlite3
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import httpx2

from tests.support import tracked
from tests.support.ark import VIDEO_CHARGE_MICROS, Ark
from tests.support.images import CHARGE_MICROS, ImageProvider
from tests.support.servers import studio_in_process
from tests.support.studio import IMAGE_MODEL, VIDEO_MODEL, Canvas, Studio, new_id

TARGETS = {
    "kills": "≥ 100",
    "duplicate_submits": "≤ 0",
    "lost_results": "≤ 0",
    "avoidable_unknowns": "≤ 0",
    "ledger_mismatches": "≤ 0",
}
BATCH = [IMAGE_MODEL] * 3 + [tracked.MODEL] * 3 + [VIDEO_MODEL] * 2
AT_WORK = ("queued", "submitting", "running", "fetching")
# With the wait for the last jobs and the judging, this stays under ten minutes.
KILLING_SECONDS, SETTLING_SECONDS = 340, 220


def measure(kills: int = 100, seed: int = 1) -> dict[str, float]:
    chance, began = random.Random(seed), time.monotonic()
    hits: Counter[str] = Counter()
    runs: dict[str, str] = {}
    with (
        tempfile.TemporaryDirectory() as folder,
        tracked.installed(),
        ImageProvider() as images,
        Ark() as ark,
        tracked.TrackedShop() as shop,
    ):
        home = Path(folder)
        for standin in (images, ark, shop):
            standin.unscripted = slowed(standin.unscripted, random.Random(chance.random()))
        # No batch is waited for, so kills also fall on the recovery from earlier ones.
        while hits["kills"] < kills and time.monotonic() - began < KILLING_SECONDS:
            with studio_in_process(home) as studio:
                if runs:
                    approve(studio, list(runs.values())[-1])
                else:
                    studio.connect_images(images)
                    studio.connect_video(ark)
                    shop.connect(studio)
                canvas = studio.new_canvas()
                runs[canvas.id] = quote(canvas)
                # Most happens in the first second. A clip is first asked for after three.
                moment = chance.uniform(3, 3.5) if chance.random() < 0.1 else chance.uniform(0, 0.8)
                threading.Timer(moment, studio.process.kill).start()
                with suppress(httpx2.TransportError):
                    approve(studio, runs[canvas.id])
                studio.process.wait()
            states = set(stored(home, "SELECT state FROM jobs WHERE canvas_id = ?", canvas.id)) & set(AT_WORK)
            hits.update([f"kills_while_{state}" for state in states] + ["kills"] * bool(states))
        killing_seconds = time.monotonic() - began

        # Clips queue up, three at a time, behind servers that live for under a second.
        deadline = time.monotonic() + SETTLING_SECONDS
        with studio_in_process(home) as studio:
            approve(studio, list(runs.values())[-1])
            canvases = [Canvas(studio, canvas_id) for canvas_id in runs]
            settle(home, deadline)
            # Ark's look-up can only guess, so a person has to take its offer.
            offered = [line["job"] for each in canvases for line in each.jobs() if "adopt" in line["job"]["controls"]]
            for job in offered:
                studio.ok("POST", f"/jobs/{job['id']}/adopt")
            settle(home, deadline)
            bill = [(each["prompt"], CHARGE_MICROS) for each in images.requests]
            bill += [(each["content"][0]["text"], VIDEO_CHARGE_MICROS) for each in ark.requests]
            bill += [(each["prompt"], each["micros"]) for each in shop.orders]
            figures = judge(canvases, bill)
    return {
        "kills": hits["kills"],
        **figures,
        "guesses_adopted": len(offered),
        **{f"kills_while_{state}": hits[f"kills_while_{state}"] for state in AT_WORK},
        "seconds_a_kill": round(killing_seconds / max(hits["kills"], 1), 1),
    }


def slowed(respond: Callable[[Any], None], chance: random.Random) -> Callable[[Any], None]:
    def after_a_while(exchange: Any) -> None:
        time.sleep(chance.uniform(0, 0.3))
        respond(exchange)

    return after_a_while


def quote(canvas: Canvas) -> str:
    """Each prompt is unique, which is how a stand-in's log is matched to the jobs."""
    nodes = [
        canvas.create("video" if model == VIDEO_MODEL else "image", recipe={"prompt": new_id(), "model": model})
        for model in BATCH
    ]
    run_id: str = new_id()
    wishes = [{"node_id": node} for node in nodes]
    canvas.studio.ok("POST", f"/canvases/{canvas.id}/runs", {"id": run_id, "wishes": wishes})
    return run_id


def approve(studio: Studio, run_id: str) -> None:
    """Sent again after each restart, as by a user who cannot tell whether the click arrived."""
    studio.ok("POST", f"/runs/{run_id}/approve")


def stored(home: Path, query: str, *values: str) -> list[str]:
    """Read-only, so that the log which a killed server left is for the next one to recover."""
    with closing(sqlite3.connect(f"{(home / 'greenlight.db').as_uri()}?mode=ro", uri=True)) as database:
        return [row[0] for row in database.execute(query, values)]


def settle(home: Path, deadline: float) -> None:
    """Asks the queue, because an unknown job may still be being looked up."""
    unfinished = "SELECT status FROM workflow_status WHERE status IN ('PENDING', 'ENQUEUED')"
    while stored(home, unfinished) and time.monotonic() < deadline:
        time.sleep(0.1)


def judge(canvases: list[Canvas], bill: list[tuple[str, int]]) -> dict[str, float]:
    received, prices = Counter(prompt for prompt, _ in bill), dict(bill)
    found = Counter({"duplicate_submits": len(bill)})
    for canvas in canvases:
        lines, owed, held = canvas.jobs(), 0, 0
        found["lost_results"] += max(0, len(BATCH) - len(lines))
        for line in lines:
            request, state = line["request"], line["job"]["state"]
            times, unknown = received[request["prompt"]], state == "unknown"
            kept = line["asset"] and canvas.studio.get(f"/assets/{line['asset']['id']}/original").is_success
            # OpenAI Images answers once, and cannot be asked again.
            gone = unknown and request["model"] == IMAGE_MODEL
            cost = 0 if unknown else times * prices.get(request["prompt"], 0)
            owed, held = owed + cost, held + unknown * request["price"]["micros"]
            found["duplicate_submits"] -= times > 0
            found["lost_results"] += state in AT_WORK or bool(times and not kept and not gone)
            found["avoidable_unknowns"] += unknown and (request["model"] == tracked.MODEL or (times > 0 and not gone))
            found["ledger_mismatches"] += (line["charged"] or {"micros": 0})["micros"] != cost
            found["jobs"] += 1
            found["unfinished"] += state in AT_WORK
            found["delivered"] += bool(kept)
            found["failed_unsent"] += state in ("failed", "cancelled") and not times
            found["unknowns"] += unknown
            found["unknowns_never_received"] += unknown and not times
            found["unknowns_billed"] += unknown and times > 0
        found["ledger_mismatches"] += canvas.money() != (owed, held)
    return dict(found)
