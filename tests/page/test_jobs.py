import re

import pytest
from playwright.sync_api import expect

from tests.page.screen import deliver
from tests.support import scripts
from tests.support.ark import accept_but_lose_the_answer
from tests.support.chat import call, reply
from tests.support.images import picture
from tests.support.standin import error, hang_up
from tests.support.studio import until


@pytest.mark.parametrize("locale", ["zh-CN"])
@pytest.mark.parametrize("price", ["¥39", ""])
def test_guided_posters_appear_only_after_approval(screen, canvas, price):
    screen.open(canvas)
    expect(screen.text("引导模式：未连接模型")).to_be_visible()
    deliver("drop", screen.find("complementary", "对话"), {"商品.jpg": picture()})
    expect(screen.button("移除 商品.jpg")).to_be_visible()
    screen.say("做两张促销海报\n标题：春日新茶" + (f"\n价格：{price}" if price else ""))
    if not price:
        screen.find("radio", "不写价格").check()
        expect(screen.find("radio", "你来定")).to_have_count(0)
        screen.button("提交回答").click()

    expect(screen.find("region", "方案 v1")).to_contain_text("春日新茶")
    expect(screen.nodes).to_have_count(0)
    assert canvas.nodes() == []
    screen.button("批准").click()

    expect(screen.log).to_contain_text("2 张海报已做好")
    posters = [canvas.node(name) for name in ("海报 A", "海报 B")]
    for poster in posters:
        expect(screen.find("img", poster["title"])).to_be_in_viewport()
        assert poster["recipe"]["layout"]["price"] == (price and "{price}")
    originals = {canvas.studio.get(f"/assets/{each['takes'][0]['asset']['id']}/original").content for each in posters}
    assert len(originals) == 2


def test_the_example_takes_one_click(screen):
    expect(screen.button("Connect a model")).to_be_visible()
    screen.button("Try the example").click()
    expect(screen.find("region", "Proposal v1")).to_contain_text("Slow mornings, better coffee")
    screen.button("Approve").click()
    expect(screen.log).to_contain_text("2 of 2 made")
    expect(screen.node("Price")).to_contain_text("$4.50")


def test_question_to_review_with_double_clicks_and_reloads(screen, canvas, model, provider):
    model.script = scripts.question_to_review()
    screen.open(canvas)
    screen.say("Two pictures of my cup")

    screen.find("radio", "Warm").check()
    screen.page.reload()
    expect(screen.find("radio", "Warm")).to_be_checked()
    expect(screen.button("Waiting for you")).to_be_visible()
    screen.button("Send answers").dblclick()

    expect(screen.button("Approve")).to_be_visible()
    screen.page.reload()
    assert canvas.nodes() == []
    screen.button("Approve").dblclick()

    # A slow double click, whose second half meets the next card.
    screen.button("Approve $0.088").dispatch_event("click", {"detail": 2})
    screen.page.reload()
    expect(screen.button("Approve $0.088")).to_be_enabled()
    assert (provider.requests, canvas.money()) == ([], (0, 0))
    screen.button("Approve $0.088").dblclick()

    expect(screen.text(scripts.REVIEW)).to_be_visible()
    screen.page.reload()
    for name in ("Dawn", "Dusk"):
        expect(screen.find("img", name)).to_be_visible()
    expect(screen.button("Spent $0.06")).to_be_visible()
    expect(screen.button("Plan 4/4 · done")).to_be_visible()
    assert (len(provider.requests), len(model.requests)) == (2, 3)


def test_coming_back_shows_the_results_and_waits_for_continue(screen, canvas, talk, model, provider):
    model.script = [reply(scripts.PLAN, scripts.TWO_SCENES), reply(scripts.REVIEW)]
    provider.script = [error(400, "Too much steam.")]
    provider.gate.clear()
    talk.approve(talk.say("Two pictures"))
    screen.open(canvas)
    screen.button("Approve $0.088").click()
    expect(screen.button("Jobs 2")).to_be_visible()
    screen.page.goto(screen.address)
    provider.gate.set()
    talk.settle()

    screen.open(canvas)
    expect(screen.find("region", "Cost")).to_contain_text("Too much steam.")
    screen.page.get_by_role("button", name="Plan").click()
    expect(screen.page.get_by_text("1 of 2 made")).to_be_visible()
    assert len(model.requests) == 1
    screen.button("Continue").click()
    expect(screen.text(scripts.REVIEW)).to_be_visible()
    expect(screen.text("No visual check was made")).to_be_visible()
    screen.button("Redo what failed").click()
    expect(screen.button("Approve $0.044")).to_be_visible()


def test_an_edit_voids_the_quote_and_one_click_renews_it(screen, canvas, talk, model, provider):
    model.script = [reply(scripts.PLAN, scripts.TWO_SCENES)]
    talk.approve(talk.say("Two pictures"))
    screen.open(canvas)
    screen.node("Dawn").click()
    screen.find("textbox", "Prompt").fill("A cup in fog")
    screen.button("Get a new quote").click()
    expect(screen.find("region", "Cost").last).to_contain_text("A cup in fog")
    expect(screen.find("region", "Cost").first).to_contain_text("Replaced")
    assert provider.requests == []


