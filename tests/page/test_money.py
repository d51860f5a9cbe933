from datetime import timedelta

import pytest
from playwright.sync_api import expect

from greenlight.generation import quotes
from tests.support import scripts
from tests.support.chat import reply
from tests.support.images import CHARGE_MICROS


@pytest.fixture
def proposal(talk, model, provider):
    model.script = [reply(scripts.PLAN, scripts.TWO_SCENES), reply(scripts.REVIEW)]
    return talk.say("Two pictures")


def test_a_changed_card_is_quoted_again_and_the_bill_matches(screen, canvas, talk, provider, proposal):
    talk.approve(proposal)
    screen.open(canvas)
    screen.find("checkbox", "Dusk").uncheck()
    screen.button("Adjust").first.click()
    for name, choice in {"Candidates": "3", "Quality": "High", "Ratio": "16:9"}.items():
        screen.find("combobox", name).select_option(label=choice)
    expect(screen.page.get_by_role("button", name="Approve")).to_have_count(0)
    screen.button("Update quote").click()
    screen.button("Approve $0.159").click()
    expect(screen.text(scripts.REVIEW)).to_be_visible()
    expect(screen.button("View Dawn large")).to_have_count(3)
    sent = [(each["prompt"], each["quality"], each["size"]) for each in provider.requests]
    assert sent == [("A cup at Dawn", "high", "1536x864")] * 3


def test_a_quote_expires_on_screen_and_one_click_renews_it(screen, canvas, model, proposal, monkeypatch):
    screen.open(canvas)
    with monkeypatch.context() as patch:
        patch.setattr(quotes, "LIFETIME", timedelta(seconds=1))
        screen.button("Approve").click()
        expect(screen.text("This quote has expired.")).to_be_visible()
    screen.button("Get a new quote").click()
    expect(screen.button("Approve $0.088")).to_be_visible()
    assert len(model.requests) == 1


def test_approving_in_two_tabs_buys_once(screen, canvas, talk, model, provider, proposal):
    talk.approve(proposal)
    screen.open(canvas)
    held, tabs = [], [screen, screen.another_tab()]
    for tab in tabs:
        tab.page.route("**/approve", lambda route: held.append(route))
        with tab.page.expect_request("**/approve"):
            tab.button("Approve $0.088").click()
    for tab in tabs:
        expect(tab.button("Approve $0.088")).to_be_disabled()
    for route in held:
        route.continue_()
    for tab in tabs:
        expect(tab.text(scripts.REVIEW)).to_be_visible()
    assert (len(held), len(provider.requests), len(model.requests)) == (2, 2, 2)
    assert canvas.money() == (2 * CHARGE_MICROS, 0)


def test_a_limit_is_explained_on_the_card_and_can_be_raised(screen, studio, canvas, talk, provider, proposal):
    talk.approve(proposal)
    studio.ok("PUT", "/preferences", {"monthly_limits": [{"micros": 50_000, "currency": "USD"}]})
    screen.open(canvas)
    screen.button("Approve $0.088").click()
    expect(screen.find("region", "Cost").get_by_role("alert")).to_contain_text("$0.05 of this month")
    assert provider.requests == []
    screen.button("Change the limit").click()
    screen.find("spinbutton", "Monthly limit").fill("2")
    screen.button("Save").click()
    expect(screen.text("$2.00 of $2.00 left this month")).to_be_visible()
    screen.find("spinbutton", "Monthly limit").fill("19.92595")
    screen.button("Save").click()
    expect(screen.text("$19.93 of $19.93 left this month")).to_be_visible()


def test_a_run_quotes_a_dependent_node_when_its_input_arrives(screen, canvas, provider):
    face = canvas.create("image", title="Face", recipe={"prompt": "A face"})
    canvas.create("image", title="Scene", recipe={"prompt": "In the rain"}, inputs=[{"node_id": face}])
    canvas.create("image", title="Empty")
    screen.open(canvas)
    screen.node("Face").click()
    screen.page.keyboard.press("ControlOrMeta+a")
    screen.button("Generate 3").click()
    card = screen.find("region", "Cost of the selection")
    expect(card).to_contain_text("Left out")
    screen.page.reload()
    expect(card).to_contain_text("once these are made: Scene")
    card.get_by_role("button", name="Approve").click()
    expect(screen.find("checkbox", "Scene")).to_be_checked()
    assert len(provider.requests) == 1
    card.get_by_role("button", name="Approve").click()
    expect(screen.find("img", "Scene")).to_be_visible()
    expect(card).to_have_count(0)
    assert [len(each["images"]) for each in provider.requests] == [0, 1]


@pytest.mark.parametrize("locale", ["zh-CN"])
def test_the_statement_is_exported_in_the_language_of_the_page(screen, canvas, provider):
    canvas.generate(node := canvas.create("image", title="主图", recipe={"prompt": "杯子"}))
    canvas.ended(node)
    screen.open(canvas)
    screen.button("已花费 $0.03").click()
    expect(screen.page.get_by_role("row", name="手动生成")).to_contain_text("$0.044")
    screen.find("radio", "按节点").check()
    expect(screen.page.get_by_role("row", name="主图")).to_contain_text("$0.03005")
    screen.page.set_viewport_size({"width": 375, "height": 700})
    expect(screen.page.get_by_role("row", name="主图")).to_be_in_viewport(ratio=1)
    with screen.page.expect_download() as download:
        screen.find("link", "导出 CSV").click()
    heading, line = download.value.path().read_text("utf-8-sig").splitlines()
    assert dict(zip(heading.split(","), line.split(","), strict=True))["实际扣费"] == "0.03005"


def test_usage_is_shown_as_reported_and_never_as_free(screen, canvas, talk, model):
    model.script = [reply("One.", usage=(900, 100)), reply("Two.", usage=(1000, 100)), reply("Three.")]
    talk.say("Hello")
    screen.open(canvas)
    expect(screen.text("In all: 1,000 tokens")).to_be_visible()
    screen.button("scripted").click()
    screen.find("menuitem", "Settings").click()
    screen.find("region", "Connected").get_by_role("button").click()
    screen.button("Edit scripted").click()
    for name, price in {"Per 1M input tokens": "2", "Per 1M output tokens": "10"}.items():
        screen.find("spinbutton", name).fill(price)
    screen.button("Confirm prices and save").click()
    expect(screen.page.get_by_text("ready to use")).to_be_visible()
    screen.button("Close").click()
    screen.say("Again")
    expect(screen.text("1,100 tokens · $0.003")).to_be_visible()
    screen.say("Once more")
    expect(screen.log).to_contain_text("about $")
    expect(screen.log).not_to_contain_text("not reported")
    expect(screen.page.get_by_text("In all: 2,100 tokens · 1 call not reported")).to_be_visible()
