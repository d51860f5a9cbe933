import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import images, scripts
from tests.support.chat import call, reply
from tests.support.images import CHARGE_MICROS
from tests.support.standin import error
from tests.support.studio import new_id, tariff, until

PRICES = tariff("USD", input=2, output=10)


@pytest.fixture
def quote(talk, model, provider):
    model.script = [reply(scripts.PLAN, scripts.TWO_SCENES, usage=(1000, 100))]
    return talk.approve(talk.say("Two pictures"))


def limit(studio, micros):
    return studio.ok("PUT", "/preferences", {"monthly_limits": [{"micros": micros, "currency": "USD"}]})


def test_the_user_unticks_one_item_and_asks_for_better_candidates_of_another(canvas, talk, model, provider, quote):
    wish = {"node_id": canvas.node("Dawn")["id"], "count": 3, "specs": {"quality": "high", "ratio": "16:9"}}
    changed = talk.decide(quote, "requote", wishes=[wish])
    assert [each["text"] for each in changed["total"]] == ["$0.159"]
    talk.approve(changed)
    assert [(each["prompt"], each["quality"], each["size"]) for each in provider.requests] == [
        ("A cup at Dawn", "high", "1536x864")
    ] * 3
    assert ([len(node["takes"]) for node in canvas.nodes()], len(model.requests)) == ([3, 0], 1)


@pytest.mark.parametrize("script", [[error(400), images.draw], [images.draw, error(400)]])
def test_one_good_candidate_is_a_success_whichever_it_is(canvas, talk, provider, quote, script):
    provider.script = list(script)
    talk.approve(talk.decide(quote, "requote", wishes=[{"node_id": canvas.node("Dawn")["id"], "count": 2}]))
    assert (canvas.node("Dawn")["state"], talk.plan()["make"], talk.cards()[-1]["can_redo"]) == ("done", "done", True)


def test_a_change_that_cannot_be_made_leaves_card_and_node_alone(studio, canvas, talk, quote):
    before, wish = canvas.nodes(), {"node_id": canvas.node("Dawn")["id"], "specs": {"model": "invented"}}
    assert studio.post(f"/cards/{quote['id']}/requote", json={"wishes": [wish]}).status_code == 422
    assert (talk.settle(), canvas.nodes()) == (quote, before)


def test_one_click_quotes_only_what_failed(talk, model, provider, quote):
    provider.script = [error(400)]
    talk.approve(quote)
    [failed] = [item["title"] for item in talk.cards()[1]["items"] if not item["asset"]]
    again = talk.decide(quote, "redo")
    assert ([item["title"] for item in again["items"]], talk.decide(quote, "redo")) == ([failed], again)
    talk.approve(again)
    assert (talk.cards()[1]["can_redo"], len(provider.requests), len(model.requests)) == (False, 3, 1)


def test_a_pause_holds_back_unsent_jobs_even_through_a_message(canvas, talk, model, provider, quote):
    provider.script = [error(429)] * 2
    provider.gate.clear()
    talk.studio.ok("POST", f"/cards/{quote['id']}/approve")
    until(lambda: len(provider.requests) == 2)
    talk.post("pause")
    provider.gate.set()
    model.script = [reply(call("generate", ids=["dawn"])), reply(call("ask", questions=[scripts.MOOD])), reply("Fine.")]
    talk.decide(talk.say("Wait a moment"), "decline")
    assert "paused" in model.results()[-2]
    until(lambda: {node["state"] for node in canvas.nodes()} == {"queued"})
    assert (talk.state()["status"], len(provider.requests)) == ("paused", 2)
    talk.go_on()
    assert {node["state"] for node in canvas.nodes()} == {"done"}


def test_a_run_quotes_dependent_nodes_when_their_inputs_arrive(studio, canvas, provider):
    words = canvas.create("text", text="A face")
    first = canvas.create("image", inputs=[{"node_id": words}])
    second = canvas.create("image", title="Scene", recipe={"prompt": "In the rain"}, inputs=[{"node_id": first}])
    wishes = [{"node_id": each} for each in (second, first, words, canvas.create("image", title="Empty"))]
    studio.ok("POST", f"/canvases/{canvas.id}/runs", {"id": new_id(), "wishes": wishes})
    run = canvas.board()["run"]
    assert ([item["node_id"] for item in run["items"]], run["later"]) == ([first], {second: "Scene"})
    assert ("Empty" in run["obstacles"][0]["en"], provider.requests) == (True, [])
    studio.ok("POST", f"/runs/{run['id']}/approve")
    until(lambda: canvas.board()["run"]["can_go_on"])
    for _ in range(2):
        studio.ok("POST", f"/runs/{run['id']}/continue")
    assert len(provider.requests) == 1
    studio.ok("POST", f"/runs/{canvas.board()['run']['id']}/approve")
    assert (canvas.ended(second)["state"], len(provider.requests[1]["images"]), canvas.board()["run"]) == (
        "done",
        1,
        None,
    )


