"""Walks every route and tool, and watches the SQL that each one causes."""

import re
from contextvars import ContextVar

import pytest
from sqlalchemy import event, text

from greenlight.agent.tools.interface import tools
from greenlight.canvas import batches
from greenlight.core.database import database
from greenlight.core.transaction import EVERYONE
from greenlight.generation import jobs, quotes
from greenlight.keeping import trash
from tests.support.chat import call, reply
from tests.support.images import picture
from tests.support.scripts import MOOD, PLAN, propose, scene
from tests.support.standin import error
from tests.support.studio import new_id, until
from tests.support.team import PASSWORD, invite

GATES = {"apply": batches, "undo": batches, "approve": quotes, "deliver": jobs, "empty": trash}
WRITE = re.compile(r'\s*(INSERT|REPLACE|UPDATE|DELETE)(?: OR \w+)?(?: INTO| FROM)? "?(\w+)', re.I)
# The only requests that say yes to a price.
APPROVALS = {"generate", "approve_run", "approve"}
SKILL = b"---\nname: mine\ndescription: A way of working.\n---\nWork well."


class Watch:
    def __init__(self):
        self.gate, self.route = ContextVar("gate", default=None), None
        self.passed, self.around, self.spenders = set(), [], set()

    def wrap(self, name, gate):
        def watched(db, *arguments, **options):
            # Flushed on both sides, so that each statement is put down to the code that caused it.
            db.flush()
            token = self.gate.set(name)
            try:
                result = gate(db, *arguments, **options)
                db.flush()
                return result
            finally:
                self.gate.reset(token)

        return watched

    def see(self, _connection, _cursor, statement, parameters, *_):
        verb, table = map(str.lower, match.groups()) if (match := WRITE.match(statement)) else ("", "")
        if table in ("nodes", "edges", "takes"):
            allowed = ("apply", "undo", "deliver", *["empty"] * (verb == "delete"))
        elif (verb, table) == ("insert", "jobs"):
            allowed = ("approve",)
        elif table == "ledger_entries" and "'hold'" in repr(parameters):
            allowed = ("approve",)
            self.spenders.add(self.route)
        elif table == "ledger_entries" and verb != "insert":
            allowed = ()
        else:
            return
        self.passed.add(self.gate.get())
        if self.gate.get() not in allowed:
            self.around.append((self.route, statement))


@pytest.fixture
def watch(studio, monkeypatch):
    watching = Watch()
    for name, module in GATES.items():
        monkeypatch.setattr(module, name, watching.wrap(name, getattr(module, name)))
    event.listen(database.writer, "before_cursor_execute", watching.see)
    return watching


