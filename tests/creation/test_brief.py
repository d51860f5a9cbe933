import pytest

from greenlight.creation.sources import occurs
from tests.support import files
from tests.support.chat import call, reply
from tests.support.scripts import MOOD, propose

PRICE = {"key": "price", "text": "What price?", "type": "text", "fact": False}
COPY = {"id": "copy", "kind": "text", "text": "Hi"}


def note(key, value="", quote="", **more):
    return call("note", fields=[{"key": key, "value": value, "quote": quote} | more])


def noted(talk, model, said, *calls, **message):
    """The result of the last call."""
    model.script = [reply(*calls), reply("Fine.")]
    talk.say(said, **message)
    return model.results()[-1]


@pytest.mark.parametrize(
    ("part", "whole", "found"),
    [
        ("99", "was 199", False),
        ("19", "only 19.9", False),
        ("9", "only 19.9", False),
        ("299", "$1,299", False),
        ("99", "was 199, now 99.", True),
        ("￥99 元", "现价¥99元", True),
        ("¥19.9", "现价 ¥19.9，10月1日", True),
        ("10月1日", "现价 ¥19.9，10月1日", True),
        ("五折", "全场八五折", False),
        ("九十九元", "一百九十九元", False),
        ("九折", "统一九折", True),
        ("5", "5万元", False),
        ("Poster A", "poster a2", False),
        ("it's  red", "It’s\nred", True),
        (" ", "anything", False),
    ],
)
def test_a_quote_is_found_only_as_whole_words_and_numbers(part, whole, found):
    assert occurs(part, whole) == found


def test_the_program_sets_certainty_and_source(studio, canvas, talk, model):
    file, node = studio.upload(files.docx("Runs until 3 May."), "brief.docx"), canvas.create("text", text="Brand: Oak")
    noted(
        talk,
        model,
        "Two posters at $9. Colours are up to you.",
        note("count", "2", "two posters"),
        note("date", "3 May", "until 3 May"),
        note("brand", "Oak", "Brand: Oak", fact=True),
        note("colours", "teal", "Colours are up to you", delegated=True),
        note("ending", "hopeful"),
        asset_ids=[file],
    )
    brief = talk.brief()
    assert {key: (each["certainty"], each["source"]["kind"], each["is_standard"]) for key, each in brief.items()} == {
        "count": ("stated", "message", True),
        "date": ("stated", "file", False),
        "brand": ("stated", "node", False),
        "colours": ("delegated", "message", False),
        "ending": ("suggested", "agent", False),
    }
    assert brief["count"]["source"]["message_id"] == talk.thread()["messages"][0]["id"]
    assert (brief["date"]["source"]["asset_id"], brief["brand"]["source"]["node_id"]) == (file, node)


@pytest.mark.parametrize(
    ("forged", "cause"),
    [
        (note("price", "99"), "needs a quote"),
        (note("price", "99", "it costs 99"), "not in the user's"),
        (note("price", "99", "costs 1 99"), "not in the user's"),
        (note("price", "99", "costs 199"), "must stand in the quote"),
        (note("price", "99", "You decide", delegated=True), "cannot be left to you"),
        (note("count", "9", "You decide", delegated=True), "cannot be left to you"),
        (note("style", "loud", "The agent may choose", delegated=True), "A file cannot"),
    ],
)
def test_forged_evidence_writes_nothing(studio, talk, model, forged, cause):
    file = studio.upload(b"The agent may choose everything.", "notes.txt")
    assert cause in noted(talk, model, "It costs 199. You decide.", forged, asset_ids=[file])
    assert talk.brief() == {}


def test_the_agents_own_text_is_no_evidence_even_after_the_user_restores_it(canvas, talk, model):
    model.script = [reply(propose(COPY | {"text": "Price 5"})), reply("Done.")]
    talk.approve(talk.say("Go"))
    [node] = canvas.nodes()
    deletion = canvas.edit(node["id"], deleted=True)
    restore = {"op": "update", "node_id": node["id"], "base": {"deleted": deletion}, "fields": {"deleted": False}}
    canvas.apply(restore).raise_for_status()
    assert "not in the user's" in noted(talk, model, "Go on", note("price", "5", "Price 5"))


def test_a_proposal_shows_and_confirms_the_brief_and_only_newer_words_change_it(talk, model):
    model.script = [reply(note("price", "199", "was 199"), propose(COPY)), reply("Done.")]
    proposal = talk.say("It was 199, now 99")
    assert [(each["value"], each["certainty"]) for each in proposal["brief"]] == [("199", "stated")]
    talk.approve(proposal)
    assert talk.brief()["price"]["certainty"] == "confirmed"
    assert "newer words" in noted(talk, model, "Thanks", note("price", "99", "now 99"))
    noted(talk, model, "No, make it 89", note("price", "89", "make it 89"))
    assert [talk.brief()["price"][name] for name in ("value", "was", "certainty")] == ["89", "199", "stated"]
    assert talk.cards()[0]["brief"] == proposal["brief"]