def test_a_limit_that_covers_one_of_two_simultaneous_jobs_lets_one_run(studio, canvas, provider):
    limit(studio, 60_000)
    provider.gate.clear()
    nodes = [canvas.create("image", recipe={"prompt": prompt}) for prompt in "AB"]
    shown = {node: {"fingerprint": canvas.offer(node)["offer"]["fingerprint"]} for node in nodes}
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda node: studio.post(f"/nodes/{node}/generate", json=shown[node]), nodes))
    assert sorted(each.status_code for each in answers) == [200, 402]
    assert "needs $0.044, and $0.016" in "".join(each.text for each in answers)
    assert canvas.money() == (0, 44_000)


def test_the_limit_covers_chat_and_an_unpriced_model_is_not_taken_for_free(studio, talk, model):
    limit(studio, 30_000)
    talk.say("Hi")
    assert "has no prices" in talk.state()["halt"]["message"]["en"]
    studio.connect_chat(model, tariff=PRICES)
    model.script = [reply("Hello.", usage=(5000, 500))]
    talk.go_on()
    talk.say("More")
    assert ("$0.015 of this month" in talk.state()["halt"]["message"]["en"], len(model.requests)) == (True, 1)


def test_usage_above_the_estimate_is_recorded_as_it_was_and_flagged(canvas, provider):
    provider.script = [lambda exchange: images.draw(exchange, images.USAGE | {"output_tokens": 9000})]
    canvas.generate(node := canvas.create("image", recipe={"prompt": "A cup"}))
    canvas.ended(node)
    assert [(line["charged"]["text"], line["over_estimate"]) for line in canvas.jobs()] == [("$0.27005", True)]


def test_undoing_a_batch_keeps_hand_edits_and_paid_takes(studio, canvas, talk, model, provider):
    nodes = [{"id": key, "kind": "text", "title": key, "text": "Words"} for key in ("plain", "edited", "input")]
    model.script = [reply(scripts.propose(*nodes, scripts.scene("paid", "paid", inputs=[{"id": "input"}])))]
    proposal = talk.say("Go")
    talk.approve(talk.approve(proposal))
    canvas.edit("edited", text="Mine")
    studio.ok("POST", f"/batches/{proposal['id']}/undo")
    assert sorted(node["title"] for node in canvas.nodes()) == ["edited", "input", "paid"]
    assert (talk.cards()[0]["undo"], canvas.money()) == ("done", (CHARGE_MICROS, 0))


def test_the_statement_adds_up_and_its_csv_runs_no_formula(studio, canvas, talk, model, provider):
    studio.connect_chat(model, tariff=PRICES)
    model.script = [reply(scripts.propose(scripts.scene("a", "=1+1 海报")), usage=(1000, 100))]
    talk.approve(talk.approve(talk.say("做图")))
    [node] = [each["id"] for each in canvas.nodes()]
    for script in ([error(400)], []):
        provider.script = script
        canvas.generate(node)
        canvas.ended(node)
    statement = studio.ok("GET", f"/canvases/{canvas.id}/statement")
    sums = {
        name: sum(each["micros"] for each in amounts)
        for name, amounts in statement["canvas"].items()
        if name not in ("id", "title")
    }
    assert sums == {
        "quoted": 3 * 44_000,
        "held": 0,
        "charged": 2 * CHARGE_MICROS,
        "released": 44_000,
        "discarded": CHARGE_MICROS,
        "chat": 3000,
    }
    assert ([each["title"] for each in statement["tasks"]], len(statement["nodes"])) == (["做图", ""], 1)
    exported = studio.get(f"/canvases/{canvas.id}/statement.csv", params={"language": "zh"}).content
    rows = list(csv.DictReader(io.StringIO(exported.decode().removeprefix("\ufeff"))))
    assert exported.startswith(b"\xef\xbb\xbf")
    assert (rows[1]["节点"], rows[1]["实际扣费"]) == ("'=1+1 海报", "0.03005")


@pytest.mark.parametrize(
    "billed", [reply(usage=(5000, 30_000)), reply(call("read", id="canvas"), finish=False)], ids=["empty", "broken off"]
)
def test_a_reply_that_came_to_nothing_is_in_the_ledger_all_the_same(studio, canvas, talk, model, billed):
    studio.connect_chat(model, tariff=PRICES)
    model.script = [billed]
    talk.say("Hi")
    assert (talk.state()["status"], canvas.money()[0] > 0) == ("halted", True)


def test_a_mention_stays_with_its_picture_and_a_dangling_one_blocks_the_quote(studio, canvas, provider):
    photos = [canvas.create("image", studio.upload(images.picture(seed=seed))) for seed in range(3)]
    inputs = [
        {"node_id": each, "role": role} for each, role in zip(photos, ["reference", "reference", "style"], strict=True)
    ]
    node = canvas.create(
        "image", recipe={"prompt": "Image 2 in the room of image 3, as an image 16:9. Picture 3 cats"}, inputs=inputs
    )
    canvas.edit(node, inputs=canvas.node(node)["inputs"][1:])
    sent = "Image 1 in the room of image 2, as an image 16:9. Picture 3 cats\n\nImage 2 shows the style only."
    assert canvas.offer(node)["offer"]["request"]["prompt"] == sent
    canvas.edit(photos[1], deleted=True)
    assert "“Image 2”, but no picture" in canvas.offer(node)["obstacle"]["en"]
