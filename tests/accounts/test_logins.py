import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import select

from greenlight.accounts import attempts, invitations, logins
from greenlight.api.routes import stream
from greenlight.core.database import database
from greenlight.core.tables import Row
from tests.support.servers import GREENLIGHT, environment, studio_in_thread
from tests.support.team import PASSWORD, Browser, change, enrol, invite


def stored():
    with database.reader.connect() as connection:
        return repr([connection.execute(select(table)).all() for table in Row.metadata.sorted_tables])


def with_token(member, visitor):
    script = visitor()
    script.headers["Authorization"] = f"Bearer {member.ok('POST', '/account/tokens', {'label': 'CI'})['secret']}"
    return script


def test_the_owner_needs_no_name_and_can_take_one_later(studio, canvas, visitor):
    browser, options = visitor(), f"{studio.address}/login/options"
    account = studio.ok("GET", "/studio")["account"]
    assert (account["name"], account["is_admin"], account["is_alone"]) == (None, True, True)
    assert browser.ok("GET", options) == {"passwords": False}
    studio.ok("PUT", "/account", {"name": " Zoë  Li ", "password": "café au lait"})
    assert browser.ok("GET", options) == {"passwords": True}
    assert browser.sign_in("ｚｏë li", "cafe\u0301 au lait").is_success
    assert [each["id"] for each in browser.ok("GET", "/canvases")] == [canvas.id]


def test_opening_the_printed_link_again_is_the_same_login(studio, visitor):
    browser = visitor()
    browser.headers["User-Agent"] = "Mozilla/5.0 (Windows NT 10.0) Chrome/150.0 Safari/537.36 Edg/150.0"
    for _ in range(2):
        browser.get(studio.link)
    [login] = browser.ok("GET", "/account/logins")
    assert (login["label"], login["is_current"]) == ("Edge · Windows", True)


def test_browsers_that_race_for_one_invitation_get_one_account(studio, visitor):
    invitation, browsers = invite(studio), {name: visitor() for name in "ABCD"}
    with ThreadPoolExecutor(4) as pool:
        statuses = list(pool.map(lambda name: browsers[name].join(invitation, name).status_code, browsers))
    assert sorted(statuses) == [204, 404, 404, 404]
    team = studio.ok("GET", "/team")
    assert ([each["rank"] for each in team["members"]], team["invitations"]) == (["owner", "member"], [])


def test_a_refused_name_or_password_does_not_use_the_invitation_up(studio, visitor, ana):
    invitation, browser = invite(studio), visitor()
    tries = [(" ANA", PASSWORD), ("An\u200ba", PASSWORD), ("Bo", "short"), ("Bo", "x" * 10_000), ("Bo", PASSWORD)]
    assert [browser.join(invitation, *each).status_code for each in tries] == [409, 422, 422, 413, 204]


def test_an_invitation_ends_with_time_withdrawal_or_its_makers_rank(studio, visitor, ana, monkeypatch):
    withdrawn = invite(studio)
    studio.ok("DELETE", f"/team/invitations/{studio.ok('GET', '/team')['invitations'][0]['id']}")
    change(studio, ana, is_admin=True)
    orphaned, good = invite(ana), invite(studio)
    change(studio, ana, is_admin=False)
    monkeypatch.setattr(invitations, "LIFETIME", timedelta(0))
    expired, browser = invite(studio), visitor()
    assert [browser.join(each, "Bo").status_code for each in (withdrawn, orphaned, expired, good)] == [404] * 3 + [204]


def test_no_secret_is_stored_or_shown_again(studio, visitor, ana):
    invitation, script = invite(studio), with_token(ana, visitor)
    assert script.ok("GET", "/studio")["account"]["name"] == "Ana"
    visitor().sign_in(PASSWORD, "typed in the wrong field")
    seen = stored() + ana.get("/account/logins").text + studio.get("/team").text
    secrets = [PASSWORD, invitation, script.headers["Authorization"].split()[1], *ana.cookies.values()]
    assert [each for each in secrets if each in seen] == []
    assert "$argon2id$" in seen


def test_a_new_password_needs_the_old_one_and_ends_the_other_browsers(visitor, ana):
    other, script = visitor(), with_token(ana, visitor)
    other.sign_in("Ana")
    form = {"name": "Ana", "password": "battery staple"}
    assert (ana.put("/account", json=form).status_code, other.is_in()) == (403, True)
    ana.ok("PUT", "/account", form | {"current_password": PASSWORD})
    assert [each.is_in() for each in (ana, other, script)] == [True, False, True]
    assert [other.sign_in("Ana", each).status_code for each in (PASSWORD, "battery staple")] == [401, 204]


