"""One visit to a board with a cold cache: how soon it is painted, and how long its frames take under real input."""

import asyncio
import base64
import io
import math
import mimetypes
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from PIL import Image, ImageChops
from playwright.async_api import Browser, CDPSession, Page

from tests.support.studio import Studio

GESTURES = ("pan", "zoom", "drag")
FRAMES = 120
QUIET_SECONDS = 1
CONTROL = 2
# Between a pixel's strongest and weakest channel. The page itself is grey.
COLOURED = 24
LEAST_COLOUR = 0.05

RECORD_FRAMES = """(most) => new Promise((resolve) => {
    const times = [];
    window.isOver = false;
    requestAnimationFrame(function tick() {
        times.push(performance.now());
        if (times.length <= most && !window.isOver) requestAnimationFrame(tick);
        else resolve(times.slice(1).map((time, at) => time - times[at]));
    });
})"""
IS_LOADED = """() => document.querySelector("section canvas[aria-busy=false], .react-flow__node img")
    && [...document.images].every((image) => {
        const { left, right, top, bottom } = image.getBoundingClientRect();
        const view = document.querySelector("section[aria-label=Canvas]").getBoundingClientRect();
        return image.complete || right < view.left || left > view.right || bottom < view.top || top > view.bottom;
    })"""


@dataclass
class Visit:
    open_seconds: float
    size: str = ""
    frames: dict[str, list[float]] = field(default_factory=dict)


async def visit(browser: Browser, studio: Studio, path: str, files: Path | None = None, seconds: float = 20) -> Visit:
    """`files` are served under /baseline/. What is not reached within `seconds` is left out."""
    done = Visit(open_seconds=seconds)
    async with await browser.new_context(viewport={"width": 1440, "height": 900}, locale="en-US") as context:
        await context.request.get(studio.link, max_redirects=0)
        page = await context.new_page()
        page.set_default_timeout(0)
        session = await context.new_cdp_session(page)
        if files:
            await serve(session, files)
        # Only the baseline may run out of time.
        with suppress(*([TimeoutError] if files else [])):
            async with asyncio.timeout(seconds if files else 3 * seconds):
                done.open_seconds = await time_opening(page, session, studio.address + path)
                box = await page.locator("section[aria-label=Canvas]").bounding_box()
                assert box
                done.size = f"{box['width']},{box['height']}"
                x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
                for gesture in GESTURES:
                    done.frames[gesture] = await time_gesture(page, session, gesture, x, y)
                if not files:
                    await check_the_drag(page)
    return done


async def serve(session: CDPSession, files: Path) -> None:
    """From the studio's own origin, and without intercepting any other request."""

    async def answer(event: dict[str, Any]) -> None:
        file = files / urlsplit(event["request"]["url"]).path.removeprefix("/baseline/")
        headers = [{"name": "Content-Type", "value": mimetypes.guess_type(file)[0]}]
        response = {
            "responseCode": 200,
            "responseHeaders": headers,
            "body": base64.b64encode(file.read_bytes()).decode(),
        }
        await session.send("Fetch.fulfillRequest", {"requestId": event["requestId"], **response})

    session.on("Fetch.requestPaused", answer)
    await session.send("Fetch.enable", {"patterns": [{"urlPattern": "*/baseline/*"}]})


async def time_opening(page: Page, session: CDPSession, address: str) -> float:
    """From navigation to the first frame on the screen with 95% of the settled frame's coloured pixels."""
    shots: list[tuple[float, str]] = []

    async def keep(frame: dict[str, Any]) -> None:
        shots.append((frame["metadata"]["timestamp"], frame["data"]))
        await session.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    session.on("Page.screencastFrame", keep)
    # Filming takes a core's time, and no picture can be painted before the board has come.
    async with page.expect_response("**/api/canvases/*"):
        await page.goto(address, wait_until="commit")
    await session.send("Page.startScreencast", {"format": "jpeg", "quality": 70, "maxWidth": 480})
    # A page that is too busy to paint is quiet too, so it must first be loaded and then stay still, in colour.
    settled = 0.0
    while settled < LEAST_COLOUR:
        await asyncio.sleep(QUIET_SECONDS)
        is_loaded, before = await page.evaluate(IS_LOADED), len(shots)
        await asyncio.sleep(QUIET_SECONDS)
        settled = coloured_share(shots[-1][1]) if is_loaded and len(shots) == before > 0 else 0
    session.remove_listener("Page.screencastFrame", keep)
    await session.send("Page.stopScreencast")
    painted = next(at for at, shot in shots if coloured_share(shot) >= 0.95 * settled)
    return painted - float(await page.evaluate("performance.timeOrigin")) / 1000


def coloured_share(shot: str) -> float:
    red, green, blue = Image.open(io.BytesIO(base64.b64decode(shot))).convert("RGB").split()
    strongest = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    weakest = ImageChops.darker(ImageChops.darker(red, green), blue)
    return sum(ImageChops.subtract(strongest, weakest).histogram()[COLOURED:]) / (red.width * red.height)


def input_for(gesture: str, step: int, x: float, y: float) -> dict[str, Any]:
    """Each gesture goes once round a loop. The zoom goes out to about half, and back."""
    turn = 2 * math.pi * step / FRAMES
    if gesture == "drag":
        at = {"x": x + 200 * math.sin(turn), "y": y + 120 * (1 - math.cos(turn)) + step / 4}
        return {"type": "mouseMoved", "button": "left", "buttons": 1, **at}
    wheel = {"type": "mouseWheel", "x": x, "y": y}
    if gesture == "pan":
        return wheel | {"deltaX": 14 * math.cos(turn), "deltaY": 14 * math.sin(turn)}
    return wheel | {"deltaX": 0, "deltaY": 1.8 * math.sin(turn), "modifiers": CONTROL}


async def time_gesture(page: Page, session: CDPSession, gesture: str, x: float, y: float) -> list[float]:
    """Input comes at the screen's rate, as a hand's does, whether or not the page keeps up."""
    await page.mouse.move(x, y)
    if gesture == "drag":
        await page.mouse.down()
    recording = asyncio.create_task(page.evaluate(RECORD_FRAMES, FRAMES))
    start, sent = time.perf_counter(), []
    try:
        for step in range(FRAMES):
            sent.append(asyncio.create_task(session.send("Input.dispatchMouseEvent", input_for(gesture, step, x, y))))
            await asyncio.sleep(start + len(sent) / 60 - time.perf_counter())
        await asyncio.gather(*sent)
        # Idle frames after the last input would flatter a slow page.
        await page.evaluate("window.isOver = true")
        frames: list[float] = await recording
    finally:
        for task in (recording, *sent):
            task.cancel()
    if gesture != "drag":
        await asyncio.sleep(0.3)
    return frames


async def check_the_drag(page: Page) -> None:
    """It must have moved a node. That is then taken back, for the next visit."""
    async with page.expect_response("**/batches"):
        await page.mouse.up()
    async with page.expect_response("**/undo"):
        await page.keyboard.press("Control+z")
