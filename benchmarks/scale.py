"""A team: many live conversations on one process, and many jobs on several, one of which is killed."""

import random
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from typing import Any, NamedTuple

import psutil

from tests.support import postgres, tracked
from tests.support.chat import ChatModel, call, reply
from tests.support.cluster import Cluster
from tests.support.servers import studio_in_process
from tests.support.studio import Canvas, Studio, Talk, following, new_id, tariff
from tests.support.team import Browser, enrol

CONVERSATIONS, RUNS, MEMBERS = 200, 3, 50
TARGETS = {
    "approve_p95_ms": "≤ 100",
    "rss_mb": "≤ 300",
    "cluster_jobs": "≥ 1000",
    "cluster_duplicates": "≤ 0",
    "takeover_s": "≤ 30",
}
REPLY_SECONDS, CHUNKS_A_SECOND, PAUSE_SECONDS = 3, 30, 8
# Asked about every 0.1 s, so twice.
JOB_SECONDS = 0.15
JOBS_A_RUN = 20
# With starting and stopping, all parts stay under ten minutes.
CLUSTER_SECONDS = 160


def measure() -> dict[str, float]:
    with tracked.installed():
        runs, team = [conversations() for _ in range(RUNS)], conversations(members=MEMBERS)
        figures = {key: median(run[key] for run in runs) for key in team}
        figures["worst_approve_p95_ms"] = max(run["approve_p95_ms"] for run in runs)
        beside = ("approve_p95_ms", "rss_mb", "approvals", "server_cpu_percent")
        return figures | {f"members_{key}": team[key] for key in beside} | cluster()


class Shop(tracked.TrackedShop):
    def __init__(self) -> None:
        super().__init__()
        self.arrived: dict[str, float] = {}

    def unscripted(self, exchange: Any) -> None:
        self.arrived[exchange.request_data["prompt"]] = time.perf_counter()
        if order := self.open_order(exchange.request_data, "waiting"):
            threading.Timer(JOB_SECONDS, order.update, kwargs={"status": "done"}).start()
        exchange.send(200 if order else 409, order or {})


class Talker(ChatModel):
    """Keeps no requests, of which there are thousands."""

    def answer(self, exchange: Any) -> None:
        chunks = ["word ", partial(time.sleep, 1 / CHUNKS_A_SECOND)] * REPLY_SECONDS * CHUNKS_A_SECOND
        reply(*chunks, call("generate", ids=["n1"]), usage=(3000, 100))(exchange)


class Round(NamedTuple):
    """Seconds."""

    # From asking until the cost card shows, beyond the time that the model takes.
    card: float
    # From the click until the provider has the request, and until the page has the result.
    approve: float
    result: float


def conversations(count: int = CONVERSATIONS, seconds: float = 60, members: int = 0) -> dict[str, float]:
    """They are the owner's, or shared out among members, who each have a login and an allowance."""
    with (
        tempfile.TemporaryDirectory() as home,
        Talker() as model,
        Shop() as shop,
        studio_in_process(Path(home)) as studio,
        ThreadPoolExecutor(count) as pool,
    ):
        studio.connect_chat(model, tariff=tariff("EUR", input=1, output=1) if members else None)
        shop.connect(studio)
        team = [enrol(studio, Browser(studio.address), f"Member {at}", EUR=10**9) for at in range(members)]
        first, *talks = (prepared(user) for user in islice(cycle(team or [studio]), 1 + count))
        # The first round ever loads libraries, and would hold up all who come in those seconds.
        first.approve(first.say("Make the cup"))
        period, chance = REPLY_SECONDS + PAUSE_SECONDS, random.Random(1)
        end = time.perf_counter() + period + seconds
        users = [pool.submit(converse, talk, shop, chance.uniform(0, period), end) for talk in talks]
        time.sleep(period)
        server, driver, rss = psutil.Process(studio.process.pid), psutil.Process(), 0
        server.cpu_percent()
        driver.cpu_percent()
        while time.perf_counter() < end:
            rss = max(rss, server.memory_info().rss)
            time.sleep(0.5)
        busy, driver_busy = server.cpu_percent(), driver.cpu_percent()
        rounds = [each for user in users for each in user.result()]
    cards, waits, results = zip(*rounds, strict=True)
    return {
        "approve_p95_ms": p95_ms(waits),
        "rss_mb": round(rss / 1e6),
        "approve_median_ms": round(median(waits) * 1000, 1),
        # Approvals go first, so it is these that show a server short of time.
        "result_p95_ms": p95_ms(results),
        "card_late_p95_ms": p95_ms(cards),
        "approvals": len(waits),
        # What a server that took no time at all would have reached.
        "approvals_at_most": round(count * seconds / (period + JOB_SECONDS)),
        "server_cpu_percent": busy,
        # The users and stand-ins share one process. Near 100, it would be they that set the pace.
        "driver_cpu_percent": driver_busy,
        "server_cpu_ms_a_round": round(busy * 10 * seconds / len(waits), 1),
    }


