import pytest

from greenlight.generation.providers import downloads
from greenlight.generation.providers.interface import Provider
from tests.support import images
from tests.support.ark import VIDEO_CHARGE_MICROS, Ark, accept_but_lose_the_answer
from tests.support.servers import studio_in_thread
from tests.support.standin import error, hang_up
from tests.support.studio import Canvas, until

CHARGED = (VIDEO_CHARGE_MICROS, 0)
# Five seconds of 720p.
HELD = (0, 2_484_000)


@pytest.fixture
def node(canvas, ark):
    return canvas.create("video", title="Shot", recipe={"prompt": "Rain"})


def control(canvas, node, name):
    return canvas.studio.ok("POST", f"/jobs/{canvas.node(node)['job']['id']}/{name}")


def start(canvas, ark, node, status):
    ark.first_status = status
    canvas.generate(node)
    until(lambda: canvas.node(node)["job"]["state"] == "running")
    return ark.tasks["cgt-1"]


def test_a_clip_is_ordered_in_full_measured_and_playable_by_ranges(studio, canvas, ark):
    frame = canvas.create("image", studio.upload(images.picture()))
    recipe = {"prompt": "Rain", "duration": 4, "ratio": "9:16", "quality": "low"}
    canvas.generate(node := canvas.create("video", recipe=recipe, inputs=[{"node_id": frame, "role": "first_frame"}]))
    asset = canvas.ended(node)["takes"][0]["asset"]
    [sent] = ark.requests
    assert (sent["duration"], sent["ratio"], sent["resolution"], sent["watermark"]) == (4, "9:16", "480p", False)
    assert [part.get("role") for part in sent["content"]] == [None, "first_frame"]
    assert (asset["name"], round(asset["seconds"]), canvas.money()) == ("#2.mp4", 4, CHARGED)
    assert studio.get(f"/assets/{asset['id']}/original", headers={"Range": "bytes=0-9"}).status_code == 206


@pytest.mark.parametrize(
    ("recipe", "roles", "cause"),
    [
        ({"duration": 60}, [], "4–15 s, not 60 s"),
        ({"ratio": "2:3"}, [], "not 2:3"),
        ({"quality": "high"}, [], "low, medium"),
        ({"model": "gpt-image-2.6-flare"}, [], "not a connected video model"),
        ({}, ["first_frame", "character"], "but not both"),
        ({}, ["last_frame"], "one first frame"),
        ({}, ["character"] * 10, "9 reference(s), not 10"),
    ],
)
def test_what_a_model_cannot_do_is_refused_before_any_quote(studio, canvas, ark, provider, recipe, roles, cause):
    photo = studio.upload(images.picture())
    inputs = [{"node_id": canvas.create("image", photo), "role": role} for role in roles]
    node = canvas.create("video", recipe={"prompt": "Rain"} | recipe, inputs=inputs)
    assert cause in canvas.offer(node)["obstacle"]["en"]


def test_odd_answers_to_a_poll_only_mean_asking_again(canvas, ark, node):
    ark.poll_faults = [
        error(429),
        lambda exchange: exchange.send(502, b"<html>", "text/html"),
        lambda exchange: exchange.send(200, b""),
        lambda exchange: exchange.send(200, {"id": "cgt-1", "status": "pondering"}),
        hang_up,
    ]
    canvas.generate(node)
    assert (canvas.ended(node)["state"], len(ark.requests), canvas.money()) == ("done", 1, CHARGED)


def test_a_task_that_fails_is_released_with_its_reason(canvas, ark, node):
    start(canvas, ark, node, "running").update(status="failed", error={"message": "Sensitive content"})
    assert "Sensitive content" in canvas.ended(node)["job"]["problem"]["en"]
    assert canvas.money() == (0, 0)


def test_a_restart_resumes_polling_whatever_became_of_the_inputs(home):
    with Ark() as ark:
        with studio_in_thread(home) as studio:
            studio.connect_video(ark)
            canvas = studio.new_canvas()
            words = canvas.create("text", text="Rain")
            task = start(canvas, ark, node := canvas.create("video", inputs=[{"node_id": words}]), "running")
            canvas.edit(words, deleted=True)
        task["status"] = "succeeded"
        with studio_in_thread(home) as studio:
            canvas = Canvas(studio, canvas.id)
            assert (len(canvas.ended(node)["takes"]), len(ark.requests), canvas.money()) == (1, 1, CHARGED)


def test_an_overdue_job_says_so_and_a_late_success_is_delivered(canvas, ark, node, monkeypatch):
    task = start(canvas, ark, node, "running")
    monkeypatch.setattr(Provider, "patience_seconds", 0)
    until(lambda: canvas.node(node)["job"]["overdue"])
    assert canvas.money() == HELD
    task["status"] = "succeeded"
    control(canvas, node, "check")
    assert (canvas.ended(node)["state"], canvas.money()) == ("done", CHARGED)


