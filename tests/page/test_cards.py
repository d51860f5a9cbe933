from playwright.sync_api import expect

from tests.page.screen import deliver
from tests.support import scripts
from tests.support.chat import call, reply


def test_a_card_is_answered_half_in_the_chat_and_the_rest_by_keyboard(screen, canvas, talk, model):
    price = {"key": "price", "text": "What price?", "type": "text", "fact": True}
    noted = call("note", fields=[{"key": "price", "value": "$9", "quote": "costs $9"}])
    model.script = [reply(call("ask", questions=[price, scripts.MOOD])), reply("Noted.", noted), reply("Thanks.")]
    talk.say("A poster")
    screen.open(canvas)
    screen.find("textbox", "Your answer").fill("Half a thought")
    screen.say("It costs $9")
    screen.button("Answered in the chat").click()
    expect(screen.log.get_by_role("article").filter(has_text="It costs $9")).to_be_focused()

    screen.button("Waiting for you").press("Enter")
    for key in ("ArrowDown", "Enter"):
        screen.page.keyboard.press(key)
    expect(screen.find("region", "Questions").get_by_role("definition")).to_contain_text(["$9", "Cool"])
    assert {key: field["value"] for key, field in talk.brief().items()} == {"price": "$9", "mood": "Cool"}


def test_files_in_the_input_box_reach_the_agent_in_one_turn_with_the_answers(screen, canvas, talk, model):
    model.script = [reply(call("ask", questions=[scripts.MOOD])), reply("Got both.")]
    talk.say("A poster")
    screen.open(canvas)
    screen.find("radio", "Cool").check()
    deliver("drop", screen.find("complementary", "Chat"), {"menu.txt": b"Oolong"})
    expect(screen.button("Remove menu.txt")).to_be_visible()
    screen.button("Send answers").click()
    expect(screen.text("Got both.")).to_be_visible()
    expect(screen.button("Remove menu.txt")).to_have_count(0)
    _, turn = map(str, model.requests)
    assert "menu.txt" in turn
    assert "→ Cool" in turn


def test_a_proposal_shows_what_changed_and_the_old_one_stays(screen, canvas, talk, model, provider):
    second = scripts.propose(scripts.scene("dawn", "Dawn"), scripts.scene("noon", "Noon"), content="A cool pair.")
    model.script = [reply(scripts.PLAN, scripts.TWO_SCENES), reply(second)]
    talk.decide(talk.say("Two pictures"), "decline", changes="Cooler")
    screen.open(canvas)
    changed = screen.find("region", "Changed since v1")
    expect(changed.get_by_role("definition")).to_have_text(["Noon", "Dusk"])
    expect(changed.get_by_role("insertion")).to_have_text("A cool pair.")
    expect(screen.find("region", "Proposal v2")).to_contain_text("About $0.088")
    prompt = screen.find("listitem", "Noon").get_by_role("definition")
    expect(prompt).to_have_count(0)
    screen.find("listitem", "Noon").get_by_text("Words and settings").click()
    expect(prompt).to_be_visible()
    screen.find("region", "Proposal v1").get_by_text("Details").click()
    expect(screen.find("listitem", "Dusk")).to_be_visible()


def test_a_batch_shows_before_and_after_and_can_be_undone(screen, canvas, talk, model):
    canvas.create("text", title="Note", text="Autumn")
    canvas.create("text", title="Scrap", text="Old words")
    nodes = [{"id": "n1", "text": "Winter", "move": [100, 0]}, {"id": "n2", "delete": True}]
    model.script = [reply(call("edit", summary="New season", nodes=nodes)), reply("Done.")]
    talk.say("Change it")
    screen.open(canvas)
    card = screen.find("region", "Canvas changes")
    expect(card.get_by_role("deletion")).to_contain_text(["Autumn", "x 0", "Old words"])
    expect(card.get_by_role("insertion")).to_contain_text(["Winter", "x 100"])
    screen.button("Confirm").click()
    expect(screen.nodes).to_contain_text(["Winter"])
    screen.button("Undo this batch").click()
    expect(screen.nodes).to_contain_text(["Autumn", "Old words"])
    screen.page.reload()
    expect(screen.button("Undone")).to_be_disabled()


def test_a_batch_that_only_generates_says_so_and_that_it_is_free(screen, canvas, talk, model):
    canvas.create("image", title="Menu", recipe={"layout": {"composition": "gallery", "headline": "Tea"}})
    model.script = [reply(call("generate", ids=["n1"]))]
    talk.say("Go on")
    screen.open(canvas)
    expect(screen.find("region", "Canvas changes")).to_contain_text("Generate “Menu”?This is free.")


def test_the_plan_leads_to_its_evidence_and_keeps_removed_steps(screen, canvas, talk, model):
    write, check, print_it = ({"key": title.lower(), "title": title} for title in ("Write", "Check", "Print"))
    model.script = [
        reply("The slogan.", call("plan", steps=[write, print_it], delivered="write")),
        reply("Very well.", call("plan", steps=[write, check], reason="Nothing is printed.")),
    ]
    talk.say("A slogan")
    talk.say("Online only")
    screen.open(canvas)
    screen.page.get_by_role("button", name="Plan 1/2").click()
    expect(screen.text("written in the chat")).to_be_visible()
    screen.button("Write").click()
    expect(screen.log.get_by_role("article").filter(has_text="The slogan.")).to_be_focused()
    screen.text("1 revision").click()
    for text in ("Nothing is printed.", "Removed: Print"):
        expect(screen.text(text)).to_be_visible()


def test_the_words_before_a_tall_card_stay_in_view_and_only_changed_lines_are_marked(screen, canvas, talk, model):
    menu = "Noodles\nRice\nTea"
    for _ in range(8):
        canvas.create("text", text=menu)
    nodes = [{"id": f"n{at}", "text": menu.replace("Rice", "Rice\nSoup")} for at in range(1, 9)]
    model.script = [reply("I suggest declining this.", call("edit", nodes=nodes))]
    screen.open(canvas)
    screen.say("Add soup")
    card = screen.find("region", "Canvas changes")
    expect(card.get_by_role("insertion")).to_have_text(["Soup"] * 8)
    expect(card.get_by_role("deletion")).to_have_count(0)
    expect(card.get_by_role("insertion").last).not_to_be_in_viewport()
    expect(screen.text("I suggest declining this.")).to_be_in_viewport(ratio=1)
