"""Tries every route in the OpenAPI document, and every tool, with another member's ids wherever one can stand."""

import json
import re
from contextlib import suppress

import pytest

from greenlight.agent import dispatch
from greenlight.agent.tools.interface import Scene, tools
from greenlight.core.database import database
from greenlight.creation import conversations
from greenlight.creation.messages import Call, Replied
from tests.accounts.worlds import NAMES, build_world, price_chat, routes_in, rows_of, samples_for, samples_of
from tests.support.studio import CHAT_KEY, IMAGES_KEY, Canvas, new_id
from tests.support.team import enrol, grant

SECRET = "zebracrossing"

# Where an id that names nothing is not answered with 404, but passed over or refused in other words.
ANSWERS = {
    "previews.ids": 200,
    "tidy_canvas.node_ids": 200,
    "apply_batch.script": 200,
    "refresh.node_ids": 204,
    "continue_conversation.wait_id": 204,
    "send_message.guides": 204,
    "answer.guides": 204,
    "remove_skill.name": 204,
    "order_shots.lead_ids": 409,
    "requote.node_id": 422,
}
LOOKS_LIKE_AN_ID = re.compile(r"(^|_)ids?$")


@pytest.fixture
def theirs(studio, ana, model, provider):
    price_chat(studio, model)
    grant(studio, ana, USD=10**9)
    return build_world(ana, model, SECRET)


@pytest.fixture
def bo(studio, visitor):
    return enrol(studio, visitor(), "Bo", USD=10**9)


def kind_named(route, path, world):
    """The entry of the world that the field at this path takes, or None if it takes no id."""
    field = path[-1]
    kind = NAMES.get(f"{route.name}.{field}") or NAMES.get(field) or field.removesuffix("s")
    assert kind in world or not (LOOKS_LIKE_AN_ID.search(field) or path[0] == "path"), (
        f"What does {field} of {route.name} name? Say so in NAMES. Add a new kind of thing to build_world too."
    )
    return kind if kind in world else None


def leaks(text, theirs, sent=""):
    return [each for each in (SECRET, *theirs.values()) if each in text and each not in (sent, theirs["skill"])]


@pytest.mark.parametrize("asker", ["bo", "studio"], ids=["a member", "the owner"])
def test_no_route_shows_changes_or_uses_what_is_anothers(request, theirs, model, asker):
    user = request.getfixturevalue(asker)
    model.requests.clear()
    mine, document = build_world(user, model, "mine"), user.ok("GET", "/openapi.json")
    routes = [each for each in routes_in(document) if each.path.startswith("/api/") and not each.is_for_admins]
    before, faults, tried = rows_of(theirs["member_id"]), [], set()
    for route in routes:
        for path, leaf, make in samples_of(route, document, user, mine).places(route.schema):
            if not (kind := kind_named(route, path, mine)):
                continue
            place = f"{route.name}.{path[-1]}"
            status, text = route.send(user, make(theirs[kind]))
            # An id that the client chooses is taken; any other names nothing.
            expected = ANSWERS.get(place, 409 if "pattern" in leaf else 404)
            if status != expected or leaks(text, theirs, sent=theirs[kind] if status >= 400 else ""):
                faults.append((route.name, ".".join(path), status, text[:200]))
            tried.add(place)
    assert not faults, "Mend these routes, or correct NAMES or ANSWERS:\n" + "\n".join(map(str, faults))
    assert {"follow.canvas_id", "original.asset_id", "apply_batch.take_id", *ANSWERS} <= tried

    # With their own ids the same requests find what they name, so it was whose id it is that counted.
    for route in sorted(routes, key=lambda route: (route.method != "GET", route.method == "DELETE")):
        status, text = route.send(user, samples_of(route, document, user, mine).smallest(route.schema))
        # A shot has kept the id that it was given for its script, though it can read nothing by it.
        if status >= 500 or leaks(text, theirs, sent=theirs["text_id"]) or (status == 404 and "{" in route.path):
            faults.append((route.name, status, text[:200]))
    assert not faults, "Mend these routes, or say in NAMES what their ids name:\n" + "\n".join(map(str, faults))
    assert rows_of(theirs["member_id"]) == before
    assert SECRET not in repr(rows_of(mine["member_id"])) + json.dumps(model.requests)


