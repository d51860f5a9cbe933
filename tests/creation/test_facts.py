import pytest

from greenlight.canvas.recipes import fill
from tests.support.chat import call, reply
from tests.support.images import picture
from tests.support.scripts import propose
from tests.support.studio import new_id, until

BRIEF = "Two posters for our 250 g beans. They were ¥199, now ¥99. Second bag half price."


def poster(key, **words):
    layout = {"composition": "gallery", "headline": "Fresh beans"} | words
    return {"id": key, "kind": "image", "title": key.upper(), "recipe": {"layout": layout}, "generate": True}


def banner(prompt):
    return {"id": "banner", "kind": "image", "title": "Banner", "recipe": {"prompt": prompt}, "generate": True}


def facts(canvas):
    return [(node["title"], node["text"]) for node in canvas.nodes() if node["kind"] == "fact"]


def states(canvas):
    until(lambda: not canvas.board()["jobs_at_work"])
    return {node["title"]: (node["state"], len(node["takes"])) for node in canvas.nodes() if node["kind"] == "image"}


@pytest.fixture
def made(canvas, talk, model, provider):
    """A and B show the price, as does the paid banner. C does not."""
    price = call("note", fields=[{"key": "price", "value": "¥99", "quote": "now ¥99"}])
    nodes = [poster("a", price="¥99"), poster("b", headline="Only ¥99"), poster("c", offer="Second bag half price")]
    model.script, model.unscripted = [reply(price, propose(*nodes, banner('A sign reading "¥99"')))], reply("Done.")
    proposal = talk.say(BRIEF)
    assert canvas.nodes() == []
    talk.approve(talk.approve(proposal))
    talk.go_on()
    return proposal


def test_a_price_becomes_one_fact_that_recipes_refer_to(canvas, provider, made):
    shown = {each["title"]: each["after"]["recipe"] for each in made["effects"] if each["kind"] == "image"}
    assert (shown["A"]["layout"]["price"], shown["B"]["layout"]["headline"]) == ("¥99", "Only ¥99")
    assert facts(canvas) == [("Price", "¥99"), ("Offer", "Second bag half price")]
    assert canvas.node("B")["recipe"]["layout"]["headline"] == "Only {price}"
    assert provider.requests[0]["prompt"] == 'A sign reading "¥99"'


def test_changing_a_fact_redoes_the_free_dependents_and_quotes_the_paid_one(studio, canvas, talk, provider, made):
    canvas.edit("Price", text="¥89")
    assert states(canvas) == {"A": ("stale", 1), "B": ("stale", 1), "C": ("done", 1), "Banner": ("stale", 1)}
    assert talk.brief()["price"]["value"] == "¥89"

    for _ in range(2):
        studio.ok("POST", f"/canvases/{canvas.id}/refresh", {"id": "the-same-click"})
    assert states(canvas) == {"A": ("done", 2), "B": ("done", 2), "C": ("done", 1), "Banner": ("stale", 1)}
    run = canvas.board()["run"]
    assert [(each["title"], each["request"]["prompt"]) for each in run["items"]] == [("Banner", 'A sign reading "¥89"')]
    assert len(provider.requests) == 1


def test_editing_the_brief_changes_the_fact(studio, canvas, talk, made):
    edit = {"key": "price", "value": "¥79", "base": talk.brief()["price"]["id"]}
    studio.ok("POST", f"/tasks/{talk.tasks()[0]['id']}/brief", edit)
    assert (facts(canvas)[0], states(canvas)["A"]) == (("Price", "¥79"), ("stale", 1))


def test_the_agent_changes_a_fact_once_and_all_that_shows_it_follows(canvas, talk, model, made):
    fact = f"n{canvas.node('Price')['number']}"
    model.script = [reply(call("edit", nodes=[{"id": fact, "text": "¥89"}], generate=True))]
    card = talk.say("Make it ¥89")
    assert {(each["title"], each["generate"]) for each in card["effects"]} == {
        ("Price", False),
        *((title, True) for title in ("A", "B", "Banner")),
    }
    assert [each["title"] for each in talk.approve(card)["items"]] == ["Banner"]
    assert states(canvas)["C"] == ("done", 1)


