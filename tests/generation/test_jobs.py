import base64
import io

import pytest
from PIL import Image

from tests.support import images
from tests.support.images import CHARGE_MICROS, ImageProvider
from tests.support.servers import studio_in_process, studio_in_thread
from tests.support.standin import error, hang_up
from tests.support.studio import Canvas, until

ESTIMATE_MICROS = 44_000
DATA_URL = f"data:image/jpeg;base64,{base64.b64encode(images.picture()).decode()}"


@pytest.fixture
def node(canvas, provider):
    return canvas.create("image", title="Cup", recipe={"prompt": "A cup"})


@pytest.mark.parametrize(
    ("script", "state", "requests", "money"),
    [
        ([], "done", 1, (CHARGE_MICROS, 0)),
        ([lambda exchange: images.draw(exchange, usage=None)], "done", 1, (ESTIMATE_MICROS, 0)),
        ([lambda exchange: images.draw(exchange, usage={"output_tokens": 0})], "done", 1, (ESTIMATE_MICROS, 0)),
        ([lambda exchange: exchange.send(200, {"data": [{"url": DATA_URL}]})], "done", 1, (ESTIMATE_MICROS, 0)),
        ([lambda exchange: exchange.send(200, {"data": [{"b64_json": DATA_URL}]})], "done", 1, (ESTIMATE_MICROS, 0)),
        ([error(429)], "done", 2, (CHARGE_MICROS, 0)),
        ([error(429)] * 3, "failed", 3, (0, 0)),
        ([error(429, code="insufficient_quota")], "failed", 1, (0, 0)),
        ([error(400, code="moderation_blocked")], "failed", 1, (0, 0)),
        ([error(401)], "failed", 1, (0, 0)),
        ([error(504)], "unknown", 1, (0, ESTIMATE_MICROS)),
        ([hang_up], "unknown", 1, (0, ESTIMATE_MICROS)),
        ([lambda exchange: exchange.send(200, b"<html>", "text/html")], "unknown", 1, (0, ESTIMATE_MICROS)),
        (
            [lambda exchange: exchange.send(200, {"data": [{"b64_json": "aGVsbG8="}]})],
            "unknown",
            1,
            (0, ESTIMATE_MICROS),
        ),
    ],
)
def test_only_proof_of_refusal_sends_again_and_the_ledger_follows(
    canvas, provider, node, script, state, requests, money
):
    provider.script = list(script)
    canvas.generate(node)
    assert (canvas.ended(node)["state"], len(provider.requests), canvas.money()) == (state, requests, money)


@pytest.mark.parametrize("charged", [True, False])
def test_an_unknown_outcome_is_closed_once_by_a_person(studio, canvas, provider, node, charged):
    provider.script = [hang_up]
    job = canvas.generate(node)
    canvas.ended(node)
    assert "Settle that job first" in canvas.offer(node)["obstacle"]["en"]
    for verdict in (charged, not charged):
        studio.ok("POST", f"/jobs/{job['id']}/{'charged' if verdict else 'not_charged'}")
    assert canvas.money() == (ESTIMATE_MICROS * charged, 0)


def test_a_click_buys_what_it_showed_and_only_once(studio, canvas, provider, node):
    outdated = {"fingerprint": canvas.offer(node)["offer"]["fingerprint"]}
    canvas.edit(node, recipe={"prompt": "A cup", "quality": "high"})
    assert studio.post(f"/nodes/{node}/generate", json=outdated).json()["code"] == "quote_void"
    shown = {"fingerprint": canvas.offer(node)["offer"]["fingerprint"]}
    first = studio.ok("POST", f"/nodes/{node}/generate", shown)
    canvas.ended(node)
    assert studio.ok("POST", f"/nodes/{node}/generate", shown)["id"] == first["id"]
    assert [each["quality"] for each in provider.requests] == ["high"]


def test_jobs_run_side_by_side_with_their_money_held(canvas, provider):
    provider.gate.clear()
    for prompt in "ABCD":
        canvas.generate(canvas.create("image", recipe={"prompt": prompt}))
    until(lambda: len(provider.requests) == 4)
    assert canvas.money() == (0, 4 * ESTIMATE_MICROS)


def test_a_result_lands_on_a_deleted_node_and_displaces_no_choice(studio, canvas, provider, node):
    canvas.generate(node)
    first = canvas.ended(node)["take_id"]
    provider.gate.clear()
    canvas.generate(node)
    until(lambda: len(provider.requests) == 2)
    canvas.edit(node, take_id=first)
    deletion = canvas.edit(node, deleted=True)
    provider.gate.set()
    until(lambda: canvas.money() == (2 * CHARGE_MICROS, 0))
    studio.ok("POST", f"/batches/{deletion}/undo")
    assert (len(canvas.node(node)["takes"]), canvas.node(node)["take_id"]) == (2, first)


def test_a_job_whose_recipe_changes_before_it_is_sent_is_released(canvas, provider, node):
    provider.script = [error(429)]
    provider.gate.clear()
    canvas.generate(node)
    until(lambda: provider.requests)
    canvas.edit(node, recipe={"prompt": "A mug"})
    provider.gate.set()
    assert (canvas.ended(node)["job"]["state"], len(provider.requests), canvas.money()) == ("cancelled", 1, (0, 0))


def test_a_reference_goes_upright_and_without_its_location(studio, canvas, provider):
    exif = Image.Exif()
    exif[0x0112], exif[0x8825] = 6, {1: "N"}
    Image.new("RGB", (400, 200)).save(file := io.BytesIO(), "JPEG", exif=exif)
    photo = canvas.create("image", studio.upload(file.getvalue()))
    canvas.generate(node := canvas.create("image", recipe={"prompt": "On a table"}, inputs=[{"node_id": photo}]))
    canvas.ended(node)
    [request] = provider.requests
    sent = Image.open(io.BytesIO(request["images"][0]))
    assert (request["path"], sent.size, dict(sent.getexif())) == ("/v1/images/edits", (200, 400), {})


@pytest.mark.parametrize(
    ("how", "state", "money"), [("kill", "unknown", (0, ESTIMATE_MICROS)), ("terminate", "done", (CHARGE_MICROS, 0))]
)
def test_a_server_that_ends_mid_request_never_sends_it_again(home, how, state, money):
    with ImageProvider() as provider:
        provider.gate.clear()
        with studio_in_process(home) as studio:
            studio.connect_images(provider)
            canvas = studio.new_canvas()
            canvas.generate(node := canvas.create("image", recipe={"prompt": "A cup"}))
            until(lambda: provider.requests)
            getattr(studio.process, how)()
            until(lambda: not studio.is_up())
            provider.gate.set()
        with studio_in_thread(home) as studio:
            canvas = Canvas(studio, canvas.id)
            assert (canvas.ended(node)["state"], canvas.money(), len(provider.requests)) == (state, money, 1)
