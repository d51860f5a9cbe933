import pytest

from greenlight.agent.guided.reading import as_count, read
from tests.support.images import picture

BRIEF = "做两张促销海报\n标题：秋日第一杯\n价格：¥19.9"


def words(proposal):
    layouts = [each["after"]["recipe"]["layout"] for each in proposal["effects"] if each["generate"]]
    return [{name: value for name, value in each.items() if value and name != "composition"} for each in layouts]


@pytest.fixture
def photo(studio):
    return [studio.upload(picture())]


@pytest.mark.parametrize(
    ("text", "values", "count"),
    [
        (BRIEF, {"headline": "秋日第一杯", "price": "¥19.9"}, 2),
        ("\ufeff做3张海报\r\n\r\n　副标题 : 新鲜\r\n标题:早安\r\n", {"subline": "新鲜", "headline": "早安"}, 3),
        (
            "Make a sale poster\n- HEADLINE： Best price: ever\n2. **Price:** $5",
            {"headline": "Best price: ever", "price": "$5"},
            1,
        ),
        ("Headline: Best price: ever", {"headline": "Best price: ever"}, None),
        ("做两张海报，标题：早安，你好 价格：1,299元", {"headline": "早安，你好", "price": "1,299元"}, 2),
        ("Two posters. Headline: Hi, you; price: $5", {"headline": "Hi, you", "price": "$5"}, 2),
        ("Make 3:4 posters for a summer sale\nDate: 10:00-18:00", {"ratio": "3:4", "date": "10:00-18:00"}, None),
        ("Make three 9:16 posters", {"ratio": "9:16"}, 3),
        ("Make 3 A4 posters", {}, 3),
        ("做十二张海报", {}, 12),
        ("做1份海报，标题：秋日特调\n价格：19.9。", {"headline": "秋日特调", "price": "19.9"}, 1),
        ("价格：\n做两张海报\n标题：秋日特调，优惠：8折", {"headline": "秋日特调", "offer": "8折"}, 2),
        ("Headline: Sale, price: unbeatable\nPrice: 5", {"headline": "Sale, price: unbeatable", "price": "5"}, None),
        ("给第1款咖啡做两张海报", {}, 2),
        ("海报标题：早安\n商品价格：9元", {"headline": "早安", "price": "9元"}, None),
        ("标题：\n早安\n价格：\n9元", {"headline": "早安", "price": "9元"}, None),
    ],
)
def test_labelled_lines_are_read_word_for_word(text, values, count):
    reading = read(text)
    reading.values.pop("goal", None)
    assert (as_count(reading.values.pop("count", "")), reading.values, reading.unread) == (count, values, [])


def test_a_whole_brief_goes_straight_to_two_different_posters(studio, canvas, talk, photo):
    proposal = talk.say(BRIEF, asset_ids=photo)
    assert words(proposal) == [{"headline": "秋日第一杯", "price": "¥19.9"}] * 2
    assert canvas.nodes() == []
    assert talk.approve(proposal) is None
    talk.go_on()
    made = studio.ok("GET", f"/conversations/{talk.id}/results")
    assert len({studio.get(f"/assets/{node['takes'][0]['asset']['id']}/original").content for node in made}) == 2
    assert set(talk.plan().values()) == {"done"}
    assert "2 张海报已做好" in talk.replies()[-1]
    assert canvas.money() == (0, 0)


@pytest.mark.parametrize(
    ("answer", "price"),
    [({"choices": ["No price"]}, None), ({"text": "no price"}, None), ({"text": "From £5"}, "From £5")],
)
def test_a_missing_price_is_asked_and_none_is_an_answer(talk, photo, answer, price):
    card = talk.say("Two posters\nHeadline: Hello", asset_ids=photo)
    assert [(each["key"], each["fact"]) for each in card["questions"]] == [("price", True)]
    assert words(talk.decide(card, "answer", answers={"price": answer}))[0].get("price") == price


@pytest.mark.parametrize(
    ("typed", "price"),
    [("no price", None), ("不写价格", None), ("59元", "59元"), ("价格：面议", "面议"), ("价格：99", "99")],
)
def test_the_price_can_be_typed_into_the_chat(talk, photo, typed, price):
    card = talk.say("标题：你好", asset_ids=photo)
    assert talk.say("is 5 too little?") == talk.say("做3张") == card
    assert words(talk.say(typed))[0].get("price") == price


