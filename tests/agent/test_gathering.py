import json
import threading
import time
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greenlight.agent.dialects.gathering import joined
from greenlight.core.hub import Hub
from tests.support.chat import call, reply
from tests.support.studio import following, new_id


def event(delta, ascii=False, **more):
    chunk = {"id": "r", "choices": [{"index": 0, "delta": delta, "finish_reason": None}]} | more
    return f"data: {json.dumps(chunk, ensure_ascii=ascii)}\n\n".encode()


def meaning(stream):
    """Each character with all that surrounds it."""
    found = []
    for chunk in (json.loads(each.removeprefix(b"data: ")) for each in stream.split(b"\n\n")[:-1]):
        delta = chunk["choices"][0]["delta"]
        said = [name for name, value in delta.items() if value and name != "role"]
        is_text = said in (["content"], ["reasoning_content"]) and "usage" not in chunk
        found += [(letter, said, chunk) for letter in delta.pop(said[0])] if is_text else [chunk]
    return found


TEXT = st.text('a "\\{}\n:茶🍵', max_size=4) | st.just('"content": "')
DELTAS = st.one_of(
    st.fixed_dictionaries({"content": TEXT}),
    st.fixed_dictionaries({"role": st.just("assistant"), "content": TEXT, "refusal": st.none()}),
    st.fixed_dictionaries({"content": st.none() | st.just("x"), "reasoning_content": TEXT}),
    st.fixed_dictionaries({"content": TEXT, "tool_calls": st.just([{"function": {"arguments": "1"}}])}),
)
EVENTS = st.builds(event, DELTAS, st.booleans()) | st.builds(event, DELTAS, usage=st.just({"completion_tokens": 1}))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.tuples(EVENTS, st.integers(1, 3)), max_size=6), st.integers(0, 900))
def test_joining_changes_no_meaning_wherever_the_stream_is_cut(runs, cut):
    stream = b"".join(each * times for each, times in runs)
    assert meaning(joined(stream[:cut]) + joined(stream[cut:])) == meaning(stream)


def test_neighbouring_text_becomes_one_event():
    assert joined(event({"content": "Green "}) + event({"content": "tea"})) == event({"content": "Green tea"})


@pytest.fixture
def busy(monkeypatch):
    monkeypatch.setattr(Hub, "pace", 0.05)


@pytest.mark.usefixtures("busy")
def test_a_gathered_reply_is_whole(talk, model):
    words = [part for number in range(30) for part in (f"{number} ", partial(time.sleep, 0.005))]
    model.script = [reply(*words, "\ud83c", "\udf75", call("read", id="canvas"), usage=(70, 9)), reply("Empty.")]
    talk.say("Count")
    first = talk.thread()["messages"][1]
    assert (first["text"], first["usage"]["output_tokens"]) == (" ".join([*map(str, range(30)), "🍵"]), 9)
    assert model.results() == ["Nothing."]


@pytest.mark.usefixtures("busy")
def test_the_first_words_are_shown_before_any_more_come(canvas, talk, model):
    rest = threading.Event()
    model.script = [reply("Hello ", rest.wait, "there.")]
    with following(canvas) as events:
        talk.post("messages", id=new_id(), text="Hi")
        typing = next(event for event in events if event["type"] == "typing")
        rest.set()
    assert typing["text"] == "Hello "
