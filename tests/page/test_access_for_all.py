"""axe finds nothing serious on any screen or card, in either theme."""

from pathlib import Path

from playwright.sync_api import expect

from tests.page.test_services import WORKFLOW, import_workflow, pick
from tests.support import scripts
from tests.support.chat import call, reply
from tests.support.standin import error
from tests.support.studio import VIDEO_MODEL

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
SERIOUS = """async () => {
    const found = [];
    for (const theme of ["light", "dark"]) {
        document.documentElement.dataset.theme = theme;
        for (const fade of document.getAnimations()) if (fade instanceof CSSTransition) fade.finish();
        const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
        for (const { id, impact, nodes } of violations) {
            if (["serious", "critical"].includes(impact)) found.push(...nodes.map((node) => [theme, id, node.html]));
        }
    }
    return found;
}"""


def check(screen, landmark):
    expect(landmark).to_be_visible()
    if not screen.page.evaluate("'axe' in window"):
        screen.page.evaluate(AXE.read_text("utf-8"))
    assert screen.page.evaluate(SERIOUS) == []


def test_home_and_settings(screen, studio):
    check(screen, screen.button("Try the example"))
    screen.button("Settings").click()
    expect(screen.find("region", "Connect a service")).to_be_visible()
    for tab in screen.page.get_by_role("tab").all():
        tab.click()
        check(screen, screen.page.get_by_role("tabpanel"))
    studio.new_canvas()
    studio.ok("DELETE", f"/canvases/{(trashed := studio.new_canvas()).id}")
    for address, landmark in {
        "/": screen.find("link", "Untitled canvas"),
        "/trash": screen.button("Restore"),
        f"/canvas/{trashed.id}": screen.button("Use these lines"),
        "/nowhere": screen.find("link", "All canvases"),
    }.items():
        screen.page.goto(screen.address + address)
        check(screen, landmark)
    screen.page.context.clear_cookies()
    screen.page.goto(screen.address)
    check(screen, screen.button("Sign in"))


def test_the_form_of_a_service(screen, model, ark):
    screen.button("Settings").click()
    check(screen, screen.find("region", "Connected"))
    pick(screen, "Volcengine Ark", among="Connected")
    screen.button(f"Edit {VIDEO_MODEL}").click()
    screen.text("What it can do").click()
    check(screen, screen.find("combobox", "Given frames"))
    screen.button("All services").click()
    pick(screen, "ComfyUI")
    import_workflow(screen, WORKFLOW)
    check(screen, screen.text("Other inputs"))


def test_cards_and_panels(screen, canvas, talk, model, provider):
    delete = call("edit", summary="Drop one", nodes=[{"id": "n2", "delete": True}])
    model.script = [*scripts.question_to_review()[:2], reply(delete)]
    provider.script = [error(400)]
    talk.say("Two pictures")
    screen.open(canvas)
    screen.find("radio", "Warm").check()
    for name in ("Send answers", "Approve", "Approve $0.088"):
        check(screen, screen.button(name))
        screen.button(name).click()
    check(screen, screen.button("Confirm"))

    screen.page.get_by_role("button", name="Brief").click()
    screen.page.get_by_role("button", name="Plan").click()
    screen.input.press("@")
    check(screen, screen.page.get_by_role("listbox"))
    for name in ("Jobs", "Spent", "large"):
        screen.page.get_by_role("button", name=name).first.click()
        expect(screen.page.get_by_role("dialog")).not_to_contain_text("Loading")
        check(screen, screen.page.get_by_role("dialog"))
        screen.page.keyboard.press("Escape")
    screen.page.reload()
    screen.node("Dawn").click()
    check(screen, screen.find("complementary", "Inspector"))


def test_each_pane_of_a_phone_has_its_landmarks(screen, canvas):
    screen.page.set_viewport_size({"width": 390, "height": 844})
    screen.open(canvas)
    screen.page.evaluate(AXE.read_text("utf-8"))
    for pane in ("Chat", "Canvas"):
        screen.find("tab", pane).click()
        found = screen.page.evaluate("axe.run({ preload: false, runOnly: ['best-practice'] })")
        assert [(each["id"], each["nodes"][0]["html"]) for each in found["violations"]] == []