def test_paged_questions_by_keyboard_then_a_request_for_changes(screen, canvas, model):
    where = scripts.MOOD | {"key": "where", "text": "Where?", "type": "multiple"}
    name = {"key": "name", "text": "Its name?", "type": "text", "fact": True}
    ask = call("ask", questions=[scripts.MOOD, where, name])
    model.script = [reply(scripts.PLAN, ask), reply(scripts.propose({"id": "a", "kind": "text"})), reply("Noted.")]
    screen.open(canvas)
    screen.say("Hello")
    screen.find("radio", "You decide").check()
    for key in ("Enter", "Space", "Tab", "Space", "Enter"):
        screen.page.keyboard.press(key)
    screen.page.keyboard.type("Mug")
    screen.page.reload()
    expect(screen.find("region", "Questions")).to_contain_text("3 / 3")
    screen.find("textbox", "Your answer").press("Enter")

    screen.button("Ask for changes").click()
    assert all(answer in model.heard() for answer in ("(you decide)", "Warm; Cool", "Mug"))
    screen.find("textbox", "What should change?").fill("Shorter")
    screen.button("Send changes").click()
    expect(screen.text("Noted.")).to_be_visible()
    expect(screen.find("region", "Proposal v1")).to_contain_text("Changes requested")


def test_a_node_generates_at_the_price_on_its_button(screen, canvas, provider):
    screen.open(canvas)
    screen.button("Image").click()
    generate = screen.page.get_by_role("button", name="Generate")
    expect(generate).to_be_disabled()
    screen.find("textbox", "Prompt").fill("A red cup")
    expect(generate).to_have_text(re.compile(r"Generate · \$0\.04"))

    screen.page.route("**/batches", lambda route: route.abort())
    screen.find("textbox", "Prompt").fill("A blue cup")
    expect(screen.text("Not saved")).to_be_visible()
    expect(generate).to_be_disabled()
    screen.page.unroute("**/batches")

    generate.dblclick()
    expect(screen.button("Take 1")).to_be_visible()
    assert [each["prompt"] for each in provider.requests] == ["A blue cup"]

    provider.script = [hang_up]
    generate.click()
    screen.button("I was not charged").click()
    until(lambda: canvas.money()[1] == 0)


def test_an_unknown_job_is_resolved_from_the_panel_and_its_node_restored(screen, canvas, ark):
    ark.script = [accept_but_lose_the_answer]
    canvas.generate(canvas.create("video", title="Shot", recipe={"prompt": "Rain"}))
    until(lambda: "adopt" in canvas.node("Shot")["job"]["controls"])
    canvas.edit("Shot", deleted=True)
    screen.open(canvas)
    screen.button("Jobs 1 needs you").click()
    expect(screen.button("Look it up")).to_be_visible()
    screen.button("Use the match").click()
    expect(screen.button("View Shot large")).to_be_visible()
    screen.button("Restore the node").click()
    expect(screen.button("Play Shot")).to_be_visible()
    assert len(ark.requests) == 1


def test_a_pause_holds_back_unsent_jobs_until_continue(screen, canvas, talk, model, provider):
    model.script = [reply(scripts.PLAN, scripts.TWO_SCENES), reply(scripts.REVIEW)]
    provider.script = [error(429)] * 2
    provider.gate.clear()
    talk.approve(talk.say("Two pictures"))
    screen.open(canvas)
    screen.button("Approve $0.088").click()
    until(lambda: len(provider.requests) == 2)
    screen.button("Pause").click()
    expect(screen.log.get_by_role("status")).to_contain_text("may still finish")
    provider.gate.set()
    expect(screen.find("region", "Cost").get_by_text("Queued")).to_have_count(2)
    assert len(provider.requests) == 2
    screen.button("Continue").click()
    expect(screen.text(scripts.REVIEW)).to_be_visible()


def test_a_clip_is_ordered_by_hand_and_loads_only_when_played(screen, canvas, ark):
    fetched = []
    screen.page.on("request", lambda request: request.url.endswith("/original") and fetched.append(request.url))
    ark.first_status = "running"
    screen.open(canvas)
    screen.button("Video").click()
    screen.find("textbox", "Prompt").fill("Rain")
    screen.find("combobox", "Duration").select_option("4 s")
    screen.page.get_by_role("button", name="Generate").click()
    expect(screen.node("#1").get_by_role("timer")).to_be_visible()
    until(lambda: ark.tasks)["cgt-1"]["status"] = "succeeded"
    expect(screen.button("Play #1")).to_be_visible()
    assert (ark.requests[0]["duration"], fetched) == (4, [])
    with screen.page.expect_response("**/original") as answer:
        screen.button("Play #1").click()
    assert answer.value.ok
