"""The inputs of `growth` in the built page: milliseconds from a user's action until its result is on the screen."""

import tempfile
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Event

from playwright.sync_api import Page, sync_playwright

from benchmarks import growth
from benchmarks.canvas import QUIET, chromium
from benchmarks.growth import CANVASES, ITEMS, MESSAGES, SHOTS, Watch
from benchmarks.stage import photo
from tests.support.chat import ChatModel, reply
from tests.support.studio import Studio

TARGETS = growth.TARGETS
PHOTOS, PARAGRAPHS, PIECE_SECONDS = 10, 8, 0.01
PARAGRAPH = ["A **warm** opening, ", "then the product ", "in close-up, ", "and the price last. "] * 3 + ["\n\n"]
# Looked for at every frame, and by CSS: Playwright's own waits back off, and its roles are slow on a long page.
IS_SHOWN = """([selector, text, count]) =>
    [...document.querySelectorAll(selector)].filter((each) => !text || each.textContent.includes(text)).length >= count
"""
PAINTED = "new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))"
NODE, MESSAGE, INPUT = "[aria-roledescription=node]", "[role=log] article", "textarea[aria-label=Message]"


@dataclass
class User:
    page: Page
    studio: Studio
    model: ChatModel
    folder: Path

    def sees(self, selector: str, text: str = "", count: int = 1) -> None:
        self.page.wait_for_function(IS_SHOWN, arg=[selector, text, count], timeout=60_000)
        self.page.evaluate(PAINTED)

    def visits(self, path: str) -> None:
        self.page.goto(self.studio.address + path, wait_until="commit")

    def opens(self, canvas_id: str) -> None:
        self.visits(f"/canvas/{canvas_id}")
        self.sees(INPUT)

    def clicks(self, text: str, selector: str = "button") -> None:
        self.page.locator(selector, has_text=text).click(force=True)

    def drops(self, files: list[Path], x: int) -> None:
        session = self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": list(map(str, files)), "dragOperationsMask": 1}
        for stage in ("dragEnter", "dragOver", "drop"):
            session.send("Input.dispatchDragEvent", {"type": stage, "x": x, "y": 300, "data": data})


def measure() -> dict[str, float]:
    return growth.at_both_sizes(at_size)


def at_size(times: int) -> Watch:
    watch = Watch()
    with (
        tempfile.TemporaryDirectory() as folder,
        growth.warm_studio(Path(folder, "home")) as (studio, model),
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium(), args=QUIET) as browser,
    ):
        page = browser.new_page(locale="en-US", viewport={"width": 1440, "height": 900})
        page.goto(studio.link)
        user = User(page, studio, model, Path(folder))
        user.opens(studio.new_canvas().id)
        for part in PARTS:
            part(watch, user, times)
    return watch


def home(watch: Watch, user: User, times: int) -> None:
    for creation in growth.pictures(user.studio, times)[: CANVASES * times]:
        user.studio.new_canvas().apply(creation).raise_for_status()
    with watch("list"):
        user.visits("/")
        user.sees("main li img", count=CANVASES * times)


def board(watch: Watch, user: User, times: int) -> None:
    canvas, page, exported = user.studio.new_canvas(), user.page, user.folder / "canvas.zip"
    canvas.apply(*growth.pictures(user.studio, times)).raise_for_status()
    canvas.create("text", text="A note", frame={"x": -400, "y": 0, "width": 320, "height": 200})
    user.visits(f"/canvas/{canvas.id}?view=0,100,1")
    page.locator(NODE, has_text="A note").dblclick()
    user.sees(f"{NODE} textarea")
    with watch("save"):
        page.keyboard.insert_text(", edited")
        page.keyboard.press("Escape")
        user.sees("header [role=status]", "Saved")
    assert canvas.nodes()[-1]["text"] == "A note, edited"
    user.clicks("Hand over")
    with watch("export"):
        with page.expect_download() as download:
            user.clicks("Export", "[role=menuitem]")
        download.value.save_as(exported)
    user.visits("/")
    with page.expect_file_chooser() as chooser:
        user.clicks("Import")
    with watch("import"):
        chooser.value.set_files(exported)
        user.sees(INPUT)