def p95_ms(seconds: Iterable[float]) -> float:
    return round(quantiles(seconds, n=20)[-1] * 1000, 1)


def prepared(user: Studio) -> Talk:
    tab = Studio(user.address)
    tab.headers, tab.cookies = user.headers, user.cookies
    canvas = tab.new_canvas()
    canvas.create("image", title="Cup", recipe={"prompt": canvas.id, "model": tracked.MODEL})
    return canvas.new_talk()


def converse(talk: Talk, shop: Shop, delay: float, end: float) -> list[Round]:
    """As a page does. Each round ends on a cost card, which the user approves after the pause."""
    rounds, canvas = [], talk.canvas
    time.sleep(delay)
    with closing(talk.studio), following(canvas, params={"after": canvas.board()["event_number"]}) as events:
        asked = time.perf_counter()
        talk.post("messages", id=new_id(), text="Make the cup")
        for state in _stops(events):
            now = time.perf_counter()
            if state["open_card_id"]:
                late = now - asked - REPLY_SECONDS
                time.sleep(max(0, min(PAUSE_SECONDS, end - now)))
                if (clicked := time.perf_counter()) >= end:
                    break
                talk.studio.ok("POST", f"/cards/{state['open_card_id']}/approve")
            else:
                rounds.append(Round(late, shop.arrived.pop(canvas.id) - clicked, now - clicked))
                asked = now
                talk.post("continue", wait_id=state["wait_id"])
    return rounds


def _stops(events: Iterator[Any]) -> Iterator[Any]:
    """Once each: a card that opens, and results that are ready."""
    met = set()
    for event in events:
        for state in event.get("conversations", []):
            assert not state["halt"], state["halt"]
            stop = state["status"], state["open_card_id"], state["wait_id"]
            if state["status"] in ("waiting_for_you", "results_ready") and stop not in met:
                met.add(stop)
                yield state


def cluster(jobs: int = 1200) -> dict[str, float]:
    """The servers only take orders, so that all jobs fall to the two workers."""
    with (
        tempfile.TemporaryDirectory() as folder,
        postgres.server() as server,
        postgres.database(server) as url,
        Shop() as shop,
        Cluster(Path(folder), url, run_jobs=False) as processes,
        ThreadPoolExecutor(2) as pool,
    ):
        ask = partial(postgres.run, url)
        listening = "SELECT split_part(application_name, ' ', 1) FROM pg_stat_activity WHERE application_name ~ 'ing$'"
        *studios, _ = processes.start("serve", "serve", "worker")
        shop.connect(studios[0])
        others, [doomed], began = set(ask(listening)), processes.start("worker"), time.monotonic()

        def wait_for(condition: Any) -> Any:
            while not (result := condition()) and time.monotonic() - began < CLUSTER_SECONDS:
                time.sleep(0.1)
            return result

        [(name,)] = wait_for(lambda: set(ask(listening)) - others)
        runs = [pool.submit(order, studios[at % 2], studios[1 - at % 2]) for at in range(jobs // JOBS_A_RUN)]
        held = f"SELECT 1 FROM dbos.workflow_status WHERE executor_id = '{name}' AND status IN ('PENDING', 'ENQUEUED')"
        wait_for(lambda: len(shop.orders) >= jobs // 4 and len(ask(held)) > 2)
        doomed.kill()
        killed, stranded = time.monotonic(), len(ask(held))
        wait_for(lambda: not ask(held))
        takeover = time.monotonic() - killed
        wait_for(lambda: all(run.done() for run in runs))
        pool.shutdown(cancel_futures=True)
        canvases = [run.result() for run in runs if not run.cancelled()]
        wait_for(lambda: not ask("SELECT 1 FROM dbos.workflow_status WHERE status IN ('PENDING', 'ENQUEUED') LIMIT 1"))
        seconds = time.monotonic() - began
        states = Counter(line["job"]["state"] for canvas in canvases for line in canvas.jobs())
        closings = ask("SELECT call_id FROM ledger_entries WHERE kind <> 'hold'")
        submits = [request["prompt"] for request in shop.requests]
        charged = sum(canvas.money()[0] for canvas in canvases)
    return {
        "cluster_jobs": states["succeeded"],
        "cluster_duplicates": len(submits) - len(set(submits)) + len(closings) - len(set(closings)),
        "takeover_s": round(takeover, 1),
        "jobs_taken_over": stranded,
        "jobs_billed_but_not_charged": len(shop.orders) - charged // shop.micros,
        "cluster_s": round(seconds, 1),
    }


def order(studio: Studio, other: Studio) -> Canvas:
    """Quoted on one server and approved on the other."""
    canvas, run_id = studio.new_canvas(), new_id()
    nodes = [canvas.create("image", recipe={"prompt": new_id(), "model": tracked.MODEL}) for _ in range(JOBS_A_RUN)]
    studio.ok("POST", f"/canvases/{canvas.id}/runs", {"id": run_id, "wishes": [{"node_id": each} for each in nodes]})
    other.ok("POST", f"/runs/{run_id}/approve")
    return canvas