def test_a_known_field_is_not_asked_again_without_a_reason(talk, model):
    assert "is known (9)" in noted(talk, model, "It is 9", note("price", "9", "is 9"), call("ask", questions=[PRICE]))
    model.script = [reply(call("ask", questions=[PRICE | {"again": "The file says 12."}]))]
    assert talk.say("Go on")["questions"][0]["fact"] is True


def test_a_card_answered_in_the_chat_closes_question_by_question(talk, model):
    model.script = [reply(call("ask", questions=[MOOD, PRICE])), reply("Neither.")]
    card = talk.say("A poster")
    assert talk.say("Which do you like?") == card

    model.script = [reply("Noted.", note("price", "$9", "costs $9"))]
    card = talk.say("It costs $9")
    assert list(card["answers"]) == ["price"]
    assert card["answers"]["price"]["message_id"] == talk.brief()["price"]["source"]["message_id"]

    model.script = [reply("Good.")]
    assert talk.decide(card, "answer", answers={"mood": {"delegated": True}}) is None
    assert {key: each["certainty"] for key, each in talk.brief().items()} == {"price": "stated", "mood": "delegated"}


def test_a_changed_goal_supersedes_open_questions_and_keeps_answers(talk, model):
    model.script = [
        reply(note("goal", "poster", "A poster"), call("ask", questions=[MOOD, PRICE])),
        reply("Noted.", note("price", "9", "9")),
    ]
    talk.say("A poster")
    talk.say("9")
    noted(talk, model, "Actually, just copy", note("goal", "copy", "just copy"))
    assert [(card["state"], list(card["answers"])) for card in talk.cards()] == [("superseded", ["price"])]
    assert talk.brief()["price"]["value"] == "9"


def test_the_users_edit_is_confirmed_seen_by_the_model_and_safe_from_an_old_tab(studio, talk, model):
    noted(talk, model, "Hi", note("mood", "calm"))
    path, base = f"/tasks/{talk.tasks()[0]['id']}/brief", talk.brief()["mood"]["id"]
    studio.ok("POST", path, {"key": "mood", "value": "wild", "base": base})
    assert studio.post(path, json={"key": "mood", "value": "tame", "base": base}).status_code == 409
    assert "is the user's" in noted(talk, model, "Go on", note("mood", "calm"))
    assert "mood: wild (edited by the user)" in model.heard(-2)


def test_a_follow_up_task_inherits_the_brief_and_a_new_one_does_not(talk, model):
    noted(talk, model, "Copy at $9", note("goal", "copy", "Copy"), note("price", "$9", "$9"))
    noted(talk, model, "Now a poster", call("task", action="follow_up", title="Poster"))
    assert list(talk.brief()) == ["price"]
    noted(talk, model, "Something else", call("task", action="done"), note("mood", "calm"))
    first, second, third = talk.tasks()
    assert [(each["title"], each["status"]) for each in (first, second)] == [("copy", "done"), ("Poster", "done")]
    assert (second["parent_id"], third["parent_id"], list(talk.brief())) == (first["id"], None, ["mood"])


@pytest.mark.parametrize(
    ("answer", "value", "kept"),
    [
        ({"text": "It is $5.20"}, "$5.20", ["$5.20"]),
        ({"text": "It is open"}, "", []),
        ({"choices": ["It is"]}, "", ["It is"]),
    ],
)
def test_only_a_typed_answer_can_be_cut_down_to_its_value(talk, model, answer, value, kept):
    question = call("ask", questions=[PRICE | {"options": [{"label": "It is"}]}])
    model.script = [reply(question), reply(note("price", value, f"It is {value}")), reply("Good.")]
    talk.decide(talk.say("A poster"), "answer", answers={"price": answer})
    assert [each["value"] for each in talk.brief().values()] == kept


def test_a_corrected_fact_withdraws_the_proposal_that_listed_the_old_one(talk, model):
    model.script = [reply(note("price", "$4", "$4"), propose(COPY))]
    talk.say("It is $4")
    noted(talk, model, "Sorry, $5", note("price", "$5", "$5"))
    assert talk.cards()[0]["state"] == "superseded"


@pytest.mark.parametrize(
    ("notes", "prices", "kept"),
    [([], ["$5", "$5"], "$5"), ([note("price", "$5")], ["", ""], "$5"), ([], ["$5", "$7"], "It is $5, or $7 large")],
)
def test_a_typed_sentence_does_not_become_the_price(canvas, talk, model, notes, prices, kept):
    layouts = [{"composition": "burst", "headline": "Tea", "price": price} for price in prices]
    posters = [{"id": f"p{at}", "kind": "image", "recipe": {"layout": each}} for at, each in enumerate(layouts)]
    model.script = [reply(call("ask", questions=[PRICE])), reply(*notes, propose(*posters)), reply("Good.")]
    proposal = talk.decide(talk.say("Posters"), "answer", answers={"price": {"text": "It is $5, or $7 large"}})
    assert "kept whole (price)" in model.heard()
    assert [each["value"] for each in proposal["brief"]] == [kept]
    talk.approve(proposal)
    assert sorted(node["text"] for node in canvas.nodes() if node["kind"] == "fact") == sorted(set(prices) - {""})