def photos(watch: Watch, user: User, times: int) -> None:
    canvas, data = user.studio.new_canvas(), photo((1500, 1500), "JPEG")
    files = [user.folder / f"{at}.jpg" for at in range(PHOTOS * times)]
    for file in files:
        file.write_bytes(data + file.name.encode())  # Equal files would be stored once.
    user.opens(canvas.id)
    with watch("drop_photos"):
        user.drops(files, x=300)
        user.sees("[data-canvas]:not(:has([role=progressbar]))")
        user.sees("header [role=status]", "Saved")
    assert len(canvas.nodes()) == len(files)


def conversation(watch: Watch, user: User, times: int) -> None:
    talk, page = growth.long_talk(user.studio, user.model, times), user.page
    with watch("open_talk"):
        user.visits(f"/canvas/{talk.canvas.id}")
        user.sees(MESSAGE, "Noted.")
    with watch("scroll_to_its_start"):
        page.wait_for_function(
            "([selector, count]) => { const all = document.querySelectorAll(selector);"
            "all[0].scrollIntoView(); return all.length >= count }",
            arg=[MESSAGE, MESSAGES * times],
        )
    pause, written = partial(time.sleep, PIECE_SECONDS), Event()
    pieces = (part for piece in PARAGRAPH * PARAGRAPHS * times for part in (piece, pause))
    user.model.script = [reply(*pieces, "End.", written.set)]
    page.fill(INPUT, "Write it all out.")
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    page.keyboard.press("Enter")
    written.wait(60)
    user.sees(f"{MESSAGE}:last-child", "End.")
    # The model sets the pace, so this one is the time for which the page was busy.
    metrics = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
    watch["stream_busy"] = round(metrics["TaskDuration"] * 1000)


def episode(watch: Watch, user: User, times: int) -> None:
    script = user.folder / "剧本.txt"
    script.write_bytes(growth.script_for(user.model, times))
    user.opens(user.studio.new_canvas().id)
    user.page.fill(INPUT, "拍出来")
    with watch("attach_script"):
        user.drops([script], x=1300)
        user.sees(f"button[aria-label='Remove {script.name}']")
    with watch("script_to_proposal"):
        user.page.press(INPUT, "Enter")
        user.sees("button", "Approve")
    with watch("approve_shots"):
        user.clicks("Approve")
        user.sees("button", "Approve $")
    with watch("shot_table"):
        user.clicks("Shot table")
        user.sees(".shot-table tbody tr", count=SHOTS * times // 2)
    with watch("move_shot"):
        user.page.press("[aria-label='Move shot 1']", "ArrowDown")
        user.sees("[aria-label='Move shot 2']:focus")
    user.page.keyboard.press("Escape")
    with watch("key_frames"):
        user.clicks("Approve $")
        user.sees(f"{MESSAGE} li img", count=SHOTS * times // 2)


def order(watch: Watch, user: User, times: int) -> None:
    canvas = user.studio.new_canvas()
    growth.prompts(canvas, times)
    user.opens(canvas.id)
    user.page.press("[data-canvas]", "ControlOrMeta+a")
    with watch("quote"):
        user.clicks(f"Generate {ITEMS * times}")
        user.sees("aside li input", count=ITEMS * times)
    # From the same click, since a few jobs are all but done by the time that the page shows them approved.
    with watch("results"):
        with watch("approve_quote"):
            user.clicks("Approve $")
            user.sees("[data-canvas]:not(:has(aside li input))")
        user.sees("header:has(.lucide-list-video)", "Spent")  # A spinner stands there while any job runs.
    with watch("statement"):
        user.clicks("Spent")
        user.clicks("Every line", "[role=dialog] label")
        user.sees("[role=dialog] tbody tr", count=ITEMS * times)


PARTS = (home, board, photos, conversation, episode, order)