def test_a_new_price_for_one_poster_leaves_the_others_alone(canvas, talk, model, made):
    change = {"id": "a", "recipe": {"layout": {"composition": "gallery", "headline": "Fresh beans", "price": "¥199"}}}
    model.script = [reply(call("edit", nodes=[change], generate=True))]
    talk.approve(talk.say("A should show the old price"))
    assert states(canvas) == {"A": ("done", 2), "B": ("done", 1), "C": ("done", 1), "Banner": ("done", 1)}
    assert facts(canvas)[::2] == [("Price", "¥99"), ("Price", "¥199")]


def test_a_new_value_for_all_that_show_a_fact_changes_that_fact(canvas, talk, model, made):
    change = {
        "id": "c",
        "recipe": {"layout": {"composition": "gallery", "headline": "Fresh beans", "offer": "3 for 2"}},
    }
    model.script = [reply(call("edit", nodes=[change], generate=True))]
    talk.approve(talk.say("The offer is 3 for 2 now"))
    assert (facts(canvas)[1:], states(canvas)["C"]) == ([("Offer", "3 for 2")], ("done", 2))


def test_a_poster_shows_a_fact_that_is_connected_and_keeps_the_value_of_one_that_is_not(studio, canvas, made):
    canvas.edit("C", inputs=[{"node_id": canvas.node("Price")["id"]}])
    layout = canvas.node("C")["recipe"]["layout"]
    assert (layout["price"], layout["offer"]) == ("{price}", "Second bag half price")
    studio.ok("POST", f"/batches/{canvas.edit('B', inputs=[])}/undo")
    assert canvas.node("B")["state"] == "done"


def test_a_deleted_fact_blocks_its_poster(canvas, made):
    canvas.edit("Price", deleted=True)
    assert "a fact for {price}" in canvas.offer(canvas.node("A")["id"])["obstacle"]["en"]


@pytest.mark.parametrize("words", [{"price": "¥9"}, {"price": "¥19"}, {"offer": "Free delivery"}, {"date": "1 May"}])
def test_a_fact_that_the_user_never_gave_is_refused(talk, model, words):
    model.script = [reply(propose(poster("a", **words))), reply("What is it?")]
    assert talk.say(BRIEF) is None
    assert "is not in the user's words" in model.results()[0]


@pytest.mark.parametrize(
    ("node", "marked"),
    [
        (poster("a", subline="250 g, was ¥199.00"), []),
        (poster("a", subline="Loved by 10,000 people", note="全场八折"), ["10,000", "八折"]),
        (poster("a", price="$99"), ["$"]),
        (poster("a", price="199元"), []),
        (banner('35 mm lens, a sign reading "Save 50%"'), ["50%"]),
        ({"id": "copy", "kind": "text", "text": "1. Hook, 3 s\n2. Now ¥99, or 20% off"}, ["20%"]),
        (poster("a", subline="250% more"), ["250%"]),
        (banner("A sign that says 30% off"), ["30%"]),
    ],
)
def test_other_numbers_that_the_user_never_gave_are_marked(talk, model, provider, node, marked):
    model.script = [reply(propose(node))]
    card = talk.say(BRIEF)
    assert ([number for each in card["effects"] for number in each["unsourced"]], card["only_adds"]) == (
        marked,
        not marked,
    )


def test_two_products_at_one_price_have_a_fact_each(studio, canvas, talk, model):
    photos = [canvas.create("image", studio.upload(picture(seed=seed))) for seed in (1, 2)]
    nodes = [
        poster(key, price="¥99") | {"inputs": [{"id": f"n{at}", "role": "product"}]} for at, key in enumerate("ab", 1)
    ]
    model.script = [reply(propose(*nodes))]
    talk.approve(talk.say("The cup is ¥99 and the mug is ¥99", node_ids=photos))
    assert facts(canvas) == [("Price · A", "¥99"), ("Price · B", "¥99")]


PRICE = call("note", fields=[{"key": "price", "value": "¥99", "quote": "now ¥99"}])


