"""A large board in the built page, and the same board in plain React Flow."""

import asyncio
import io
import math
import os
import random
import subprocess
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from shutil import which
from statistics import median

from PIL import Image
from playwright.async_api import async_playwright

from benchmarks.stage import photo
from benchmarks.visits import GESTURES, Visit, visit
from tests.programs import BROWSERS
from tests.support.servers import studio_in_process
from tests.support.studio import Studio, new_id

TARGETS = {
    "open_5000_s": "≤ 0.9",
    "open_5000_overview_s": "≤ 1.9",
    "frame_mean_ms": "≤ 18",
    "frame_p95_ms": "≤ 34",
}
COUNTS = (200, 1000, 5000)
ZOOMS = (0.5, 0.1)
ROUNDS = 3
NODE, PITCH = 320, 376
# The baseline can take minutes. One that is cut short is reported by what it had reached, which flatters it.
BASELINE_SECONDS = 30
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
WEB = Path(__file__).parent.parent / "web"

Figures = dict[str, float]


@dataclass
class Grid:
    canvas_id: str
    count: int
    # The middle of a node, so that a drag from the middle of the view takes hold of one.
    centre: tuple[int, int]

    def view(self, zoom: float) -> str:
        return f"view={self.centre[0]},{self.centre[1]},{zoom}"


def measure() -> Figures:
    with tempfile.TemporaryDirectory() as folder, studio_in_process(Path(folder, "home")) as studio:
        baseline = Path(folder, "baseline")
        build = [which("npx") or "npx", "vite", "build", "baseline", "--base=/baseline/", f"--outDir={baseline}"]
        subprocess.run(build, cwd=WEB, check=True, capture_output=True)
        assets = upload_photos(studio, max(COUNTS))
        return asyncio.run(compare(studio, [lay_out(studio, assets[:count]) for count in COUNTS], baseline))


def chromium() -> str | None:
    """The one that is installed, or else Playwright's own."""
    return next(filter(None, (which(os.path.expandvars(name)) for name in BROWSERS)), None)


def upload_photos(studio: Studio, count: int) -> list[str]:
    """Each is another part of one large photograph, in another tint."""
    whole = Image.open(io.BytesIO(photo((900, 900), "PNG"))).convert("RGB")

    def upload(seed: int) -> str:
        chance = random.Random(seed)
        left, top = chance.randrange(388), chance.randrange(388)
        gains = [chance.uniform(0.55, 1.15) for _ in range(3)]
        part = whole.crop((left, top, left + 512, top + 512))
        tinted = part.point([min(255, int(value * gain)) for gain in gains for value in range(256)])
        tinted.save(file := io.BytesIO(), "JPEG", quality=85)
        return str(studio.upload(file.getvalue(), f"Photo {seed + 1}"))

    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(upload, range(count)))


def lay_out(studio: Studio, assets: list[str]) -> Grid:
    """Each node is made from the one to its left, and the first of a row from the one above."""
    canvas, columns = studio.new_canvas(), math.ceil(math.sqrt(len(assets)))
    ids = [new_id() for _ in assets]
    operations = []
    for at, asset_id in enumerate(assets):
        row, column = divmod(at, columns)
        frame = {"x": column * PITCH, "y": row * PITCH, "width": NODE, "height": NODE}
        fields = {"frame": frame, "inputs": [{"node_id": ids[at - (1 if column else columns)]}] if at else []}
        operations.append({"op": "create", "node_id": ids[at], "kind": "image", "asset_id": asset_id, "fields": fields})
    canvas.apply(*operations).raise_for_status()
    middle = columns // 2 * PITCH + NODE // 2
    return Grid(canvas.id, len(assets), (middle, middle))


async def compare(studio: Studio, grids: list[Grid], baseline: Path) -> Figures:
    ours: defaultdict[tuple[int, float], list[Visit]] = defaultdict(list)
    theirs: defaultdict[tuple[int, float], list[Visit]] = defaultdict(list)
    cases = [(grid, zoom) for grid in grids for zoom in ZOOMS]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium(), args=QUIET)
        for grid, zoom in cases * ROUNDS:
            done = await visit(browser, studio, f"/canvas/{grid.canvas_id}?{grid.view(zoom)}")
            ours[grid.count, zoom].append(done)
        for grid, zoom in cases:
            path = f"/baseline/index.html?canvas={grid.canvas_id}&{grid.view(zoom)}&size={done.size}"
            theirs[grid.count, zoom].append(await visit(browser, studio, path, baseline, BASELINE_SECONDS))
    summary, details = summarise(ours)
    return summary | {f"baseline_{key}": value for key, value in summarise(theirs)[0].items()} | details


def summarise(visits: dict[tuple[int, float], list[Visit]]) -> tuple[Figures, Figures]:
    details: Figures = {}
    for (count, zoom), runs in visits.items():
        for gesture in GESTURES:
            if timed := [sorted(run.frames[gesture]) for run in runs if run.frames.get(gesture)]:
                name = f"{gesture}_{count}_at_{zoom * 100:.0f}"
                details[f"{name}_mean_ms"] = round(median(sum(each) / len(each) for each in timed), 1)
                details[f"{name}_p95_ms"] = round(median(each[int(len(each) * 0.95)] for each in timed), 1)
    near, far = (round(median(run.open_seconds for run in visits[max(COUNTS), zoom]), 2) for zoom in ZOOMS)
    worst = {
        f"frame_{kind}": max(value for key, value in details.items() if key.endswith(kind))
        for kind in ("mean_ms", "p95_ms")
    }
    return {"open_5000_s": near, "open_5000_overview_s": far, **worst}, details
