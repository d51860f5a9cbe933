"""Each feature at its usual size and at ten times that, in milliseconds. Nothing may grow faster than its job."""

import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.stage import photo
from tests.support import scripts
from tests.support.ark import Ark
from tests.support.chat import ChatModel, call, reply
from tests.support.images import ImageProvider, picture
from tests.support.servers import GREENLIGHT, environment, studio_in_process
from tests.support.studio import Canvas, Studio, Talk, new_id

# Ten times the work, with some room for noise and for sorting.
TARGETS = {"worst_growth": "≤ 15"}
# Below this, a ratio says more about the clock than about the work.
FLOOR_MS = 10
NODES, FILES, SCRIPT_LINES, SHOTS, MESSAGES, ITEMS, CANVASES = 500, 50, 500, 12, 100, 10, 20


class Watch(dict[str, float]):
    @contextmanager
    def __call__(self, name: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self[name] = round((time.perf_counter() - started) * 1000)


def measure() -> dict[str, float]:
    return at_both_sizes(at_size)


def at_both_sizes(timed: Callable[[int], Watch]) -> dict[str, float]:
    usual, tenfold = timed(1), timed(10)
    figures = {f"{name}{size}_ms": times[name] for name in usual for size, times in (("", usual), ("_x10", tenfold))}
    return figures | {"worst_growth": round(max(tenfold[name] / max(usual[name], FLOOR_MS) for name in usual), 1)}


@contextmanager
def warm_studio(home: Path) -> Iterator[tuple[Studio, ChatModel]]:
    with ChatModel() as model, ImageProvider() as images, Ark() as ark, studio_in_process(home) as studio:
        studio.connect_chat(model)
        studio.connect_images(images)
        studio.connect_video(ark)
        model.unscripted = reply("Noted.")
        studio.new_canvas().new_talk().say("Load the chat libraries.")
        yield studio, model


def at_size(times: int) -> Watch:
    watch = Watch()
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home")
        with warm_studio(home) as (studio, model):
            for part in (board, episode, conversation, order):
                part(watch, studio, model, times)
        with watch("start"), studio_in_process(home) as studio:
            studio.ok("GET", "/studio")
        backup = Path(folder, "backup.zip")
        for command, where in (("backup", home), ("restore", Path(folder, "new"))):
            with watch(command):
                subprocess.run([*GREENLIGHT, command, backup], env=environment(where), check=True, capture_output=True)
    return watch


def pictures(studio: Studio, times: int) -> list[dict[str, Any]]:
    files = [studio.upload(picture((256, 256), seed=seed)) for seed in range(FILES * times)]
    return [
        {"op": "create", "node_id": new_id(), "kind": "image", "asset_id": files[at % len(files)]}
        | {"fields": {"frame": {"x": at % 70 * 400, "y": at // 70 * 400, "width": 320, "height": 320}}}
        for at in range(NODES * times)
    ]


def board(watch: Watch, studio: Studio, _: ChatModel, times: int) -> None:
    canvas, side = studio.new_canvas(), round(1500 * times**0.5)
    large = photo((side, side), "JPEG")
    with watch("upload"):
        studio.upload(large)
    creations = pictures(studio, times)
    with watch("paste"):
        canvas.apply(*creations).raise_for_status()
    with watch("open"):
        studio.get(f"/canvases/{canvas.id}").raise_for_status()
    with watch("save"):
        canvas.create("text", text="A note")
    with watch("tidy"):
        studio.ok("POST", f"/canvases/{canvas.id}/tidy", {"id": new_id()})
    with watch("handover"):
        studio.get(f"/canvases/{canvas.id}/handover").raise_for_status()
    with watch("export"):
        exported = studio.get(f"/canvases/{canvas.id}/export").raise_for_status().content
    with watch("import"):
        studio.ok("POST", "/canvases/import", data={"id": new_id()}, files={"file": ("canvas.zip", exported)})
    for _canvas in range(CANVASES * times):
        studio.new_canvas()
    with watch("list"):
        studio.ok("GET", "/canvases")


def script_for(model: ChatModel, times: int) -> bytes:
    """The model is left ready to read it and propose its shots."""
    script = "\n".join(f"△第{at}场，雨停了。\n林夏：这是第{at}次。" for at in range(SCRIPT_LINES * times // 2))
    nodes = [{"id": "lin", "kind": "subject", "title": "林夏", "text": "红色大衣"}]
    for at in range(1, SHOTS * times // 2 + 1):
        shot = {"number": at, "lines": f"a1:{2 * at - 1}-{2 * at}"}
        start = [{"id": f"frame-{at}", "role": "first_frame"}]
        nodes.append(scripts.scene(f"frame-{at}", "Frame", recipe={"prompt": "林夏回头", "ratio": "16:9"}))
        nodes.append({"id": f"shot-{at}", "kind": "video", "recipe": {"prompt": "推近"}, "shot": shot, "inputs": start})
    model.script = [reply(call("read", id="a1/script")), reply(scripts.propose(*nodes))]
    return script.encode()


def episode(watch: Watch, studio: Studio, model: ChatModel, times: int) -> None:
    canvas = studio.new_canvas()
    talk = canvas.new_talk()
    script = script_for(model, times)
    with watch("script_to_proposal"):
        proposal = talk.say("拍出来", asset_ids=[studio.upload(script, "剧本.txt")])
    with watch("approve_shots"):
        talk.approve(proposal)
    group = canvas.node("Shots")["id"]
    with watch("shot_table"):
        assert len(studio.ok("GET", f"/nodes/{group}/shots")["rows"]) == SHOTS * times // 2


def say(talk: Talk) -> None:
    talk.post("messages", id=new_id(), text="Another thought about the campaign. " * 5)
    while talk.studio.ok("GET", f"/conversations/{talk.id}", params={"length": 1})["conversation"]["status"] != "idle":
        time.sleep(0.005)


def long_talk(studio: Studio, model: ChatModel, times: int) -> Talk:
    talk: Talk = studio.new_canvas().new_talk()
    for _ in range(MESSAGES * times // 2):
        say(talk)
        model.requests.clear()
    return talk


def conversation(watch: Watch, studio: Studio, model: ChatModel, times: int) -> None:
    talk = long_talk(studio, model, times)
    with watch("reply"):
        say(talk)
    with watch("read_whole_talk"):
        talk.thread()


def prompts(canvas: Canvas, times: int) -> list[str]:
    return [canvas.create("image", recipe={"prompt": f"Cup {at}"}) for at in range(ITEMS * times)]


def order(watch: Watch, studio: Studio, _: ChatModel, times: int) -> None:
    canvas, run_id = studio.new_canvas(), new_id()
    wishes = [{"node_id": each} for each in prompts(canvas, times)]
    with watch("quote"):
        studio.ok("POST", f"/canvases/{canvas.id}/runs", {"id": run_id, "wishes": wishes})
        assert len(canvas.board()["run"]["items"]) == len(wishes)
    with watch("approve_quote"):
        studio.ok("POST", f"/runs/{run_id}/approve")
    while canvas.board()["jobs_at_work"]:
        time.sleep(0.2)
