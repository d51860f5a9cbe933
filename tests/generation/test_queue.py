import threading

import pytest

from greenlight.generation.providers.interface import providers
from tests.support import images
from tests.support.ark import Ark
from tests.support.servers import studio_in_thread
from tests.support.studio import Canvas, until


@pytest.fixture
def ark_for_two(monkeypatch):
    monkeypatch.setattr(providers()["seedance"], "concurrency", 2)
    with Ark() as ark:
        ark.first_status = "running"
        yield ark


def order(studio, ark, count):
    studio.connect_video(ark)
    canvas = studio.new_canvas()
    for number in range(count):
        canvas.generate(canvas.create("video", recipe={"prompt": f"Shot {number}"}))
    return canvas


def states(canvas):
    return [line["job"]["state"] for line in reversed(canvas.jobs())]


def test_a_providers_limit_and_the_order_hold_across_a_restart(home, ark_for_two):
    with studio_in_thread(home) as studio:
        canvas = order(studio, ark_for_two, 4)
        until(lambda: states(canvas) == ["running", "running", "queued", "queued"])
    with studio_in_thread(home) as studio:
        canvas = Canvas(studio, canvas.id)
        canvas.generate(canvas.create("video", recipe={"prompt": "A newcomer"}))
        ark_for_two.tasks["cgt-1"]["status"] = "succeeded"
        until(lambda: sorted(states(canvas)[:3]) == ["running", "running", "succeeded"])
        assert (states(canvas)[3:], len(ark_for_two.requests)) == (["queued", "queued"], 3)


@pytest.mark.sqlite
def test_the_next_request_goes_out_while_a_result_is_being_downloaded(home, ark_for_two):
    downloaded = threading.Event()
    ark_for_two.download_faults = [lambda exchange: (downloaded.wait(60), exchange.send(200, images.picture()))]
    with studio_in_thread(home) as studio:
        canvas = order(studio, ark_for_two, 3)
        until(lambda: states(canvas) == ["running", "running", "queued"])
        ark_for_two.tasks["cgt-1"]["status"] = "succeeded"
        try:
            until(lambda: states(canvas)[0] == "fetching" and states(canvas)[2] == "running")
        finally:
            downloaded.set()
