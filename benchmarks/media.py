"""The built-in renderers, through a real server and the real command."""

import io
import math
import statistics
import struct
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import av
from PIL import Image

from benchmarks.stage import PHOTO, photo, stage
from greenlight.media.posters.layout import COMPOSITIONS
from tests.support.servers import GREENLIGHT, environment
from tests.support.studio import Studio, new_id, until

TARGETS = {
    "poster_edit_ms": "≤ 300",
    "terminal_two_posters_s": "≤ 5",
    "photo_24mp_ms": "≤ 400",
    "cut_x_realtime": "≤ 0.25",
}
RUNS = 5
CUT_RUNS = 3
SHOTS, SHOT_SECONDS = 12, 5
# As several models would give them.
FOOTAGE = [((1280, 720), 24), ((1920, 1080), 30), ((720, 1280), 25), ((1280, 720), 24)]
SAMPLE_RATE = 44_100


def measure() -> dict[str, float]:
    with stage() as (studio, _, _):
        edits = poster_edits(studio)
        photos = [photo((6000, 4000), "JPEG", seed) for seed in range(RUNS)]
        figures = {
            "poster_edit_ms": max(edits.values()) * 1e3,
            "poster_edit_fastest_ms": min(edits.values()) * 1e3,
            "photo_24mp_ms": median(lambda at: preview(studio, photos[at])) * 1e3,
            "pillow_alone_ms": median(lambda at: Image.open(io.BytesIO(photos[at])).thumbnail((1024, 1024))) * 1e3,
            "cut_x_realtime": cut(studio) / (SHOTS * SHOT_SECONDS),
        }
    figures["terminal_two_posters_s"] = median(two_posters)
    return {key: round(value, 3 if value < 10 else 0) for key, value in figures.items()}


def median(work: Callable[[int], object], runs: int = RUNS) -> float:
    seconds = []
    for at in range(runs):
        started = time.perf_counter()
        work(at)
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds)


def preview(studio: Studio, data: bytes) -> None:
    studio.get(f"/assets/{studio.upload(data)}/preview").raise_for_status()


def poster_edits(studio: Studio) -> dict[str, float]:
    """For each composition: the price is changed, and what is stale is made again."""
    product, seconds = studio.upload(photo((3000, 2000), "JPEG")), {}
    for composition in COMPOSITIONS:
        canvas = studio.new_canvas()
        sources = {"price": canvas.create("fact", text="¥99"), "product": canvas.create("image", product)}
        layout = {"composition": composition, "headline": "秋日第一杯", "subline": "Slow mornings", "price": "{price}"}
        inputs = [{"node_id": node, "role": role} for role, node in sources.items()]
        canvas.generate(poster := canvas.create("image", recipe={"layout": layout}, inputs=inputs))
        canvas.ended(poster)

        def edit(at: int, canvas=canvas, price=sources["price"], poster=poster) -> None:
            canvas.edit(price, text=f"¥{89 - at}")
            studio.ok("POST", f"/canvases/{canvas.id}/refresh", {"id": new_id()})
            until(lambda: len(canvas.node(poster)["takes"]) == at + 2)

        seconds[composition] = median(edit)
    return seconds


def two_posters(_: int) -> None:
    """In a new home each time, so that the database is made too."""
    with tempfile.TemporaryDirectory() as folder:
        brief, out = PHOTO.with_name("brief.txt").read_text(encoding="utf-8"), Path(folder, "out")
        command = [*GREENLIGHT, "run", brief, "--attach", PHOTO, "--yes", "--out", out]
        subprocess.run(command, env=environment(Path(folder, "home")), check=True, capture_output=True)
        assert len(list(out.glob("*.png"))) == 2


def cut(studio: Studio) -> float:
    canvas, clips = studio.new_canvas(), [studio.upload(footage(*each), "clip.mp4") for each in FOOTAGE]
    group = canvas.create("group", title="Episode")
    for number in range(1, SHOTS + 1):
        shot = {"number": number, "dialogue": f"第 {number} 镜：你到底还要瞒我多久？\nHow long did you mean to wait?"}
        canvas.create("video", clips[number % len(clips)], shot=shot, group_id=group)

    def render(at: int) -> None:
        studio.ok("POST", f"/nodes/{group}/cut", {"id": new_id()})
        while canvas.board()["jobs_at_work"]:
            time.sleep(0.1)
        made = canvas.nodes()[-1]["takes"][at]["asset"]
        assert (made["height"], round(made["seconds"]), made["has_sound"]) == (720, SHOTS * SHOT_SECONDS, True)

    return median(render, CUT_RUNS)


def footage(size: tuple[int, int], rate: int) -> bytes:
    """A pan across the grainy photo, with a tone."""
    frames = rate * SHOT_SECONDS
    wide, file = Image.open(io.BytesIO(photo((size[0] + 2 * frames, size[1] + frames), "JPEG"))), io.BytesIO()
    with av.open(file, "w", "mp4") as container:
        video = container.add_stream("libx264", rate, {"preset": "superfast"}, width=size[0], height=size[1])
        audio = container.add_stream("aac", SAMPLE_RATE, layout="mono")
        tone = av.AudioFrame("s16", "mono", SAMPLE_RATE * SHOT_SECONDS)
        tone.planes[0].update(
            struct.pack(f"{tone.samples}h", *(int(8000 * math.sin(at / 16)) for at in range(tone.samples)))
        )
        tone.sample_rate, tone.pts = SAMPLE_RATE, 0
        container.mux(audio.encode(tone) + audio.encode())
        for at in range(frames):
            container.mux(
                video.encode(av.VideoFrame.from_image(wide.crop((2 * at, at, 2 * at + size[0], at + size[1]))))
            )
        container.mux(video.encode())
    return file.getvalue()
