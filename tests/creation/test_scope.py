import pytest

from tests.support.chat import call, reply
from tests.support.scripts import propose

COPY = {"id": "copy", "kind": "text", "title": "Copy"}
PICTURE = {"id": "picture", "kind": "image", "title": "Picture", "recipe": {"ratio": "16:9"}}


def edit(**node):
    return call("edit", nodes=[node])


@pytest.fixture
def approved(talk, model, provider):
    model.script = [reply(propose(COPY, PICTURE)), reply("Ready.")]
    talk.approve(talk.say("Go"))


def test_without_an_approval_a_write_is_only_shown(canvas, talk, model):
    model.script = [reply(edit(**COPY, text="Hello")), reply("Done.")]
    card = talk.say("Go")
    assert (card["kind"], canvas.nodes()) == ("batch", [])
    talk.approve(card)
    assert canvas.node("Copy")["text"] == "Hello"


@pytest.mark.usefixtures("approved")
def test_several_batches_inside_one_scope_ask_nothing_more(canvas, talk, model):
    assert canvas.node("Picture")["state"] == "unconfigured"
    model.script = [
        reply(edit(id="copy", text="Hello")),
        reply(edit(id="picture", recipe={"prompt": "A cup"}), call("generate", ids=["picture"])),
    ]
    quote = talk.say("Fill them in")
    assert [card["state"] for card in talk.cards()] == ["approved", "automatic", "automatic", "open"]
    assert (canvas.node("Copy")["text"], quote["items"][0]["request"]["ratio"]) == ("Hello", "16:9")


@pytest.mark.usefixtures("approved")
@pytest.mark.parametrize(
    "outside",
    [
        {"id": "extra", "kind": "text"},
        {"id": "copy", "delete": True},
        {"id": "copy", "text": "Hello", "title": "Other"},
        {"id": "picture", "recipe": {"prompt": "A cup", "ratio": "1:1"}},
    ],
)
def test_anything_outside_the_scope_waits_for_the_user(canvas, talk, model, outside):
    before = canvas.nodes()
    model.script = [reply(edit(**outside))]
    assert talk.say("Go on")["kind"] == "batch"
    assert canvas.nodes() == before


@pytest.mark.usefixtures("approved")
def test_a_grant_is_used_up(canvas, talk, model):
    model.script = [reply(edit(id="copy", text="First")), reply(edit(id="copy", text="Second"))]
    [effect] = talk.say("Go on")["effects"]
    assert (effect["before"]["text"], effect["after"]["text"]) == ("First", "Second")
    assert canvas.node("Copy")["text"] == "First"


@pytest.mark.usefixtures("approved")
def test_the_users_edit_wins_before_and_after_a_card_is_shown(studio, canvas, talk, model):
    canvas.edit("Copy", text="Mine")
    model.script = [reply(edit(id="copy", text="The agent's"))]
    card = talk.say("Go on")
    canvas.edit("Copy", text="Mine again")
    model.script = [reply("I will leave it.")]
    assert studio.post(f"/cards/{card['id']}/approve").status_code == 409
    assert (talk.settle(), "own edit wins" in model.heard()) == (None, True)
    assert canvas.node("Copy")["text"] == "Mine again"


@pytest.mark.usefixtures("approved")
def test_a_new_approval_revokes_what_was_left(talk, model):
    model.script = [reply(propose(COPY | {"id": "other", "text": "Hi"})), reply(edit(id="copy", text="Late"))]
    assert talk.approve(talk.say("Something else"))["kind"] == "batch"


def test_a_free_generation_needs_scope_too(canvas, talk, model):
    canvas.create("image", recipe={"layout": {"composition": "burst", "headline": "Sale"}})
    model.script = [reply(call("generate", ids=["n1"]))]
    card = talk.say("Make it")
    assert (card["kind"], card["only_adds"], canvas.nodes()[0]["job"]) == ("batch", False, None)
    talk.approve(card)
    assert canvas.nodes()[0]["state"] == "done"


def test_a_node_approved_for_later_is_created_once_as_approved(canvas, talk, model, provider):
    later = PICTURE | {"later": True, "inputs": [{"id": "copy", "role": "text"}]}
    model.script = [reply(propose(COPY, later)), reply("Ready.")]
    talk.approve(talk.say("Go"))
    assert [node["title"] for node in canvas.nodes()] == ["Copy"]
    assert "picture: recipe, generate, create" in model.heard()

    model.script = [reply(edit(id="picture", kind="image", title="Other"))]
    assert talk.say("Next")["kind"] == "batch"
    model.script = [reply(edit(id="picture")), reply(edit(id="picture", recipe={"prompt": "A cup"})), reply("Done.")]
    talk.say("As agreed")
    assert [card["state"] for card in talk.cards()[2:]] == ["automatic", "automatic"]
    recipe = canvas.node("Picture")["recipe"]
    assert (recipe["ratio"], recipe["prompt"], len(canvas.node("Picture")["inputs"])) == ("16:9", "A cup", 1)


