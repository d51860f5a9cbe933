"""Waiting that we cause. The stand-in takes two seconds and returns a 2 MB PNG."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median

import httpx2

from benchmarks.stage import image_answer, stage
from tests.support import scripts
from tests.support.chat import ChatModel, reply
from tests.support.images import ImageProvider
from tests.support.standin import Exchange, error
from tests.support.studio import Studio, new_id

TARGETS = {
    "eight_images_x_floor": "≤ 1.2",
    "api_stall_ms": "≤ 100",
    "send_to_model_ms": "≤ 15",
    "approve_to_provider_ms": "≤ 25",
}
ROUNDS = 5
SAMPLES = 30
PROVIDER_SECONDS = 2


def measure() -> dict[str, float]:
    with stage() as (studio, model, provider):
        floors, ours, stalls = [], [], []
        for round_ in range(ROUNDS):
            answers = [image_answer(round_ * 8 + at) for at in range(8)]
            provider.script = [partial(slowly, answer) for answer in answers * 2]
            floors.append(bare_requests(provider))
            seconds, stall = eight_images(studio, model)
            ours.append(seconds)
            stalls.append(stall)
        return {
            "eight_images_floor_s": round(median(floors), 3),
            "eight_images_s": round(median(ours), 3),
            "eight_images_x_floor": round(median(ours) / median(floors), 3),
            "api_stall_ms": round(median(stalls) * 1000, 1),
            "send_to_model_ms": round(send_to_model(studio, model) * 1000, 1),
            "approve_to_provider_ms": round(approve_to_provider(studio, model, provider) * 1000, 1),
        }


def slowly(answer: bytes, exchange: Exchange) -> None:
    time.sleep(PROVIDER_SECONDS)
    exchange.send(200, answer)


def bare_requests(provider: ImageProvider) -> float:
    with httpx2.Client(trust_env=False) as client, ThreadPoolExecutor(8) as pool:
        start = time.perf_counter()
        list(pool.map(lambda _: client.post(f"{provider.url}/images/generations", json={}), range(8)))
        return time.perf_counter() - start


def eight_images(studio: Studio, model: ChatModel) -> tuple[float, float]:
    """Until a watching client has heard of all eight takes, and the slowest small call meanwhile."""
    canvas = studio.new_canvas()
    talk = canvas.new_talk()
    model.script = [reply(scripts.propose(*(scripts.scene(f"s{at}", f"Scene {at}") for at in range(8))))]
    quote = talk.approve(talk.say("Eight pictures"))
    done = threading.Event()

    def slowest_call() -> float:
        slowest = 0.0
        while not done.wait(0.05):
            start = time.perf_counter()
            studio.ok("GET", "/canvases")
            slowest = max(slowest, time.perf_counter() - start)
        return slowest

    after = {"after": canvas.board()["event_number"]}
    with ThreadPoolExecutor(1) as pool, studio.stream("GET", f"/canvases/{canvas.id}/events", params=after) as stream:
        stall, start, made = pool.submit(slowest_call), time.perf_counter(), set()
        try:
            studio.ok("POST", f"/cards/{quote['id']}/approve")
            for event in httpx2.EventSource(stream):
                nodes = json.loads(event.data or "{}").get("nodes", [])
                assert all(node["state"] in ("queued", "making", "done") for node in nodes)
                made |= {node["id"] for node in nodes if node["takes"]}
                if len(made) == 8:
                    break
            seconds = time.perf_counter() - start
        finally:
            done.set()
        return seconds, stall.result()


def send_to_model(studio: Studio, model: ChatModel) -> float:
    talk, delays = studio.new_canvas().new_talk(), []
    for _ in range(SAMPLES):
        model.script = [reply("Hello.")]
        delays.append(_delay(model, partial(talk.post, "messages", id=new_id(), text="Hello")))
        talk.settle()
    return median(delays)


def approve_to_provider(studio: Studio, model: ChatModel, provider: ImageProvider) -> float:
    delays = []
    for _ in range(SAMPLES):
        talk = studio.new_canvas().new_talk()
        model.script, provider.script = [reply(scripts.propose(scripts.scene("a", "Dawn")))], [error(400)]
        quote = talk.approve(talk.say("One picture"))
        delays.append(_delay(provider, partial(studio.ok, "POST", f"/cards/{quote['id']}/approve")))
        talk.settle()
    return median(delays)


def _delay(standin: ChatModel | ImageProvider, action: "partial[None]") -> float:
    arrived, respond, moments = threading.Event(), standin.script.pop(), []

    def note(exchange: Exchange) -> None:
        moments.append(time.perf_counter())
        arrived.set()
        respond(exchange)

    standin.script = [note]
    start = time.perf_counter()
    action()
    assert arrived.wait(30)
    return moments[0] - start
