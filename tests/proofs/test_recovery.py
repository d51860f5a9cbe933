"""Nothing is paid twice, or paid for and lost, when the studio dies or a provider talks nonsense."""

from functools import partial

from benchmarks import faults
from greenlight.generation.providers import downloads
from tests.support import images, tracked
from tests.support.servers import studio_in_thread
from tests.support.standin import hang_up
from tests.support.studio import until


def test_real_kills_repeat_no_request_and_lose_no_result():
    figures = faults.measure(kills=2)
    assert {key: figures[key] for key in faults.TARGETS} == dict.fromkeys(faults.TARGETS, 0) | {"kills": 2}
    assert figures["delivered"]


def test_a_look_up_that_proves_nothing_arrived_releases_the_hold(home):
    with tracked.installed(), tracked.TrackedShop() as shop, studio_in_thread(home) as studio:
        shop.connect(studio)
        shop.script, canvas = [hang_up], studio.new_canvas()
        canvas.generate(node := canvas.create("image", recipe={"prompt": "A cup"}))
        until(lambda: canvas.node(node)["state"] == "failed", seconds=8)
        assert (canvas.money(), len(shop.requests)) == ((0, 0), 1)


def test_usage_that_no_sum_of_money_fits_is_charged_as_quoted_and_the_result_kept(canvas, provider):
    provider.script = [partial(images.draw, usage=images.USAGE | {"output_tokens": 10**18})]
    node = canvas.create("image", recipe={"prompt": "A cup"})
    quoted = canvas.offer(node)["offer"]["request"]["price"]["micros"]
    canvas.generate(node)
    until(lambda: canvas.node(node)["state"] == "done", seconds=8)
    assert canvas.money() == (quoted, 0)


def test_a_link_whose_host_is_no_name_ends_as_undelivered(canvas, provider, monkeypatch):
    async def resolve(host):
        host.encode("idna")  # The first thing that the real resolver does.
        return []

    monkeypatch.setattr(downloads, "resolve", resolve)
    provider.script = [lambda exchange: exchange.send(200, {"data": [{"url": "http://a..invalid/cup.png"}]})]
    canvas.generate(node := canvas.create("image", recipe={"prompt": "A cup"}))
    until(lambda: canvas.node(node)["state"] == "undelivered", seconds=8)
