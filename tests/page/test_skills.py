import shutil

import pytest
from playwright.sync_api import expect

from tests.support.chat import call, reply


@pytest.mark.parametrize("form", ["folder", "zip"])
def test_a_skill_is_added_mentioned_and_removed(screen, canvas, talk, model, tmp_path, form):
    folder = tmp_path / "haiku"
    (folder / "references").mkdir(parents=True)
    (folder / "SKILL.md").write_text("---\nname: haiku\ndescription: Short verse\n---\nCount syllables.", "utf-8")
    (folder / "references" / "seasons.md").write_text("Frogs mean spring.", "utf-8")
    model.script = [reply(call("read", id="haiku/references/seasons.md")), reply("An old pond.")]
    screen.open(canvas)
    screen.button("Settings").click()
    screen.find("tab", "Skills").click()
    screen.choose_files(f"Add a {form}", folder if form == "folder" else shutil.make_archive(folder, "zip", folder))
    expect(screen.text("Added: haiku")).to_be_visible()
    screen.button("Close").click()

    screen.input.press_sequentially("A verse @hai")
    expect(screen.find("listbox", "Mention a node, role or Skill").get_by_role("option")).to_contain_text(
        ["Short verse"]
    )
    screen.input.press("Enter")
    expect(screen.input).to_have_value("A verse ")
    screen.input.press("Enter")
    expect(screen.text("An old pond.")).to_be_visible()
    assert (talk.thread()["messages"][0]["guides"], model.results()) == (["haiku"], ["Frogs mean spring."])

    screen.button("Settings").click()
    screen.find("tab", "Skills").click()
    screen.button("Remove haiku").click()
    expect(screen.find("heading", "haiku")).to_have_count(0)
