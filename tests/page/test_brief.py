from playwright.sync_api import expect

from tests.support import files
from tests.support.chat import call, reply


def note(*fields):
    return call("note", fields=[{"key": key, "value": value, "quote": quote} for key, value, quote in fields])


def open_brief(screen, canvas):
    screen.open(canvas)
    screen.page.get_by_role("button", name="Brief").first.click()


def test_each_field_leads_to_its_source(screen, studio, canvas, talk, model):
    file = studio.upload(files.docx("Runs until 3 May."), "sale.docx")
    canvas.create("text", title="House style", text="Brand: Oak")
    fields = [("count", "2", "two posters"), ("date", "3 May", "UNTIL 3 May"), ("brand", "Oak", "Brand: Oak")]
    model.script = [reply(call("read", id="a1"), note(*fields, ("mood", "calm", ""))), reply("Line\n\n" * 60)]
    talk.say("Two posters, please", asset_ids=[file])
    open_brief(screen, canvas)
    expect(screen.text("Read sale.docx")).to_be_attached()
    expect(screen.find("listitem", "mood")).to_contain_text("Suggested")

    said = screen.log.get_by_text("Two posters, please")
    expect(said).not_to_be_in_viewport()
    screen.find("region", "Deliverable").get_by_role("button", name="Your message").click()
    expect(said).to_be_in_viewport()
    screen.listen()
    screen.button("House style").click()
    assert screen.page.evaluate("told.reveal") == [canvas.node("House style")["id"]]
    screen.find("listitem", "date").get_by_role("button", name="sale.docx").click()
    expect(screen.find("dialog", "sale.docx").get_by_role("mark")).to_have_text("until 3 May")


def test_fields_are_edited_added_and_removed_and_two_tabs_lose_nothing(screen, canvas, talk, model):
    model.script = [reply(note(("mood", "calm", ""))), reply("Noted.")]
    talk.say("A poster")
    open_brief(screen, canvas)
    other = screen.another_tab()
    for tab, value in ((screen, "wild"), (other, "tame")):
        tab.button("Edit mood").click()
        tab.find("textbox", "mood").fill(value)
    screen.button("Save").click()
    expect(screen.find("listitem", "mood")).to_contain_text("wildConfirmed")
    other.button("Save").click()
    expect(other.page.get_by_role("alert")).to_contain_text("changed in the meantime")
    expect(other.text("wild")).to_be_visible()
    expect(other.find("textbox", "mood")).to_have_value("tame")
    other.button("Save").click()
    expect(screen.find("listitem", "mood")).to_contain_text("tame")

    screen.button("Add a field").click()
    screen.find("textbox", "Name").fill("Ratio")
    screen.find("textbox", "Value").fill("3:4")
    screen.page.keyboard.press("Enter")
    expect(screen.find("region", "Deliverable")).to_contain_text("3:4")
    screen.button("Edit mood").click()
    screen.button("Remove").click()
    expect(screen.find("listitem", "mood")).to_have_count(0)
    assert list(talk.brief()) == ["ratio"]


def test_an_earlier_task_can_be_read(screen, canvas, talk, model):
    follow_up = call("task", action="follow_up", title="Poster")
    model.script = [reply(note(("goal", "copy", "Copy"))), reply("Here."), reply(follow_up), reply("Next.")]
    talk.say("Copy, please")
    talk.say("Now a poster")
    open_brief(screen, canvas)
    expect(screen.text("Follows up “copy”")).to_be_visible()
    screen.button("copy Done").click()
    expect(screen.find("listitem", "Goal")).to_contain_text("copy")
    expect(screen.button("Edit Goal")).to_have_count(0)