@pytest.mark.parametrize("approved", [{"id": "a", "kind": "image"}, poster("a", price="¥99") | {"later": True}])
@pytest.mark.parametrize(("price", "asks"), [("¥99", False), ("¥199", True)])
def test_the_scope_covers_the_confirmed_price_and_no_other(canvas, talk, model, approved, price, asks):
    fill = {"id": "a", "recipe": poster("a", price=price)["recipe"], "inputs": []}
    model.script = [reply(PRICE, propose(approved)), reply(call("edit", nodes=[fill], generate=True))]
    assert bool(talk.approve(talk.say(BRIEF))) == asks
    assert (("Price", "¥199") in facts(canvas), len(canvas.jobs())) == (False, 0 if asks else 1)


def test_a_fact_that_a_new_poster_still_needs_is_not_rewritten(canvas, talk, model):
    model.script = [reply(PRICE, propose(poster("a", price="¥99")))]
    talk.approve(talk.say(BRIEF))
    model.script = [reply(propose(poster("a", price="¥199"), poster("d", price="¥99")))]
    shown = talk.say("A gets the old price, and add D")["effects"]
    prices = {each["title"]: each["after"]["recipe"]["layout"]["price"] for each in shown if each["after"]["recipe"]}
    talk.approve(talk.cards()[-1])
    values = {node["id"]: node["text"] for node in canvas.nodes()}
    assert [values[canvas.node(each)["inputs"][0]["node_id"]] for each in "AD"] == ["¥199", "¥99"]
    assert prices["D"] == "¥99"


@pytest.mark.parametrize(
    ("price", "words", "stored"),
    [
        ("99", {"headline": "99朵玫瑰，只要99元"}, "99朵玫瑰，只要{amount}元"),
        ("¥99", {"headline": "仅需￥99"}, "仅需￥{amount}"),
        ("¥99", {"offer": "2 for ¥99"}, "{offer}"),
        ("¥99", {"subline": "Was ¥199"}, "Was ¥199"),
    ],
)
def test_only_the_price_itself_follows_the_fact(canvas, talk, model, price, words, stored):
    model.script = [reply(propose(poster("a", price=price, **words)))]
    proposal = talk.say(f"{BRIEF} 2 for ¥99")
    talk.approve(proposal)
    [(field, text)] = words.items()
    assert proposal["effects"][0]["after"]["recipe"]["layout"][field] == text
    assert canvas.node("A")["recipe"]["layout"][field] == stored


def test_all_sizes_are_free_and_follow_the_same_fact(studio, canvas, made):
    spent = canvas.money()
    for _ in range(2):
        studio.ok("POST", f"/nodes/{canvas.node('A')['id']}/sizes", {"id": new_id()})
        states(canvas)
    copies = [node["takes"][0]["asset"] for node in canvas.nodes() if node["title"].startswith("A · ")]
    assert [(each["width"], each["height"]) for each in copies] == [
        (1080, 1080),
        (1080, 1350),
        (1080, 1920),
        (1920, 1080),
    ]
    canvas.edit("Price", text="¥89")
    assert (states(canvas)["A · 9:16"][0], canvas.money(), canvas.board()["run"]) == ("stale", spent, None)


def test_all_sizes_again_keeps_a_copys_own_changes(studio, canvas):
    node = canvas.create("image", title="A", recipe=poster("a")["recipe"])
    for headline in ("One", "Two", "Three"):
        canvas.edit(node, recipe=poster("a", headline=headline)["recipe"])
        studio.ok("POST", f"/nodes/{node}/sizes", {"id": new_id()})
        states(canvas)
        if headline == "One":
            canvas.edit("A · 9:16", recipe=poster("a", headline="Mine")["recipe"] | {"ratio": "9:16"})
    assert [canvas.node(f"A · {each}")["recipe"]["layout"]["headline"] for each in ("1:1", "9:16")] == ["Three", "Mine"]


@pytest.mark.parametrize("kind", [None, "text"])
def test_a_fact_is_edited_by_its_text(canvas, talk, model, kind):
    canvas.create("fact", title="Price", text="$9")
    model.script = [reply(call("edit", nodes=[{"id": "n1", "kind": kind, "text": "$8"}])), reply("Done.")]
    talk.approve(talk.say("Make it $8"))
    assert facts(canvas) == [("Price", "$8")]