@pytest.mark.parametrize("is_quiet", [False, True])
def test_revoking_a_token_ends_its_open_stream(visitor, ana, monkeypatch, is_quiet):
    monkeypatch.setattr(stream, "RECHECK_SECONDS", 0.05 if is_quiet else 600)
    script, canvas = with_token(ana, visitor), ana.new_canvas()
    with script.stream("GET", f"/canvases/{canvas.id}/events") as response:
        lines = response.iter_lines()
        next(line for line in lines if line.startswith("data:"))
        token = ana.ok("GET", "/account/logins")[0]
        ana.ok("DELETE", f"/account/logins/{token['id']}")
        if not is_quiet:
            canvas.create("text", text="Afterwards")
        assert "Afterwards" not in "".join(lines)
    assert (token["kind"], bool(token["used_at"]), script.is_in(), ana.is_in()) == ("token", True, False, True)


def test_a_browsers_login_lapses_and_a_token_does_not(visitor, ana, monkeypatch):
    script = with_token(ana, visitor)
    monkeypatch.setattr(logins, "BROWSER_LIFETIME", timedelta(0))
    assert (ana.is_in(), script.is_in()) == (False, True)


def test_a_member_who_is_switched_off_is_out_and_finds_their_work_on_return(studio, visitor, ana):
    script, canvas = with_token(ana, visitor), ana.new_canvas()
    change(studio, ana, active=False)
    assert (ana.is_in(), script.is_in(), ana.sign_in("Ana").status_code) == (False, False, 401)
    change(studio, ana, active=True)
    assert (script.is_in(), ana.sign_in("Ana").status_code, canvas.nodes()) == (False, 204, [])


def test_an_admin_can_change_neither_the_owner_nor_themselves(studio, ana):
    assert ana.get("/connections").status_code == 403
    change(studio, ana, is_admin=True)
    assert ana.get("/connections").status_code == 200
    for member in ana.ok("GET", "/team")["members"]:
        assert ana.patch(f"/team/members/{member['id']}", json={"active": False}).status_code == 403


def test_guesses_are_limited_alike_for_names_that_exist_and_names_that_do_not(visitor, ana, monkeypatch):
    def guesses(name):
        with ThreadPoolExecutor(4) as pool:
            answers = pool.map(lambda _: stranger.sign_in(name, "a guess"), range(attempts.FEW + 3))
        return sorted((each.status_code, each.text) for each in answers)

    stranger = visitor("192.0.2.1")
    answers = guesses("Ana")
    assert [status for status, _ in answers] == [401] * attempts.FEW + [429] * 3
    assert guesses("Nobody") == answers
    assert (stranger.sign_in("Ana").status_code, visitor("192.0.2.2").sign_in("Ana").status_code) == (429, 204)
    monkeypatch.setattr(attempts, "WINDOW", timedelta(0))
    assert stranger.sign_in("Ana").status_code == 204


def test_a_crowd_of_strangers_cannot_keep_out_a_browser_that_has_been_in(visitor, ana):
    stranger = visitor()
    for number in range(attempts.MANY):
        stranger.sign_in("Ana", "a guess", headers={"X-Forwarded-For": f"192.0.2.{number}"})
    assert (visitor("198.51.100.1").sign_in("Ana").status_code, ana.sign_in("Ana").status_code) == (429, 204)


def test_one_network_cannot_try_name_after_name(visitor):
    stranger = visitor()
    statuses = [
        stranger.sign_in(f"Name {number}", headers={"X-Forwarded-For": f"2001:db8::{number}"}).status_code
        for number in range(attempts.MANY + 1)
    ]
    assert statuses == [401] * attempts.MANY + [429]


@pytest.mark.parametrize("settings", [{"allowed_hosts": "studio.example", "trusted_proxies": "192.0.2.9"}])
def test_cookies_are_secure_only_over_https_and_only_a_trusted_proxy_names_the_address(visitor, ana):
    for scheme, is_secure in {"http": False, "https": True}.items():
        headers = {"Host": "studio.example", "Origin": f"{scheme}://studio.example"}
        cookies = visitor().sign_in("Ana", headers=headers).headers.get_list("set-cookie")
        assert [("Secure" in each, "HttpOnly" in each) for each in cookies] == [(is_secure, True)] * 2
    for number in range(attempts.FEW):
        visitor(f"192.0.2.{number}").sign_in("Ana", "a guess")
    assert visitor("192.0.2.200").sign_in("Ana").status_code == 429


def test_the_terminal_resets_a_password_with_or_without_a_server(home):
    def reset(name, password):
        command = [*GREENLIGHT, "password", name]
        return subprocess.run(command, input=f"{password}\n", env=environment(home), capture_output=True, text=True)

    with studio_in_thread(home) as studio, Browser(studio.address) as ana:
        enrol(studio, ana, "Ana")
        assert "Ana has a new password" in reset("ana", "while it runs").stdout
        assert (ana.is_in(), ana.sign_in("Ana", "while it runs").status_code) == (False, 204)
    unknown = reset("Bo", PASSWORD)
    assert (unknown.returncode, unknown.stderr.strip()) == (1, "Nobody is called Bo. The names are: Ana")
    assert reset("Ana", "while it is off").returncode == 0
    with studio_in_thread(home) as studio, Browser(studio.address) as ana:
        assert ana.sign_in("Ana", "while it is off").status_code == 204
