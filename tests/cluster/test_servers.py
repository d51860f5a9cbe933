"""A page may be on any server, and its next request on another."""

import subprocess
import threading
import time

from greenlight.core import hub
from tests.support import postgres
from tests.support.chat import ChatModel, call, reply
from tests.support.cluster import Cluster
from tests.support.servers import GREENLIGHT, environment, studio_in_thread
from tests.support.studio import Canvas, Talk, following, new_id, until

# Far more than one message between processes can carry.
LONG = "春🍵" * 3000
CUT_LISTENERS = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name LIKE '% listening'"


def through(studio, talk):
    return Talk(Canvas(studio, talk.canvas.id), talk.id)


def typed(events, length):
    text = ""
    while len(text) < length:
        if (event := next(events))["type"] == "typing":
            text += event["text"]
    return text


def halt(events):
    return next(each["halt"]["reason"] for event in events for each in event.get("conversations", []) if each["halt"])


def test_processes_that_start_at_once_make_one_studio_and_another_secret_is_refused(tmp_path, postgres_server):
    with postgres.database(postgres_server) as empty, Cluster(tmp_path, empty, token="") as cluster:
        one, other, _ = cluster.start("serve", "serve", "worker")
        assert postgres.run(empty, "SELECT count(*) FROM users") == [(1,)]
        other.headers = one.headers
        assert other.get(f"/canvases/{one.new_canvas().id}").is_success

        strangers = [cluster.launch("worker", subprocess.PIPE, secret=secret) for secret in ("x" * 43, "")]
        for stranger in strangers:
            assert "another secret" in stranger.communicate(timeout=60)[1]
            assert stranger.returncode == 1


def test_a_worker_is_refused_on_sqlite(tmp_path):
    done = subprocess.run([*GREENLIGHT, "worker"], env=environment(tmp_path), capture_output=True, encoding="utf-8")
    assert (done.returncode, "needs PostgreSQL" in done.stderr) == (1, True)


def test_a_reply_is_followed_stopped_and_outlived_from_another_server(cluster):
    [first], more, end = cluster.start("serve"), threading.Event(), threading.Event()
    with ChatModel() as model:
        cluster.callback(end.set)
        first.connect_chat(model)
        model.script = [reply(LONG, more.wait, "More.", end.wait), reply("Again.", end.wait)]
        talk = first.new_canvas().new_talk()
        talk.post("messages", id=new_id(), text="Go")
        until(lambda: model.requests)

        [second] = cluster.start("serve")
        there = through(second, talk)
        with following(there.canvas) as events:
            assert typed(events, len(LONG)) == LONG
            assert there.state()["status"] == "thinking"

            assert len(postgres.run(cluster.database_url, CUT_LISTENERS)) == 2
            more.set()
            missed = talk.canvas.create("text")
            heard = [next(events), next(events)]
            assert [event["text"] for event in heard if event["type"] == "typing"] == ["More."]
            assert [node["id"] for event in heard for node in event.get("nodes", [])] == [missed]

            there.post("stop")
            assert halt(events) == "stopped"
            # The model is still holding its answer, so only hanging up on it can have ended the call.
            until(lambda: second.ok("GET", f"/conversations/{talk.id}/dossier")["chat"]["calls"] == 1)

            talk.post("continue")
            assert typed(events, 6) == "Again."
            first.process.kill()
            assert halt(events) == "interrupted"


def test_the_agent_goes_on_only_while_a_page_is_open_on_some_server(cluster, monkeypatch):
    monkeypatch.setattr(hub, "PRESENCE_SECONDS", 1)
    [other] = cluster.start("serve")
    with studio_in_thread(cluster.folder / "home", **cluster.settings) as studio, ChatModel() as model:
        studio.connect_chat(model)
        model.unscripted = reply(lambda: time.sleep(1.2), call("read", id="canvas"))
        talk = studio.new_canvas().new_talk()
        with following(through(other, talk).canvas) as events:
            next(events)
            talk.post("messages", id=new_id(), text="Go")
            until(lambda: len(model.requests) == 2)
        stopped = until(lambda: talk.canvas.board()["conversations"][0]["halt"])
    assert stopped["reason"] == "interrupted"
