"""An owner and a member, each in a browser of their own."""

import pytest
from playwright.sync_api import expect

from tests.page.screen import Screen
from tests.page.test_access_for_all import check
from tests.support.standin import hang_up
from tests.support.team import PASSWORD, Browser, enrol


@pytest.fixture
def guest(studio, browser):
    with browser.new_context(locale="en-US", viewport={"width": 1440, "height": 900}) as context:
        yield Screen(context.new_page(), studio.address)


def submit(screen, button, **fields):
    for label, value in fields.items():
        screen.page.get_by_label(label.replace("_", " "), exact=True).fill(value)
    screen.button(button).click()


def test_an_invited_member_spends_what_was_granted_and_the_owner_settles_it(screen, guest, provider):
    screen.button("Settings").click()
    screen.find("tab", "Account").click()
    expect(screen.find("tab", "Team")).to_have_count(0)
    screen.button("Invite people").click()
    screen.button("Make a link").click()
    guest.page.goto(link := screen.page.get_by_label("Invitation link").input_value())
    check(guest, guest.button("Join"))
    submit(guest, "Join", Name="Ana", Password=PASSWORD)
    guest.button("Settings").click()
    check(guest, guest.find("region", "This studio's models"))
    expect(guest.find("tab", "Team").or_(guest.find("region", "Connect a service"))).to_have_count(0)

    with Browser(screen.address) as ana:
        ana.sign_in("Ana")
        canvas = ana.new_canvas()
        canvas.create("image", title="Cup", recipe={"prompt": "A cup"})
    guest.open(canvas)
    guest.node("Cup").click()
    generate = guest.find("complementary", "Inspector").get_by_role("button", name="Generate")
    generate.click()
    expect(guest.page.get_by_text("Ask the studio's owner for one.").first).to_be_visible()

    screen.page.reload()
    screen.button("Manage Ana").click()
    screen.button("Add an allowance").click()
    submit(screen, "Save", Monthly_allowance="5")
    expect(screen.text("$5.00 a month")).to_be_visible()
    provider.script = [hang_up]
    generate.click()
    expect(guest.button("I was charged").first).to_be_visible()
    expect(guest.button("I was not charged")).to_have_count(0)

    screen.page.reload()
    screen.button("Manage Ana").click()
    check(screen, screen.page.get_by_role("table"))
    screen.button("Was charged").click()
    expect(screen.page.get_by_text("$0.044 spent this month")).to_be_visible()
    screen.page.get_by_label("Switch off").check()
    screen.button("Save").click()
    check(guest, guest.find("heading", "Sign in to Greenlight"))
    guest.page.goto(link)
    expect(guest.find("heading", "This link does not work")).to_be_visible()


def test_a_member_signs_in_makes_a_token_changes_the_password_and_signs_out(studio, guest):
    with Browser(studio.address) as elsewhere:
        enrol(studio, elsewhere, "Ana")
        guest.page.goto(f"{studio.address}/?settings=account")
        submit(guest, "Sign in", Name="ana", Password="mistyped")
        expect(guest.page.get_by_role("alert")).to_have_text("That name and password do not match.")
        submit(guest, "Sign in", Password=PASSWORD)
        submit(guest, "Make a token", What_it_is_for="Nightly")
        token = {"Authorization": f"Bearer {guest.page.get_by_label('New token').input_value()}"}
        assert studio.ok("GET", "/studio", headers=token)["account"]["name"] == "Ana"
        guest.button("Revoke").click()
        submit(guest, "Save", Current_password=PASSWORD, New_password="battery staple")
        expect(guest.button("Sign out")).to_have_count(1)
        assert (elsewhere.is_in(), studio.get("/studio", headers=token).status_code) == (False, 401)
    guest.button("Sign out").click()
    expect(guest.button("Sign in")).to_be_visible()
    submit(guest, "Sign in", Name="Ana", Password="battery staple")
    expect(guest.button("Try the example")).to_be_visible()
