"""People who share a studio."""

from tests.support.studio import Studio

PASSWORD = "correct horse"


class Browser(Studio):
    """It has cookies and no token. `place` is the address that a proxy on loopback reports for it."""

    def __init__(self, address, place=None):
        super().__init__(address)
        del self.headers["Authorization"]
        if place:
            self.headers["X-Forwarded-For"] = place

    def join(self, invitation, name, password=PASSWORD):
        return self.post(f"{self.address}/join", json={"invitation": invitation, "name": name, "password": password})

    def sign_in(self, name, password=PASSWORD, **more):
        return self.post(f"{self.address}/login", json={"name": name, "password": password}, **more)

    def is_in(self):
        return {200: True, 401: False}[self.get("/account/logins").status_code]


def invite(admin):
    return admin.ok("POST", "/team/invitations", {})["secret"]


def enrol(admin, browser, name, **micros):
    """With an allowance in each currency named."""
    assert browser.join(invite(admin), name).is_success
    browser.id = browser.ok("GET", "/studio")["account"]["id"]
    grant(admin, browser, **micros)
    return browser


def change(admin, member, **fields):
    admin.ok("PATCH", f"/team/members/{member.id}", fields)


def grant(admin, member, **micros):
    change(admin, member, allowances=amounts(**micros))


def amounts(**micros):
    return [{"currency": currency, "micros": amount} for currency, amount in micros.items()]