NOODLES = "做菜单和招牌，价格单位是元。牛肉面 28，大排面 28，拌面 18"
DISH = call("note", fields=[{"key": "price", "label": "牛肉面价格", "value": "28", "quote": "牛肉面 28"}])
MENU = poster("menu", headline="菜单", subline="大排面 28元\n牛肉面 28元\n拌面 18元")


@pytest.mark.parametrize("price", ["28元", "¥28", "28"])
@pytest.mark.parametrize("together", [True, False])
def test_one_dish_has_one_price_however_it_is_written(canvas, talk, model, price, together):
    sign, model.unscripted = poster("sign", headline="牛肉面", price=price), reply("好了。")
    for nodes in [[MENU, sign]] if together else [[MENU], [sign]]:
        model.script = [reply(DISH, propose(*nodes))]
        card = talk.say(NOODLES)
        assert card["only_adds"]
        talk.approve(card)
        talk.go_on()
    [(title, value)] = facts(canvas)
    assert title == "价格 · 牛肉面"

    canvas.edit(title, text=value.replace("28", "30"))
    menu, sign = canvas.node("MENU"), canvas.node("SIGN")
    assert shown_on(menu, "subline") == "大排面 28元\n牛肉面 30元\n拌面 18元"
    assert shown_on(sign, "price") == price.replace("28", "30")
    assert "30" in talk.brief()["price"]["value"]


def shown_on(node, field):
    return node["recipe"]["layout"][field].format(**{mark[1:-1]: value for mark, value in node["marks"].items()})


@pytest.mark.parametrize(
    ("said", "price", "marked"),
    [
        ("以元为单位", "28元", []),
        ("Prices are in euros", "€28", []),
        ("元旦的单元活动", "28元", ["元"]),
        ("", "$28", ["$"]),
    ],
)
def test_a_currency_is_the_users_if_they_named_it_in_any_way(canvas, talk, model, said, price, marked):
    fact = canvas.create("fact", title="Price", text="28")
    canvas.create("image", recipe=poster("old", price="{price}")["recipe"], inputs=[{"node_id": fact}])
    model.script = [reply(propose(poster("a", price=price)))]
    assert [each["unsourced"] for each in talk.say(f"A sign. {said}")["effects"]] == [marked]


@pytest.mark.parametrize(("unit", "notes"), [("元", []), ("", []), ("", [DISH])])
def test_a_menu_follows_the_sign_for_its_dish_without_a_brief_or_a_currency(canvas, talk, model, unit, notes):
    menu = poster("menu", subline=f"面 28{unit}\n牛肉面 28{unit}")
    model.script = [reply(*notes, propose(menu, poster("sign", headline="牛肉面", price="28元")))]
    talk.approve(talk.say(NOODLES))
    assert facts(canvas) == [("价格 · 牛肉面", "28元")]
    canvas.edit("价格 · 牛肉面", text="30元")
    assert shown_on(canvas.node("MENU"), "subline") == f"面 28{unit}\n牛肉面 30{unit}"


def noted(label, quote, value="$5"):
    return call("note", fields=[{"key": "price", "label": label, "value": value, "quote": quote}])


def propose_in_turns(talk, model, said, turns, notes=()):
    model.unscripted = reply("Done.")
    for nodes in turns:
        model.script = [reply(*notes, propose(*(each | {"generate": False} for each in nodes)))]
        talk.approve(talk.say(said))


def raise_price_of(canvas, title, text):
    canvas.edit(canvas.node(title)["inputs"][0]["node_id"], text=text)


CAFE = "Latte $5, free with a Croissant. Croissant $5. Iced latte $5. Cake $6"
LATTE = noted("Latte price", "Latte $5, free with a Croissant")


