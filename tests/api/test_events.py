import threading
from itertools import islice

from greenlight.api.routes import stream
from tests.support import scripts
from tests.support.chat import reply
from tests.support.studio import following, new_id


def test_events_are_numbered_and_resume_from_a_number(canvas):
    first = canvas.create("text", text="one")
    seen = canvas.board()["event_number"]
    second = canvas.create("text", text="two")
    with following(canvas, headers={"Last-Event-ID": str(seen)}) as events:
        missed = next(events)
        assert (missed["event_number"], [node["id"] for node in missed["nodes"]]) == (seen + 1, [second])
        canvas.edit(first, deleted=True)
        live = next(events)
        assert (live["event_number"], live["nodes"], live["removed_node_ids"]) == (seen + 2, [], [first])


def test_a_silent_stream_is_pinged(canvas, monkeypatch):
    monkeypatch.setattr(stream, "RECHECK_SECONDS", 0.01)
    with canvas.studio.stream("GET", f"/canvases/{canvas.id}/events") as response:
        assert response.headers["x-accel-buffering"] == "no"
        assert ": ping" in islice(response.iter_lines(), 10)


def test_a_refused_batch_leaves_no_event(canvas):
    before = canvas.board()["event_number"]
    create = {"op": "create", "node_id": new_id(), "kind": "text"}
    assert canvas.apply(create, create).status_code == 409
    assert canvas.board()["event_number"] == before


def test_a_client_that_joins_mid_reply_gets_the_whole_text_once(canvas, talk, model):
    rest = threading.Event()
    model.script = [reply("Hello ", rest.wait, "there.")]
    after = {"after": canvas.board()["event_number"]}
    talk.post("messages", id=new_id(), text="Hi")
    with following(canvas, params=after) as events:
        next(event for event in events if event["type"] == "typing")
    with following(canvas, params=after) as events:
        typing = next(event for event in events if event["type"] == "typing")
        rest.set()
        done = next(each for event in events for each in event.get("messages", []) if each["id"] == typing["id"])
    assert (typing["starts"], typing["text"], done["text"]) == (True, "Hello ", "Hello there.")


def test_an_edit_delivers_the_quote_that_it_voids(canvas, talk, model, provider):
    model.script = [reply(scripts.TWO_SCENES)]
    quote = talk.approve(talk.say("Go"))
    with following(canvas, params={"after": canvas.board()["event_number"]}) as events:
        canvas.edit("Dawn", recipe={"prompt": "A mug"})
        [message] = next(events)["messages"]
    assert message["card"]["id"] == quote["id"]
    assert "Dawn" in message["card"]["void"]["en"]


def test_a_move_sends_one_node_and_an_edit_also_what_is_made_from_it(canvas):
    source = canvas.create("text")
    made = canvas.create("image", inputs=[{"node_id": source}])
    with following(canvas, params={"after": canvas.board()["event_number"]}) as events:
        canvas.edit(source, frame={"x": 9, "y": 9, "width": 99, "height": 99})
        assert [node["id"] for node in next(events)["nodes"]] == [source]
        canvas.edit(source, text="A cup")
        assert [(node["id"], node["state"]) for node in next(events)["nodes"]] == [(source, "done"), (made, "ready")]
