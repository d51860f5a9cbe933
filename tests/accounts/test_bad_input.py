"""No request makes a server error. SCHEMATHESIS_OPTIONS adds options, for a longer run."""

import json
import logging
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.accounts.worlds import build_world, price_chat, routes_in, samples_of
from tests.support.team import grant

# What a database, an encoder or a sum of money chokes on. Schemathesis itself sends no half of a surrogate pair.
AWKWARD = {("string",): ["a\x00b", "a\ud83db"], ("integer", "number"): [2**63, -(2**63), 10**400, float("nan")]}


@pytest.fixture(params=["a member", "the owner"])
def user(request, studio, ana, model, provider, caplog):
    price_chat(studio, model)
    grant(studio, ana, USD=10**12)
    yield ana if request.param == "a member" else studio
    # A turn or a job fails after its request has been answered.
    assert [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


def test_awkward_text_and_numbers_in_any_field_make_no_server_error(user, studio, model):
    world, document, faults = build_world(user, model, "mine"), user.ok("GET", "/openapi.json"), []
    for route in routes_in(document):
        # The owner adds nothing to the member's try, except where a member is refused.
        if route.calls_out(document) or route.is_for_admins != (user is studio):
            continue
        for types, values in AWKWARD.items():
            for path, _, make in samples_of(route, document, user, world).places(route.schema, types):
                faults += [(route.name, path, each) for each in values if route.send(user, make(each))[0] >= 500]
    assert not faults, "\n".join(map(ascii, faults))


def test_awkward_text_in_a_connection_makes_no_server_error(studio, provider):
    for text in AWKWARD["string",]:
        chat = {"name": "mine", "kind": "chat", "provider": "chat"}
        form = {"service": "compatible", "base_url": provider.url, "key": "key", "models": [chat]}
        changes = [{"service": text}, {"base_url": f"{provider.url}/{text}"}, {"key": text}]
        changes += [{"models": [chat | each]} for each in ({"name": text}, {"options": {text: text}})]
        for change in changes:
            saved, headers = form | change, {"Content-Type": "application/json"}
            tested = {name: value for name, value in saved.items() if name != "models"}
            assert studio.put("/connections/mine", content=json.dumps(saved), headers=headers).status_code < 500
            assert studio.post("/connections/mine/test", content=json.dumps(tested), headers=headers).status_code < 500
    assert studio.get("/connections").is_success


def test_schemathesis_finds_no_server_error(user, ana, model, tmp_path):
    world, document = build_world(user, model, "mine") | {"member_id": ana.id}, user.ok("GET", "/openapi.json")
    token = user.ok("POST", "/account/tokens", {"label": "Schemathesis"})["secret"]
    # Real ids take it past the first look-up.
    ids = "".join(f'{name} = "{value}"\n' for name, value in world.items())
    # A stream has no end to wait for. Emptying the trash takes no input, and would delete what those ids name.
    left_out = [route.name for route in routes_in(document) if route.calls_out(document)] + ["follow", "empty_trash"]
    (tmp_path / "schemathesis.toml").write_text(f"[parameters]\n{ids}", encoding="utf-8")
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{user.address}/api/openapi.json"]
    command += [f"--header=Authorization: Bearer {token}", "--checks=not_a_server_error", "--max-redirects=0"]
    command += [f"--exclude-operation-id={name}" for name in left_out]
    command += ["--suppress-health-check=all", "--generation-database=none", "--warnings=off", "--no-shrink"]
    command += os.environ.get("SCHEMATHESIS_OPTIONS", "--phases=fuzzing --max-examples=2 --seed=1").split()
    direct = os.environ | {"NO_PROXY": "*", "no_proxy": "*"}
    done = subprocess.run(command, cwd=tmp_path, env=direct, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    assert user.ok("GET", "/studio", headers={"Authorization": f"Bearer {token}"})