@pytest.mark.parametrize(
    ("notes", "sign", "follows"),
    [
        ([], {"headline": "Latte", "subline": "Lovely with a croissant"}, "Latte"),
        ([LATTE], {"headline": "Latte"}, "Latte"),
        ([], {"headline": "Iced latte"}, None),
        ([LATTE], {"headline": "Iced latte"}, None),
        ([LATTE], {"headline": "Croissant"}, None),
        ([noted("Price", "Iced latte $5")], {"headline": "Iced latte"}, None),
    ],
)
def test_a_sign_changes_no_other_item_on_the_menu(canvas, talk, model, notes, sign, follows):
    lines = "Latte $5\nCroissant $5"
    propose_in_turns(talk, model, CAFE, [[poster("menu", subline=lines), poster("sign", price="$5", **sign)]], notes)
    raise_price_of(canvas, "SIGN", "$7")
    assert shown_on(canvas.node("MENU"), "subline") == lines.replace(f"{follows} $5", f"{follows} $7")


def test_signs_that_come_later_share_only_their_own_items_price(canvas, talk, model):
    signs = [poster(name, headline=name, price="$5") for name in ("latte", "croissant")]
    propose_in_turns(talk, model, CAFE, [[poster("menu", subline="Latte $5\nCroissant $5")], signs], [LATTE])
    raise_price_of(canvas, "MENU", "$7")
    assert [shown_on(canvas.node(each), "price") for each in ("LATTE", "CROISSANT")] == ["$7", "$5"]
    assert talk.brief()["price"]["value"] == "$7"


@pytest.mark.parametrize(
    ("words", "lines", "changed"),
    [
        ({"headline": "Latte", "price": "$5"}, "Latte $5\nAll week only $5", "Latte $7\nAll week only $7"),
        ({"headline": "Latte"}, "Latte $5\nAll week only $5", "Latte $7\nAll week only $7"),
        ({"price": "$5"}, "Was $6\nNow $5, or €5", "Was $6\nNow $7, or €5"),
        ({"price": "$5"}, "Latte $5\nCroissant $5\nCake $6", "Latte $7\nCroissant $5\nCake $6"),
        ({}, "Open until 6\nOnly $5", "Open until 6\nOnly $7"),
    ],
)
def test_a_sign_that_repeats_its_price_changes_throughout(canvas, talk, model, words, lines, changed):
    propose_in_turns(talk, model, CAFE, [[poster("sign", subline=lines, **words)]], [noted("Latte price", "Latte $5")])
    raise_price_of(canvas, "SIGN", "$7")
    assert shown_on(canvas.node("SIGN"), "subline") == changed


@pytest.mark.parametrize("both_later", [False, True])
@pytest.mark.parametrize("restated", [{}, {"recipe": {"layout": {"price": "¥28"}}}])
def test_a_later_poster_with_its_own_spelling_is_created_as_approved(canvas, talk, model, restated, both_later):
    nodes = [poster("a", price="28元") | {"later": both_later}, poster("b", price="¥28") | {"later": True}]
    propose_in_turns(talk, model, "牛肉面 28元, ¥28", [nodes])
    model.script = [reply(call("edit", nodes=[{"id": "b"} | restated]))]
    assert talk.say("Go on") is None
    assert (shown_on(canvas.node("B"), "price"), [value for _, value in facts(canvas)]) == ("¥28", ["28元"])


@pytest.mark.parametrize("together", [True, False])
def test_two_currencies_never_share_a_bare_amount(canvas, talk, model, together):
    bare, us, eu = poster("a", price="28"), poster("us", price="$28"), poster("eu", price="€28")
    propose_in_turns(talk, model, "28: $28 or €28", [[bare], [us, eu]] if together else [[bare], [us], [eu]])
    raise_price_of(canvas, "EU", "€30")
    assert [shown_on(canvas.node(each), "price") for each in ("A", "US", "EU")] == ["28", "$28", "€30"]


@pytest.mark.parametrize(
    ("written", "price", "shown"),
    [
        ("仅需¥{amount}", "30元", "仅需¥30"),
        ("仅需¥{amount}", "30", "仅需¥30"),
        ("仅需¥{amount}", "$4", "仅需$4"),
        ("仅需¥{amount}", "4 dollars", "仅需4 dollars"),
        ("{amount}元起", "4美元", "4美元起"),
        ("Only ${amount}", "EUR 4", "Only EUR 4"),
    ],
)
def test_words_never_put_their_own_currency_on_a_price_in_another(written, price, shown):
    assert fill(written, {"price": price}) == shown
