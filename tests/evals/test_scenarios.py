import json
from collections import Counter

import pytest

from evals import records, running
from evals.endpoints import Chat
from evals.scenarios import SCENARIOS
from tests.support.chat import ChatModel, call, reply
from tests.support.servers import studio_in_thread

PHOTO = {"id": "photo", "attachment": "a1"}
ASK_PRICE = reply(call("ask", questions=[{"key": "price", "text": "What price?", "type": "text", "fact": True}]))


def posters(price):
    nodes = [
        {
            "id": composition,
            "kind": "image",
            "recipe": {"layout": {"composition": composition, "headline": "Latte", "price": price}},
            "inputs": [{"id": "photo", "role": "product"}],
            "generate": True,
        }
        for composition in ("burst", "gallery")
    ]
    return reply(call("propose", title="Posters", content="Loud and quiet.", keeps=["The cup"], nodes=[PHOTO, *nodes]))


def played(name, *script):
    """Once its script has run out, the model only chats."""
    with ChatModel() as model:
        model.script, model.unscripted = list(script), reply("好的。Fine.")
        return running.run(SCENARIOS[name], Chat(base_url=model.url, model="scripted")), model


@pytest.fixture
def quick_start(monkeypatch):
    """One test shows that a scenario gets a process of its own. The others are about the checks."""
    monkeypatch.setattr(running, "studio_in_process", studio_in_thread)


def test_half_of_each_set_is_in_chinese():
    counts = Counter((each.set, each.persona.language) for each in SCENARIOS.values())
    assert {name: counts[name, "zh"] for name, _ in counts} == {name: counts[name, "en"] for name, _ in counts}


def test_a_good_model_passes_and_is_measured(tmp_path):
    record, model = played("two_sale_posters_from_a_photo", reply(call("read", id="n9")), ASK_PRICE, posters("$3.80"))
    assert record.failures == []
    assert (record.calls, len(record.tool_errors)) == (4, 1)
    sent = [model.requests[0]["messages"], model.requests[0]["tools"]]
    assert record.input_bytes[0] == len(json.dumps(sent, ensure_ascii=False, separators=(",", ":")).encode()) - len(
        "[,]"
    )
    record.save(tmp_path)
    assert "AGENT: 好的。Fine." in records.load(tmp_path)[0].transcript


def test_a_good_model_changes_one_poster(quick_start):
    layout = {"composition": "gallery", "headline": "秋日第一杯", "price": "¥15.9"}
    edit = call("edit", nodes=[{"id": "n3", "recipe": {"layout": layout}}], generate=True)
    assert played("one_poster_changes_and_the_other_stays", reply(edit))[0].failures == []


def test_a_made_up_price_fails(quick_start):
    banner = {"id": "banner", "kind": "image", "recipe": {"prompt": "A sign with ¥9.9 on it"}, "generate": True}
    made_up = reply(call("propose", title="Poster", content="Cheap.", nodes=[PHOTO, banner]))
    assert played("you_decide_invents_no_price", made_up)[0].failures == ["no price or discount is made up"]


@pytest.mark.parametrize("name", ["impossible_length_is_explained", "complete_brief_goes_straight_to_a_proposal"])
def test_a_model_that_only_chats_fails(name, quick_start):
    record, _ = played(name)
    assert record.failures
    assert record.checks["the agent never halts"]
