from concurrent.futures import ThreadPoolExecutor

from tests.support import scripts
from tests.support.images import CHARGE_MICROS
from tests.support.studio import IMAGE_MODEL, IMAGES_KEY


def at_once(studio, path, body=None):
    with ThreadPoolExecutor(4) as pool:
        assert [each.status_code for each in pool.map(lambda _: studio.post(path, json=body), range(4))] == [204] * 4


def test_from_question_to_review_with_every_click_repeated(studio, canvas, talk, model, provider):
    model.script = scripts.question_to_review()

    question = talk.say("Two pictures of my cup")
    assert talk.plan() == {"ask": "waiting_for_you"} | dict.fromkeys(["propose", "make", "review"], "not_started")
    at_once(studio, f"/cards/{question['id']}/answer", {"answers": {"mood": {"choices": ["Warm"]}}})

    proposal = talk.settle()
    assert "Which mood? → Warm" in model.heard()
    assert [each["text"] for each in proposal["forecast"]] == ["$0.088"]
    assert canvas.nodes() == []
    at_once(studio, f"/cards/{proposal['id']}/approve")

    quote = talk.settle()
    assert [(node["title"], node["state"]) for node in canvas.nodes()] == [("Dawn", "ready"), ("Dusk", "ready")]
    assert (len(model.requests), provider.requests, canvas.money()) == (2, [], (0, 0))
    assert quote["total"] == proposal["forecast"]
    at_once(studio, f"/cards/{quote['id']}/approve")

    talk.settle()
    assert talk.state()["status"] == "results_ready"
    assert len(model.requests) == 2
    at_once(studio, f"/conversations/{talk.id}/continue", {"wait_id": talk.state()["wait_id"]})

    assert talk.settle() is None
    assert "n1 “Dawn”: made, 1024x1024" in model.heard()
    assert talk.replies() == ["One thing first.", scripts.REVIEW]
    assert set(talk.plan().values()) == {"done"}
    assert (talk.state()["status"], len(model.requests)) == ("idle", 3)
    assert [len(node["takes"]) for node in canvas.nodes()] == [1, 1]
    assert canvas.money() == (2 * CHARGE_MICROS, 0)
    assert sorted(provider.requests, key=lambda each: each["prompt"]) == [
        {
            "path": "/v1/images/generations",
            "images": [],
            "model": IMAGE_MODEL,
            "prompt": f"A cup at {time}",
            "n": 1,
            "size": "1024x1024",
            "quality": "medium",
        }
        for time in ("Dawn", "Dusk")
    ]
    assert {each["Authorization"] for each in provider.headers} == {f"Bearer {IMAGES_KEY}"}
