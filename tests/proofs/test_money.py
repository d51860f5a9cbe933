"""Random histories through HTTP, against a model that shares no code with the studio, and the provider's bill."""

from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import product
from string import ascii_uppercase
from types import SimpleNamespace

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from greenlight.generation import errands, quotes
from tests.support import tracked
from tests.support.chat import ChatModel, call, reply
from tests.support.servers import studio_in_thread
from tests.support.standin import error
from tests.support.studio import Canvas, new_id, tariff, until

# How the provider treats a request: the order that it opens, its answer, whether the job can then be looked up and
# downloaded, and where that must leave the job.
WEATHER = {
    "fine": ("done", 200, True, "succeeded"),
    "slow": ("waiting", 200, True, "running"),
    "rate limit": (None, 429, True, "queued"),
    "refusal": (None, 400, True, "failed"),
    "lost answer": ("done", None, True, "succeeded"),
    "502": (None, 502, True, "failed"),
    "lost answer, no look-up": ("done", None, False, "unknown"),
    "502, no look-up": (None, 502, False, "unknown"),
    "504 after accepting": ("done", 504, True, "succeeded"),
    "bad download": ("done", 200, False, "undelivered"),
}
HELD, CHARGED = ("queued", "running", "unknown"), ("succeeded", "undelivered", "charged")
SHOWN_AS = {"charged": "failed", "not_charged": "failed", "submitting": "queued"}
CHANGES = ["nothing", "nothing", "nothing", "recipe", "price", "time", "limit"]
NODES = range(3)

nodes, picks, weathers = st.sampled_from(NODES), st.integers(0, 99), st.sampled_from([*WEATHER, "rate limit", "slow"])
ways = st.sampled_from(["button", "run", "card"])


def picked(values, pick):
    return values[pick % len(values)]


@dataclass
class Job:
    node: int
    prompt: str
    micros: int
    state: str = "queued"
    billed: bool = False
    id: str = ""


@dataclass
class Quote:
    way: str
    path: str
    # For each node: its prompt, the price, and how many jobs it had had.
    saw: dict
    count: int = 1
    body: dict = field(default_factory=dict)
    open: bool = True
    approved: bool = False


