import httpx2
import pytest
from pydantic import TypeAdapter

from greenlight.api.views.cards import CardView
from greenlight.cli import cards, console
from greenlight.cli.client import Client
from greenlight.cli.saving import save_results
from tests.support.chat import call, reply
from tests.support.scripts import propose

EMAIL = "Dear all,\n" + "Some news.\n" * 60 + "See you on 14 August."


@pytest.fixture
def proposal(talk, model):
    layout = {"composition": "gallery", "headline": "Save the date", "pixels": "1500x500"}
    banner = {"id": "banner", "kind": "image", "title": "Banner", "recipe": {"ratio": "16:9", "layout": layout}}
    texts = [{"id": name.lower(), "kind": "text", "title": name, "text": EMAIL} for name in ("Email", "Letter")]
    model.script, model.unscripted = [reply(propose(banner, *texts))], reply("Done.")
    card = talk.say("Write to my guests")
    talk.approve(card)
    return card


def printed(card):
    with console.out.capture() as captured:
        cards.show(TypeAdapter(CardView).validate_python(card))
    return [line.strip("│ ") for line in captured.get().splitlines()]


def test_a_card_prints_all_that_is_approved_and_the_real_size(talk, model, proposal):
    lines = printed(proposal)
    assert (lines.count("See you on 14 August."), "1500×500" in lines, "16:9" in lines) == (2, True, False)
    model.script = [reply(call("edit", nodes=[{"id": "email", "text": EMAIL.replace("14", "21")}]))]
    assert printed(talk.say("It is the 21st"))[-4:-1] == [
        "Some news.",
        "- See you on 14 August.",
        "+ See you on 21 August.",
    ]


def test_saving_again_gives_the_plain_name_to_the_current_file_unless_the_user_edited_it(
    studio, canvas, talk, proposal, tmp_path
):
    (out := tmp_path / "out").mkdir()
    client = Client(httpx2.Client(base_url=studio.address, headers=studio.headers, trust_env=False))
    save_results(client, talk.id, out)
    (out / "Letter.md").write_text("Mine")
    for title in ("Email", "Letter"):
        canvas.edit(title, text="21 August")
    for _ in range(2):
        assert [path.name for path in save_results(client, talk.id, out)] == ["Email.md", "Letter (2).md"]
    assert {path.relative_to(out).as_posix(): path.read_text() for path in out.rglob("*.md")} == {
        "Email.md": "21 August",
        "outdated/Email.md": EMAIL,
        "Letter.md": "Mine",
        "Letter (2).md": "21 August",
    }


def test_saving_goes_round_whatever_has_a_name_that_it_wants(studio, canvas, talk, proposal, tmp_path):
    (out := tmp_path / "out").mkdir()
    (out / "outdated").write_text("Mine")
    client = Client(httpx2.Client(base_url=studio.address, headers=studio.headers, trust_env=False))
    for text in ("21 August", "22 August"):
        save_results(client, talk.id, out)
        canvas.edit("Email", text=text)
    save_results(client, talk.id, out)
    names = ["outdated", "outdated (2)/Email.md", "outdated (2)/Email (2).md", "Email.md"]
    assert [(out / name).read_text() for name in names] == ["Mine", EMAIL, "21 August", "22 August"]