def test_a_failed_download_is_charged_once_and_tried_again_for_nothing(canvas, ark, node):
    cut_short = lambda exchange: exchange.send(200, ark.result({"duration": 5})[:300])  # noqa: E731
    ark.download_faults = [error(404), cut_short, lambda exchange: exchange.send(200, b"<html>", "text/html")]
    canvas.generate(node)
    assert (canvas.ended(node)["state"], canvas.money()) == ("undelivered", CHARGED)
    control(canvas, node, "check")
    assert (canvas.ended(node)["state"], len(ark.requests), canvas.money()) == ("done", 1, CHARGED)


def test_cancelling_what_the_provider_has_not_begun_is_released(canvas, ark, node):
    start(canvas, ark, node, "queued")
    control(canvas, node, "cancel")
    assert (canvas.ended(node)["job"]["state"], canvas.money()) == ("cancelled", (0, 0))


def test_cancelling_too_late_promises_nothing_and_keeps_the_result(canvas, ark, node):
    task = start(canvas, ark, node, "running")
    assert control(canvas, node, "cancel")["cancel_wanted"]
    assert canvas.money() == HELD
    task["status"] = "succeeded"
    assert (canvas.ended(node)["state"], canvas.money()) == ("done", CHARGED)


def test_a_look_up_that_only_guesses_is_offered_and_not_taken(canvas, ark, node):
    ark.script = [accept_but_lose_the_answer]
    canvas.generate(node)
    until(lambda: "adopt" in canvas.node(node)["job"]["controls"])
    assert (canvas.node(node)["state"], canvas.money()) == ("unknown", HELD)
    control(canvas, node, "adopt")
    assert (canvas.ended(node)["state"], len(ark.requests), canvas.money()) == ("done", 1, CHARGED)


def test_a_provider_gets_only_so_many_at_once_and_a_queued_job_cancels_cleanly(canvas, ark):
    ark.first_status = "running"
    nodes = [canvas.create("video", recipe={"prompt": f"Shot {number}"}) for number in range(5)]
    for each in nodes:
        canvas.generate(each)
    until(lambda: len(ark.tasks) == 3)
    control(canvas, nodes[3], "cancel")
    assert [line["job"]["state"] for line in canvas.jobs()][:2] == ["queued", "cancelled"]
    ark.first_status = "succeeded"
    for task in list(ark.tasks.values()):
        task["status"] = "succeeded"
    until(lambda: canvas.money() == (4 * VIDEO_CHARGE_MICROS, 0))
    assert len(ark.requests) == 4


def test_a_bad_key_stops_the_rest_before_they_are_sent(canvas, ark):
    ark.script = [error(401)] * 3
    ark.gate.clear()
    nodes = [canvas.create("video", recipe={"prompt": f"Shot {number}"}) for number in range(6)]
    for each in nodes:
        canvas.generate(each)
    until(lambda: len(ark.requests) == 3)
    ark.gate.set()
    assert all("refused the key" in canvas.ended(each)["job"]["problem"]["en"] for each in nodes)
    assert (len(ark.requests), canvas.money()) == (3, (0, 0))


@pytest.mark.parametrize("link", ["/files/cgt-1", "![result](/files/cgt-1)"])
def test_a_relative_or_markdown_link_is_fetched(studio, canvas, ark, link):
    studio.connect_images(ark)
    ark.script = [lambda exchange: exchange.send(200, {"data": [{"url": link}]})]
    ark.download_faults = [lambda exchange: exchange.send(200, images.picture())]
    canvas.generate(node := canvas.create("image", recipe={"prompt": "A cup"}))
    assert canvas.ended(node)["state"] == "done"


def test_a_link_to_another_local_server_is_not_followed(canvas, ark, node, monkeypatch):
    async def resolve(_host):
        return ["127.0.0.1"]

    monkeypatch.setattr(downloads, "resolve", resolve)
    with Ark() as other:
        other.download_faults = [error(500)]

        def redirect(exchange):
            exchange.send_response(302)
            exchange.send_header("Location", f"http://localhost:{other.server_port}/files/secret")
            exchange.end_headers()

        ark.download_faults = [redirect] * 3
        canvas.generate(node)
        assert "not lead to a public address" in canvas.ended(node)["job"]["problem"]["en"]
        assert len(other.download_faults) == 1


def test_a_download_can_be_given_up_and_stays_charged(canvas, ark, node):
    ark.download_faults = [error(404)] * 3
    canvas.generate(node)
    canvas.ended(node)
    control(canvas, node, "give_up")
    assert (canvas.board()["jobs_needing_you"], canvas.money()) == (0, CHARGED)