class Spending(RuleBasedStateMachine):
    def __init__(self, world):
        super().__init__()
        # The studio is shared. A currency of its own keeps each history's limit apart.
        self.world, self.shop, self.currency = world, world.shop, next(world.currencies)
        self.jobs, self.quotes, self.limit, self.weather = [], [], None, "fine"
        self.shop.unscripted, self.shop.micros, self.first_order = self.answer, 30, len(self.shop.orders)
        self.shop.connect(world.studio, self.currency)
        self.canvas = world.studio.new_canvas()
        self.prompts = [f"Cup {node}" for node in NODES]
        self.ids = [self.canvas.create("image", recipe={"prompt": prompt}) for prompt in self.prompts]

    def answer(self, exchange):
        opens, status, reachable, _ = WEATHER[self.weather]
        if not reachable:
            self.shop.unreachable.add(exchange.request_data["job_id"])
        order = opens and self.shop.open_order(exchange.request_data, opens)
        if status == 200:
            exchange.send(200, order)
        elif status:
            error(status)(exchange)

    def now(self, node):
        return self.prompts[node], self.shop.micros, sum(job.node == node for job in self.jobs)

    def among(self, *states):
        return [job for job in self.jobs if job.state in states]

    def total(self, *states):
        return sum(job.micros for job in self.among(*states))

    def idle(self):
        return [node for node in NODES if all(job.node != node for job in self.among(*HELD))]

    def lines(self):
        """In the order of `jobs`, each of which learns its id when it is first listed."""
        listed = {line["job"]["id"]: line for line in self.canvas.jobs()}
        assert len(listed) == len(self.jobs)
        lines = []
        for job in self.jobs:
            job.id = job.id or next(each for each in listed if listed[each]["node_id"] == self.ids[job.node])
            lines.append(listed.pop(job.id))
        return lines

    @precondition(idle)
    @rule(way=ways, pick=picks, count=st.integers(1, 2))
    def quote(self, way, pick, count):
        idle, studio = self.idle(), self.world.studio
        saw = {node: self.now(node) for node in idle[pick % len(idle) :][: 1 if way == "button" else 2]}
        ids = [self.ids[node] for node in saw]
        if way == "button":
            shown = {"fingerprint": self.canvas.offer(ids[0])["offer"]["fingerprint"]}
            quote = Quote(way, f"/nodes/{ids[0]}/generate", saw, body=shown)
            # Two tabs that show the same offer hold the same quote.
            quote = next((each for each in self.quotes if each.body == shown), quote)
        elif way == "run":
            run = {"id": new_id(), "wishes": [{"node_id": each, "count": count} for each in ids]}
            studio.ok("POST", f"/canvases/{self.canvas.id}/runs", run)
            for earlier in self.quotes:
                earlier.open &= earlier.way != "run"
            quote = Quote(way, f"/runs/{run['id']}/approve", saw, count)
        else:
            self.world.model.script = [reply(call("generate", ids=[f"n{node + 1}" for node in saw]))]
            talk = self.canvas.new_talk()
            quote = Quote(way, f"/cards/{talk.say('Make them')['id']}/approve", saw)
        self.quotes.append(quote)

    @precondition(lambda self: self.quotes)
    @rule(pick=picks, clicks=st.integers(1, 2))
    def approve(self, pick, clicks):
        quote, status = picked(self.quotes[::-1], pick), 2
        wanted = [Job(node, *saw[:2]) for node, saw in quote.saw.items() for _ in range(quote.count)]
        needed = self.total(*HELD, *CHARGED) + sum(job.micros for job in wanted)
        if quote.approved:
            pass
        elif not quote.open or any(self.now(node) != saw or node not in self.idle() for node, saw in quote.saw.items()):
            status = 409
        elif self.limit is not None and needed > self.limit:
            status = 402
        else:
            quote.approved = True
            self.jobs += wanted
        for _ in range(clicks):
            response = self.world.studio.post(quote.path, json=quote.body)
            assert (2 if response.is_success else response.status_code) == status, response.text
        if status == 402:
            self.change("limit", 0)  # Lifted, or the rest of the history would be refusals.

    @precondition(idle)
    @rule(weather=weathers, way=ways, pick=picks, meanwhile=st.sampled_from(CHANGES), clicks=st.integers(1, 2))
    def buy(self, weather, way, pick, meanwhile, clicks):
        """The other rules in their usual order, which chance alone would seldom find."""
        self.turn(weather)
        self.agrees()
        self.quote(way, pick, clicks)
        self.change(meanwhile, pick)
        self.agrees()
        self.approve(0, clicks)
        self.agrees()
        if self.may_restart():
            self.restart()
        if waiting := self.among("queued"):
            self.change(picked(["recipe", "price", "nothing"], pick), waiting[0].node)

    @rule(what=st.sampled_from(CHANGES[3:]), pick=picks)
    def change(self, what, pick):
        if what == "recipe":
            node = picked(NODES, pick)
            self.prompts[node] = self.prompts[node].swapcase()
            self.canvas.edit(self.ids[node], recipe={"prompt": self.prompts[node]})
        elif what == "price":
            self.shop.micros = 80 - self.shop.micros
            self.shop.connect(self.world.studio, self.currency)
        elif what == "time":
            self.world.ahead += timedelta(minutes=31)
            for quote in self.quotes:
                quote.open &= quote.way == "button"
        elif what == "limit":
            self.limit = self.total(*HELD, *CHARGED) + self.shop.micros * (pick % 4) if self.limit is None else None
            limits = [] if self.limit is None else [{"micros": self.limit, "currency": self.currency}]
            self.world.studio.ok("PUT", "/preferences", {"monthly_limits": limits})

    @rule(weather=weathers)
    def turn(self, weather):
        self.weather = weather

    @precondition(lambda self: self.among("running"))
    @rule()
    def finish(self):
        for job in self.among("running"):
            job.state, job.billed = "succeeded", True
        for order in self.shop.orders:
            order["status"] = order["status"].replace("waiting", "done")

    @precondition(lambda self: self.among(*HELD, "undelivered"))
    @rule(pick=picks, verdict=st.booleans())
    def attend(self, pick, verdict):
        """Cancels, checks again or gives a true verdict, with a double click."""
        job = picked(self.among(*HELD, "undelivered"), pick)
        if job.state in ("queued", "running"):
            control, job.state = "cancel", "cancelled"
        elif job.state == "unknown" and verdict:
            control = job.state = "charged" if job.billed else "not_charged"
        else:
            self.shop.unreachable.discard(job.id)
            control, job.state = "check", "succeeded" if job.billed else "failed"
        for _ in range(2):
            self.world.studio.ok("POST", f"/jobs/{job.id}/{control}")

    def may_restart(self):
        """Restarts are slow, so they are kept for when they can do harm."""
        return self.among(*HELD) and self.canvas.id not in self.world.restarted

    @precondition(may_restart)
    @rule()
    def restart(self):
        self.world.restarted.add(self.canvas.id)
        self.world.start()
        self.canvas = Canvas(self.world.studio, self.canvas.id)

    @invariant()
    def agrees(self):
        opens, _, _, outcome = WEATHER[self.weather]
        for job in self.among("queued"):
            if (job.prompt, job.micros) != self.now(job.node)[:2]:
                job.state = "cancelled"
            else:
                job.state, job.billed = outcome, opens == "done"
        expected, lines = [SHOWN_AS.get(job.state, job.state) for job in self.jobs], []

        def arrived():
            lines[:] = self.lines()
            return [SHOWN_AS.get(line["job"]["state"], line["job"]["state"]) for line in lines] == expected

        until(arrived, seconds=15)
        assert self.canvas.money() == (self.total(*CHARGED), self.total(*HELD))
        assert [bool(line["asset"]) for line in lines] == [job.state == "succeeded" for job in self.jobs]
        bill = [each for each in self.shop.orders[self.first_order :] if each["status"] == "done"]
        assert sorted((each["job_id"], each["prompt"], each["micros"]) for each in bill) == sorted(
            (job.id, job.prompt, job.micros) for job in self.jobs if job.billed
        )

    def teardown(self):
        self.world.seen.update(job.state for job in self.jobs)
        self.finish()
        self.turn("refusal")
        until(lambda: not self.canvas.board()["jobs_at_work"])