def test_words_that_cannot_be_typeset_are_asked_again(talk, photo):
    card = talk.say("Headline: Party 🎉\nPrice: 9\nRatio: 7:5", asset_ids=photo)
    assert [each["key"] for each in card["questions"]] == ["headline", "ratio"]
    assert "🎉" in card["questions"][0]["again"]
    proposal = talk.decide(card, "answer", answers={"headline": {"text": "Party"}, "ratio": {"text": "9：16"}})
    assert proposal["effects"][1]["after"]["recipe"]["ratio"] == "9:16"


def test_it_asks_which_of_several_photos_to_use(studio, talk, photo):
    other = studio.upload(picture(seed=1))
    card = talk.say(BRIEF, asset_ids=[*photo, other])
    proposal = talk.decide(
        card, "answer", answers={"photo": {"choices": [card["questions"][0]["options"][1]["label"]]}}
    )
    assert proposal["effects"][0]["asset_id"] == other


def test_a_photo_on_the_canvas_and_a_brief_in_a_file_are_used(studio, canvas, talk, photo):
    canvas.create("image", photo[0])
    proposal = talk.say("", asset_ids=[studio.upload(BRIEF.encode(), "brief.txt")])
    assert [each["inputs"][0]["title"] for each in proposal["effects"][:2]] == ["photo.jpg"] * 2


def test_a_follow_up_keeps_the_words_but_a_new_product_does_not(studio, canvas, talk, photo):
    talk.approve(talk.say(BRIEF, asset_ids=photo))
    follow_up = talk.say("价格：¥15")
    assert words(follow_up) == [{"headline": "秋日第一杯", "price": "¥15"}] * 2
    talk.approve(follow_up)
    assert [node["kind"] for node in canvas.nodes()].count("image") == 5
    card = talk.say("标题：新茶", asset_ids=[studio.upload(picture(seed=1))])
    assert [each["key"] for each in card["questions"]] == ["price"]


def test_it_says_what_it_cannot_do_and_what_it_did_not_read(talk, photo):
    assert talk.say("Write a script for a short film") is None
    assert "needs a chat model" in talk.replies()[-1]
    talk.say("Two posters\nMake them blue\nHeadline: Hi\nPrice: 9", asset_ids=photo)
    assert "Make them blue" in talk.replies()[-1]


def test_an_edit_of_the_brief_brings_a_new_proposal(studio, talk, photo):
    talk.say(BRIEF, asset_ids=photo)
    edit = {"key": "price", "value": "¥25", "base": talk.brief()["price"]["id"]}
    studio.ok("POST", f"/tasks/{talk.tasks()[-1]['id']}/brief", edit)
    proposal = talk.settle()
    assert (proposal["version"], words(proposal)[0]["price"]) == (2, "¥25")


def test_words_around_the_values_are_handed_back_and_not_printed():
    reading = read("Price: $4.50. Thanks!\n备注：风格清新一点")
    assert (reading.values, reading.unread) == ({"price": "$4.50"}, ["备注：风格清新一点", "Thanks!"])


@pytest.mark.parametrize("said", ["Offer: none", "Offer:", "优惠：无"])
def test_an_optional_line_can_be_taken_out(talk, photo, said):
    talk.say(f"{BRIEF}\n优惠：买一送一", asset_ids=photo)
    assert words(talk.say(said))[0] == {"headline": "秋日第一杯", "price": "¥19.9"}


@pytest.mark.parametrize(("said", "used"), [("Photo: 2", ["b.jpg"]), ("照片：b.jpg", ["b.jpg"]), ("No photo", [])])
def test_the_photo_can_be_chosen_in_words(studio, talk, photo, said, used):
    talk.say(BRIEF, asset_ids=[*photo, studio.upload(picture(seed=1), "b.jpg")])
    poster = next(each for each in talk.say(said)["effects"] if each["generate"])
    assert [each["title"] for each in poster["inputs"]] == used


def test_it_goes_on_after_its_batch_is_undone(studio, talk, photo):
    talk.approve(first := talk.say(BRIEF, asset_ids=photo))
    studio.ok("POST", f"/batches/{first['id']}/undo")
    assert words(talk.say("价格：5"))[0]["price"] == "5"


def test_words_that_do_not_fit_are_refused_before_a_proposal_in_the_users_language(talk, photo):
    assert talk.say(f"{BRIEF}\n副标题：{'W' * 200}", asset_ids=photo) is None
    assert "“海报 A”：副标题太长" in talk.replies()[-1]
    assert words(talk.say("副标题：现磨"))[0]["subline"] == "现磨"
