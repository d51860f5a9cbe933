import csv
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from sqlalchemy import update

from greenlight.core.database import database
from greenlight.generation.providers.interface import Provider
from greenlight.ledger.entries import Entry
from tests.support.chat import reply
from tests.support.images import picture
from tests.support.standin import error, hang_up
from tests.support.studio import CHAT_KEY, IMAGE_MODEL, IMAGES_KEY, new_id, tariff, until
from tests.support.team import amounts, enrol, grant

PRICE = 40_000
CHAT_PRICES = tariff("USD", input=1, output=2)


@pytest.fixture(autouse=True)
def mei(studio, provider):
    studio.ok("PUT", "/account", {"name": "Mei"})
    studio.connect_images(provider, tariff=tariff("USD", result=PRICE / 1e6))


def offered(member):
    canvas = member.new_canvas()
    node = canvas.create("image", title="Private title", recipe={"prompt": "Private prompt"})
    return canvas, node, {"fingerprint": canvas.offer(node)["offer"]["fingerprint"]}


def order(member):
    """Gives the node when it has ended, or the reason for the refusal."""
    canvas, node, shown = offered(member)
    response = member.post(f"/nodes/{node}/generate", json=shown)
    return response.json()["message"]["en"] if response.status_code == 402 else canvas.ended(node)


def left(member):
    return {each["left"]["currency"]: each["left"]["micros"] for each in member.ok("GET", "/studio")["allowances"]}


def test_a_member_spends_only_in_a_granted_currency_and_is_told_whom_to_ask(studio, ana, provider):
    ana.ok("PUT", "/preferences", {"monthly_limits": amounts(USD=10**9)})
    refusal = "This model is paid in USD, and you have no allowance in it. Ask Mei for one."
    assert order(ana) == refusal
    grant(studio, ana, CNY=10**9)
    assert (order(ana), provider.requests) == (refusal, [])
    grant(studio, ana, USD=PRICE + 1)
    assert (order(ana)["state"], left(ana)) == ("done", {"USD": 1})
    assert "ask Mei for more" in order(ana)


def test_a_members_own_limit_can_only_lower_the_allowance(studio, ana):
    grant(studio, ana, USD=PRICE, CNY=5)
    ana.ok("PUT", "/preferences", {"monthly_limits": amounts(USD=PRICE - 1, CNY=6, EUR=7)})
    assert left(ana) == {"USD": PRICE - 1, "CNY": 5}
    assert "raise the limit in Settings" in order(ana)


def test_an_allowance_for_one_job_buys_one_of_two_confirmed_at_once(studio, ana, provider):
    grant(studio, ana, USD=PRICE)
    offers = [offered(ana), offered(ana)]
    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(lambda each: ana.post(f"/nodes/{each[1]}/generate", json=each[2]), offers)
    assert sorted(each.status_code for each in answers) == [200, 402]
    for canvas, node, _ in offers:
        canvas.ended(node)
    assert len(provider.requests) == 1


@pytest.mark.parametrize(
    ("prices", "granted", "reason"),
    [(None, {"USD": 10**9}, "Ask Mei to enter them."), (CHAT_PRICES, {}, "Ask Mei for one.")],
)
def test_a_chat_model_that_a_member_cannot_pay_for_leaves_them_guided_mode(studio, ana, model, prices, granted, reason):
    studio.connect_chat(model, tariff=prices)
    grant(studio, ana, **granted)
    assert reason in ana.put("/chat-model", json={"name": "scripted"}).text
    talk = ana.new_canvas().new_talk()
    talk.say("Write a film")
    assert reason in talk.replies()[0]
    brief = "Make one poster\nHeadline: Autumn\nSubline: New\nPrice: $12\nRatio: 1:1"
    talk.approve(talk.say(brief, asset_ids=[ana.upload(picture())]))
    assert ({node["state"] for node in talk.canvas.nodes()}, model.requests) == ({"done"}, [])


def test_a_member_starts_with_the_first_chat_model_that_they_can_pay_for(studio, ana, model):
    studio.connect_chat(model, connection="second", name="priced", tariff=CHAT_PRICES)
    grant(studio, ana, USD=1)
    assert [each.ok("GET", "/studio")["chat_model"] for each in (studio, ana)] == ["scripted", "priced"]


def test_chat_counts_against_the_allowance_and_guided_mode_outlasts_it(studio, ana, model):
    studio.connect_chat(model, tariff=CHAT_PRICES)
    grant(studio, ana, USD=100_000)
    model.unscripted = reply("Hello.", usage=(99_000, 400))
    talk = ana.new_canvas().new_talk()
    talk.say("One")
    talk.say("Two")
    assert (left(ana), len(model.requests)) == ({"USD": 200}, 1)
    assert "ask Mei for more" in talk.state()["halt"]["message"]["en"]
    assert ana.ok("PUT", "/chat-model", {"name": ""})["guided"]
    talk.go_on()
    assert "I can make posters" in talk.replies()[-1]


def test_many_conversations_at_once_do_not_multiply_an_allowance(studio, ana, model):
    studio.connect_chat(model, tariff=tariff("USD", input=0, output=1))
    grant(studio, ana, USD=2500)
    model.unscripted, talks = reply("Hello.", usage=(10, 1000)), [ana.new_canvas().new_talk() for _ in range(4)]
    model.gate.clear()
    for talk in talks:
        talk.post("messages", id=new_id(), text="Go")
    model.gate.set()
    for talk in talks:
        talk.settle()
    assert (len(model.requests), left(ana)) == (2, {"USD": 500})


