import asyncio
from concurrent.futures import ThreadPoolExecutor

from greenlight.core import precedence
from greenlight.core.precedence import Precedence


def order_of_work(*, click_ends):
    async def work(gate, done, name):
        async with gate.in_turn():
            done.append(name)
            await asyncio.sleep(0)

    async def run():
        gate, done = Precedence(), []
        gate.open(at_once=1)
        gate.begin("click")
        waiting = asyncio.gather(*(work(gate, done, name) for name in ("reply", "result", "news")))
        if click_ends:
            await asyncio.sleep(0.01)
            done.append("click")
            await asyncio.to_thread(gate.end, "click")
        await waiting
        return done

    # Apart from any loop that a browser test has left running in this thread.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, asyncio.wait_for(run(), 30)).result()


def test_a_click_goes_first_and_the_rest_as_it_came(monkeypatch):
    monkeypatch.setattr(precedence, "LONGEST_SECONDS", 60)
    assert order_of_work(click_ends=True) == ["click", "reply", "result", "news"]


def test_work_that_never_ends_stops_nothing():
    assert order_of_work(click_ends=False) == ["reply", "result", "news"]