@pytest.mark.parametrize(
    ("keeps", "change", "asked"),
    [
        (["The lid"], {"id": "picture", "recipe": {"prompt": "No lid"}}, True),
        (["The lid"], {"id": "picture", "inputs": [{"id": "n2"}]}, True),
        (["The lid"], {"id": "picture", "inputs": [{"id": "n1"}, {"id": "n2"}]}, False),
        (["The lid"], {"id": "copy", "text": "Hello"}, False),
        (["The lid"], {"id": "later", "text": "No lid"}, True),
        ([], {"id": "picture", "recipe": {"prompt": "No lid"}}, False),
    ],
)
def test_where_something_must_not_change_a_grant_adds_but_never_replaces(
    canvas, talk, model, provider, keeps, change, asked
):
    canvas.create("image"), canvas.create("image")
    picture = PICTURE | {"recipe": {"prompt": "A cup"}, "inputs": [{"id": "n1"}], "may_change": ["recipe", "inputs"]}
    later = COPY | {"id": "later", "text": "A lid", "later": True, "may_change": ["text"]}
    pitch = call("propose", title="A cup", content="A cup", nodes=[picture, COPY, later], keeps=keeps)
    model.script = [reply(pitch), reply(edit(**change)), reply("Done.")]
    talk.approve(talk.say("Go"))
    card = talk.cards()[-1]
    assert (card["state"], card["keeps"]) == (("open", keeps) if asked else ("automatic", []))
    assert not card["only_adds"]


def test_an_edit_made_while_a_proposal_is_open_is_not_granted_away(canvas, talk, model):
    canvas.create("text", title="Mine", text="First")
    model.script = [reply(propose({"id": "n1", "may_change": ["text"]})), reply(edit(id="n1", text="The agent's"))]
    proposal = talk.say("Go")
    canvas.edit("Mine", text="Second")
    assert talk.approve(proposal)["kind"] == "batch"


@pytest.mark.usefixtures("approved")
def test_the_end_of_a_task_revokes_its_scope(talk, model):
    model.script = [reply(call("task", action="done"), edit(id="n1", text="Late"))]
    assert talk.say("Thanks")["kind"] == "batch"


@pytest.mark.parametrize(
    ("confirm", "said", "selected", "change", "asked"),
    [
        (True, "Move Title left", False, {"move": [-100, 0]}, True),
        (False, "Move Title left and rename it", False, {"move": [-100, 0], "title": "Top"}, False),
        (False, "Rename this", True, {"title": "Top"}, False),
        (False, "Tidy up", False, {"title": "Top"}, True),
        (False, "Rename Title", True, {"title": "Top", "text": "Smuggled"}, True),
    ],
)
def test_small_edits_skip_confirmation_only_when_turned_off_and_pointed_at(
    studio, canvas, talk, model, confirm, said, selected, change, asked
):
    studio.ok("PUT", "/preferences", {"confirm_small_edits": confirm})
    node = canvas.create("text", title="Title")
    before = canvas.nodes()
    model.script = [reply(edit(id="n1", **change)), reply("Done.")]
    talk.say(said, node_ids=[node] * selected)
    [card] = talk.cards()
    assert (card["state"], canvas.nodes() == before) == (("open", True) if asked else ("automatic", False))
    if not asked:
        studio.ok("POST", f"/batches/{card['id']}/undo")
        assert canvas.nodes() == before


def test_changing_one_word_of_a_poster_keeps_the_others(canvas, talk, model):
    layout = {"composition": "burst", "headline": "Sale"}
    canvas.create(
        "image",
        recipe={"layout": layout | {"price": "9", "brand": "Oak", "offer": "Half off", "style": {"type": "serif"}}},
    )
    changes = {"price": "8", "offer": "", "style": {"emphasis": "price"}}
    model.script = [reply(edit(id="n1", recipe={"layout": changes}))]
    after = talk.say("Make it 8, and no offer")["effects"][0]["after"]["recipe"]["layout"]
    assert (after["price"], after["brand"], after["offer"]) == ("8", "Oak", "")
    assert (after["style"]["type"], after["style"]["emphasis"]) == ("serif", "price")


def test_a_new_poster_needs_its_whole_layout(canvas, talk, model):
    model.script = [reply(edit(id="poster", kind="image", recipe={"layout": {"headline": "Sale"}})), reply("Sorry.")]
    assert (talk.say("A poster"), model.results()) == (None, ["Error: layout.composition: Field required"])


def test_a_small_edit_never_overwrites_what_was_typed_meanwhile(studio, canvas, talk, model):
    studio.ok("PUT", "/preferences", {"confirm_small_edits": False})
    node = canvas.create("text", title="Title")
    model.script = [reply(lambda: canvas.edit(node, title="Mine"), edit(id="n1", title="The agent's"))]
    assert (talk.say("Rename it", node_ids=[node])["kind"], canvas.node(node)["title"]) == ("batch", "Mine")


def test_a_confirmed_node_that_had_to_wait_is_not_asked_about_again(canvas, talk, model, provider):
    scene = canvas.create("image", recipe={"prompt": "A table"})
    layout = {"composition": "cover", "headline": "Sale"}
    poster = canvas.create("image", recipe={"layout": layout}, inputs=[{"node_id": scene, "role": "scene"}])
    changes = [{"id": "n1", "recipe": {"prompt": "A desk"}}, {"id": "n2", "recipe": {"ratio": "1:1"}}]
    model.script = [reply(call("edit", nodes=changes, generate=True)), reply(call("generate", ids=["n2"]))]
    talk.approve(talk.approve(talk.say("A desk, and square")))
    assert (talk.go_on(), canvas.node(poster)["state"]) == (None, "done")
