"""Servers agree on who is signed in and on how many passwords were wrong."""

from greenlight.accounts import attempts
from tests.support.team import Browser, change, enrol


def test_what_one_server_learns_of_a_login_holds_on_the_other(cluster):
    first, second = cluster.start("serve", "serve")
    with Browser(first.address) as ana, Browser(first.address) as stranger:
        canvas = enrol(second, ana, "Ana").new_canvas()
        for _ in range(attempts.FEW):
            stranger.sign_in("Ana", "a guess")
        stranger.address = second.address
        assert stranger.sign_in("Ana").status_code == 429
        with ana.stream("GET", f"{second.address}/api/canvases/{canvas.id}/events") as events:
            change(first, ana, active=False)
            events.read()
        assert (events.status_code, ana.is_in()) == (200, False)