def test_no_history_makes_the_ledger_differ_from_the_model_or_the_bill(home, monkeypatch):
    currencies = map("".join, product(ascii_uppercase, repeat=3))
    world = SimpleNamespace(ahead=timedelta(), currencies=currencies, restarted=set(), seen=set())
    monkeypatch.setattr(quotes, "now", lambda: datetime.now(UTC) + world.ahead)
    # A rate-limited job must wait for as long as the history keeps it waiting.
    monkeypatch.setattr(errands, "BACKOFF_SECONDS", (0.02, 0.02, *[0.1] * 10_000))
    monkeypatch.setattr(tracked.Tracked, "poll_seconds", 0.04)
    with tracked.installed(), tracked.TrackedShop() as world.shop, ChatModel() as world.model, ExitStack() as running:

        def start():
            running.close()
            world.studio = running.enter_context(studio_in_thread(home))

        world.start = start
        start()
        world.studio.connect_chat(world.model, tariff=tariff("USD", input=0, output=0))
        # No shrinking: each try of a failing history would wait out a deadline.
        quick = settings(
            max_examples=8,
            stateful_step_count=30,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        run_state_machine_as_test(seed(1)(lambda: Spending(world)), settings=quick)
    assert len(world.seen) >= 4, "The histories are too tame to show anything."