def test_a_member_is_refused_what_is_for_admins_and_no_route_tells_them_a_key_or_address(ana, theirs, model, provider):
    document, hidden = ana.ok("GET", "/openapi.json"), (CHAT_KEY, IMAGES_KEY, model.url, provider.url)
    routes = list(routes_in(document))
    assert {route.is_for_admins for route in routes if route.calls_out(document)} == {True}
    for route in [each for each in routes if each.is_for_admins or each.method == "GET"]:
        samples = samples_of(route, document, ana, theirs)
        samples.known["base_url"] = provider.url
        status, text = route.send(ana, samples.smallest(route.schema))
        assert (route.name, status == 403) == (route.name, route.is_for_admins)
        assert (route.name, [each for each in hidden if each in text]) == (route.name, [])


def test_what_admins_see_of_the_team_holds_none_of_its_work(studio, theirs):
    document, work = studio.ok("GET", "/openapi.json"), theirs | {"member_id": SECRET}
    for route in routes_in(document):
        if route.is_for_admins and route.method == "GET":
            status, text = route.send(studio, samples_for(document, theirs).smallest(route.schema))
            assert (route.name, status, leaks(text, work)) == (route.name, 200, [])


def test_a_canvas_handed_to_another_member_is_their_own_and_outlives_the_first(theirs, ana, bo):
    export = ana.get(f"/canvases/{theirs['canvas_id']}/export").content
    copy = Canvas(bo, bo.ok("POST", "/canvases/import", data={"id": new_id()}, files={"file": export})["id"])
    assert [kind for kind, each in theirs.items() if f'"{each}"' in json.dumps(copy.board())] == []
    left = ana.ok("GET", "/studio")["allowances"]
    ana.ok("DELETE", f"/canvases/{theirs['canvas_id']}")
    assert ana.ok("DELETE", "/trash")["kept"] == 0
    assert bo.get(f"/takes/{copy.node(SECRET + ' picture')['take_id']}/file").content.startswith(b"\x89PNG")
    assert ana.ok("GET", "/studio")["allowances"] == left


class RolledBack(Exception):
    pass


def test_no_tool_tells_anothers_id_from_one_that_names_nothing(theirs, bo, ana):
    canvas = bo.new_canvas()
    canvas.create("image", recipe={"prompt": "Mine"})
    talk, before = canvas.new_talk(), rows_of(theirs["member_id"])
    # The model knows things by short ids. Only the other member has these.
    pairs = [("n2", "n77"), ("a1", "a77"), (theirs["skill"], "xyz")]
    pairs += [(theirs[kind], new_id()) for kind in ("node_id", "text_id")]

    def result(name, arguments):
        call = Call(id="call", name=name, arguments=json.dumps(arguments))
        with suppress(RolledBack), database.writing(bo.id) as db:
            scene = Scene(db, conversations.current_task(db, talk.id), new_id(), "", vision=True)
            dispatch.run_calls(scene, Replied(text="", calls=[call]))
            raise RolledBack
        assert SECRET not in call.result
        return call.failed, call.result, call.pictures

    succeeded = set()
    for name, tool in tools().items():
        schema = tool.arguments.model_json_schema()
        samples = samples_for(schema, {}, id="n1", type="text")
        for path, _, make in samples.places(schema):
            for foreign, invented in pairs:
                failed, text, pictures = result(name, make(foreign))
                alike = result(name, make(invented))
                assert (failed, text, pictures) == (alike[0], alike[1].replace(invented, foreign), alike[2]), (
                    name,
                    path,
                )
            if not result(name, make("n1"))[0]:
                succeeded.add(name)
    assert succeeded == set(tools()), "No sample fits this tool's input. Give `samples_for` the values that it needs."
    assert rows_of(theirs["member_id"]) == before
