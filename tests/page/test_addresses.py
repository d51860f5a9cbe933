import pytest
from playwright.sync_api import expect

from tests.page.screen import Screen
from tests.support.studio import TOKEN


@pytest.mark.parametrize(
    ("locale", "headings"),
    [("en-US", ["Canvases", "Settings", "There is no canvas here"]), ("zh-CN", ["画布", "设置", "找不到这张画布"])],
)
def test_every_address_survives_a_reload(screen, canvas, talk, headings):
    talk.say("Spring")
    home, settings, missing = headings
    chat = f"/canvas/{canvas.id}/chat/{talk.id}"
    for address, landmark in {
        "/": screen.find("heading", home),
        f"/canvas/{canvas.id}": screen.find("heading", "Spring"),
        chat: screen.log,
        f"{chat}?settings": screen.find("dialog", settings),
        "/canvas/unknown": screen.find("heading", missing),
    }.items():
        screen.page.goto(screen.address + address)
        screen.page.reload()
        expect(landmark).to_be_visible()
        expect(screen.page).to_have_url(screen.address + address)


def test_the_token_can_be_pasted(studio, context):
    screen = Screen(context.new_page(), studio.address)
    screen.page.goto(studio.address)
    screen.page.get_by_label("Token").fill("mistyped")
    screen.button("Sign in").click()
    expect(screen.page.get_by_role("alert")).to_contain_text("not this studio's token")
    screen.page.get_by_label("Token").fill(TOKEN)
    screen.button("Sign in").click()
    expect(screen.button("Try the example")).to_be_visible()


def test_language_and_theme_are_remembered(screen):
    screen.button("Settings").click()
    screen.find("tab", "Appearance").click()
    screen.find("radio", "Dark").check()
    screen.find("radio", "中文").check()
    screen.page.reload()
    expect(screen.find("dialog", "设置")).to_be_visible()
    expect(screen.page.locator("html")).to_have_css("color-scheme", "dark")