def test_what_costs_nothing_needs_no_allowance(studio, ana, model, provider):
    studio.connect_chat(model, tariff=tariff("USD", input=0, output=0))
    studio.connect_images(provider, tariff=tariff("USD", result=0))
    model.script, talk = [reply("Hello.")], ana.new_canvas().new_talk()
    talk.say("Hi")
    assert (talk.replies(), order(ana)["state"]) == (["Hello."], "done")


def test_a_failure_tells_a_member_neither_the_key_nor_the_address(studio, ana, model, provider):
    studio.connect_chat(model, tariff=CHAT_PRICES)
    grant(studio, ana, USD=10**9)
    provider.script = [error(400, f"Bad size for {IMAGES_KEY} at {provider.url}/images")]
    model.script = [error(400, f"Bad request for {CHAT_KEY} at {model.url}")]
    talk = ana.new_canvas().new_talk()
    talk.say("Hi")
    assert order(ana)["job"]["problem"]["en"] == f"{IMAGE_MODEL} refused the request: Bad size for [key] at [address]"
    halt = talk.state()["halt"]["message"]["en"]
    assert "Bad request for [key] at [address]" in halt
    assert "127.0.0.1" not in halt


def test_a_member_is_not_sent_to_settings_that_only_admins_have(studio, ana, model, provider):
    studio.connect_chat(model, tariff=CHAT_PRICES)
    grant(studio, ana, USD=10**9)
    provider.script, model.script = [error(401)], [error(401)]
    talk = (canvas := ana.new_canvas()).new_talk()
    talk.say("Hi")
    assert order(ana)["job"]["problem"]["en"] == f"{IMAGE_MODEL} refused the key. Tell an admin."
    assert "refused the key. Tell an admin." in talk.state()["halt"]["message"]["en"]
    assert canvas.offer(canvas.create("video", recipe={"prompt": "Rain"}))["obstacle"]["en"].endswith("Ask Mei.")


@pytest.mark.parametrize(("charged", "remains"), [(True, 0), (False, PRICE)])
def test_only_an_admin_can_say_that_an_unknown_job_was_not_charged(studio, ana, provider, charged, remains):
    grant(studio, ana, USD=PRICE)
    provider.script = [hang_up]
    job = order(ana)["job"]
    refusal = ana.post(f"/jobs/{job['id']}/not_charged")
    assert (job["controls"], refusal.status_code, left(ana)) == (["charged"], 403, {"USD": 0})
    assert "Ask Mei" in refusal.text

    team = studio.get("/team")
    [listed] = team.json()["to_settle"]
    assert (listed["member_id"], listed["model"], listed["price"]["micros"]) == (ana.id, IMAGE_MODEL, PRICE)
    assert "Private" not in team.text
    assert studio.ok("GET", "/team/spending")["lines"][0]["held"]["micros"] == PRICE
    for verdict in (charged, not charged):
        studio.ok("POST", f"/team/members/{ana.id}/jobs/{job['id']}/settle", {"charged": verdict})
    assert (left(ana), studio.ok("GET", "/team")["to_settle"]) == ({"USD": remains}, [])


def test_an_overdue_job_is_an_admins_to_release_too(studio, ana, ark, monkeypatch):
    monkeypatch.setattr(Provider, "patience_seconds", 0)
    grant(studio, ana, CNY=10**9)
    ark.first_status, canvas = "running", ana.new_canvas()
    job = canvas.generate(canvas.create("video", recipe={"prompt": "Steam"}))
    [listed] = until(lambda: studio.ok("GET", "/team")["to_settle"])
    assert (listed["overdue"], listed["remote_id"]) == (True, "cgt-1")
    assert ana.post(f"/jobs/{job['id']}/not_charged").status_code == 403
    studio.ok("POST", f"/team/members/{ana.id}/jobs/{job['id']}/settle", {"charged": False})
    assert canvas.money() == (0, 0)


def test_each_month_starts_afresh_and_admins_see_them_all(studio, visitor, model):
    studio.connect_chat(model, tariff=tariff("CNY", input=1, output=2))
    member = enrol(studio, visitor(), "=SUM(A1)", USD=PRICE, CNY=10**6)
    order(member)
    with database.writing(member.id) as db:
        db.execute(update(Entry).values(created_at=datetime(2025, 12, 31, 23, 30, tzinfo=UTC)))
    assert (order(member)["state"], order(studio)["state"]) == ("done", "done")
    model.script = [reply("Hello.", usage=(1000, 500))]
    member.new_canvas().new_talk().say("Hi")
    month = studio.ok("GET", "/team/spending")["month"]
    assert list(csv.reader(studio.get("/team/spending.csv").content.decode("utf-8-sig").splitlines())) == [
        ["Month (UTC)", "Member", "Currency", "Generation", "Chat", "Total", "Held"],
        [month, "'=SUM(A1)", "CNY", "0", "0.002", "0.002", "0"],
        [month, "'=SUM(A1)", "USD", "0.04", "0", "0.04", "0"],
        [month, "Mei", "USD", "0.04", "0", "0.04", "0"],
        ["2025-12", "'=SUM(A1)", "USD", "0.04", "0", "0.04", "0"],
    ]