def test_no_route_writes_or_spends_around_the_gates(studio, model, provider, watch):
    routes = {
        operation["operationId"]: (method.upper(), studio.address + path)
        for path, methods in studio.ok("GET", "/openapi.json")["paths"].items()
        for method, operation in methods.items()
    }
    canvas = studio.new_canvas()
    talk, node = canvas.new_talk(), new_id()
    known = {"canvas_id": canvas.id, "conversation_id": talk.id, "node_id": node}
    known |= {"batch_id": new_id(), "run_id": new_id(), "control": "cancel", "name": "mine"}
    model.unscripted, unwalked = reply("Done."), set(routes)

    def walk(name, body=None, **more):
        method, path = routes[name]
        watch.route = name
        with studio.stream(method, path.format(**known), json=body, **more) as response:
            assert response.is_success, (name, response.read())
        unwalked.discard(name)
        if method != "GET":
            until(lambda: not canvas.board()["jobs_at_work"])
            known["card_id"] = (talk.settle() or {"id": known.get("card_id")})["id"]

    walk("save_canvas", {"name": "Walk"})
    walk("start_conversation", {"canvas_id": canvas.id})
    walk("save_preferences", {})
    walk("upload", files={"file": ("photo.jpg", picture())})
    walk("add_skills", files={"files": ("mine/SKILL.md", SKILL)})
    walk("remove_skill")
    create = {"op": "create", "node_id": node, "kind": "image", "fields": {"recipe": {"prompt": "A cup"}}}
    walk("apply_batch", {"id": known["batch_id"], "operations": [create]})
    walk("generate", {"fingerprint": canvas.offer(node)["offer"]["fingerprint"]})
    later = canvas.create("image", recipe={"prompt": "A mug"}, inputs=[{"node_id": node}])
    wishes = [{"node_id": node, "specs": {"quality": "low"}}, {"node_id": later}]
    walk("start_run", {"id": known["run_id"], "wishes": wishes})
    for name in ("approve_run", "continue_run", "dismiss_run"):
        walk(name)
    known |= {"job_id": canvas.jobs()[0]["job"]["id"], "task_id": talk.tasks()[0]["id"]}
    walk("control_job")
    known["batch_id"] = canvas.edit(node, title="Renamed")
    for name in ("undo_batch", "redo_batch", "trash_canvas", "restore_canvas"):
        walk(name)
    for name in ("tidy_canvas", "duplicate_canvas"):
        walk(name, {"id": new_id()})
    # The takes of a copy go through the same gate as its nodes.
    walk("import_canvas", data={"id": new_id()}, files={"file": studio.get(f"/canvases/{canvas.id}/export").content})
    walk("hand_over_many", data={"node_ids": node})
    known["take_id"] = canvas.node(node)["take_id"]

    layout = {"composition": "gallery", "headline": "Walk"}
    group = canvas.create("group")
    known["node_id"] = canvas.create("image", recipe={"layout": layout}, group_id=group)
    walk("make_all_sizes", {"id": new_id()})
    walk("refresh", {"id": new_id()})
    shot, known["node_id"] = known["node_id"], group
    walk("order_shots", {"id": new_id(), "lead_ids": [shot]})
    walk("cut_shots", {"id": new_id()})

    model.script = [reply(call("ask", questions=[MOOD])), *[reply(propose(scene("dawn", "Dawn")))] * 2]
    provider.script = [error(400)]
    walk("send_message", {"id": new_id(), "text": "Go"})
    walk("answer", {"answers": {"mood": {"choices": ["Warm"]}}})
    walk("decline", {"changes": "Again"})
    walk("approve")
    walk("requote", {})
    walk("approve")
    walk("redo")
    walk("choose_model", {"name": "scripted"})
    walk("edit_brief", {"key": "price", "value": "9", "base": None})
    for name in ("pause_conversation", "continue_conversation", "stop_conversation", "disconnect"):
        walk(name, {})
    walk("read_workflow", files={"file": ("mine.json", b'{"1": {"class_type": "SaveImage", "inputs": {}}}')})
    walk("test_connection", {"service": "compatible", "base_url": provider.url})
    walk("connect", {"service": "compatible", "base_url": provider.url, "models": []})

    walk("save_account", {"name": "Mei", "password": PASSWORD})
    walk("sign_in", {"name": "Mei", "password": PASSWORD})
    walk("add_token", {"label": "Mine"})
    walk("invite", {})
    walk("check_invitation", invited := {"invitation": invite(studio)})
    walk("join", invited | {"name": "Ana", "password": PASSWORD})
    team = studio.ok("GET", "/team")
    known |= {"invitation_id": team["invitations"][0]["id"], "member_id": team["members"][1]["id"]}
    walk("change_member", {"active": False})
    known |= {"login_id": studio.ok("GET", "/account/logins")[0]["id"], "member_id": team["members"][0]["id"]}
    walk("settle_job", {"charged": False})
    walk("revoke_login")
    walk("withdraw_invitation")

    photo, words = studio.upload(picture()), studio.upload(b"Words", "notes.txt")
    for name in [name for name, (method, _) in routes.items() if method == "GET"]:
        known["asset_id"] = words if name == "text" else photo
        walk(name, params={"origin": "page", "after": 0, "ids": photo, "size": 64, "typed": "1080x1350"})

    for name in ("trash_canvas", "empty_trash"):
        watch.route = name
        studio.ok(routes[name][0], routes[name][1].format(**known))
    unwalked.discard("empty_trash")

    assert not unwalked, "Add these routes to the walk."
    assert (watch.around, watch.passed, watch.spenders) == ([], set(GATES), APPROVALS)


def test_no_tool_writes_or_spends_without_an_approval(canvas, talk, model, provider, watch):
    uses = [
        PLAN,
        call("read", id="n1"),
        call("note", fields=[{"key": "mood", "value": "Warm"}]),
        call("ask", questions=[MOOD]),
        propose(scene("dawn", "Dawn")),
        call("edit", nodes=[{"id": "n1", "recipe": {"prompt": "A mug"}}], generate=True),
        call("generate", ids=["n1"]),
        call("task", action="done"),
    ]
    assert {each["name"] for each in uses} == set(tools()), "Add the new tool to the walk."
    canvas.create("image", recipe={"prompt": "A cup"})
    model.unscripted, before = reply("Done."), canvas.nodes()
    for use in uses:
        model.script = [reply(use)]
        talk.say("Go")
        assert (canvas.nodes(), watch.around, watch.spenders) == (before, [], set()), use
    talk.say("Thanks")
    assert [each.startswith(("Error", "Not run")) for each in model.results()] == [False] * len(uses)


def test_the_watch_sees_a_write_that_goes_around(canvas, watch):
    canvas.create("text")
    with database.writing(EVERYONE) as db:
        db.execute(text("UPDATE nodes SET title = 'Around'"))
    assert len(watch.around) == 1
