"""Homes that earlier versions left behind, kept in tests/homes under their database's version.

`python -m tests.support.old_homes` adds this version's. Each holds a layout, a paid picture, an open cost card, an open
proposal and a clip that its provider is still making. Its keys are the tests' fake ones.
"""

import base64
import json
import re
import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from tests.support import images, scripts
from tests.support.ark import Ark
from tests.support.chat import ChatModel, call, reply
from tests.support.servers import studio_in_thread
from tests.support.studio import until

HOMES = Path(__file__).parent.parent / "homes"
VAULT_KEY = "fake-vault-key-for-tests-000000000000000000"


def lay_out(kept, home, **standins):
    """As that version left it, but with the stand-ins' present addresses. Returns what the studio showed then."""
    home.mkdir(mode=0o700)
    (home / "vault.key").write_text(VAULT_KEY, encoding="utf-8")
    for key, content in json.loads((kept / "files.json").read_text(encoding="utf-8")).items():
        (home / "files" / key).parent.mkdir(parents=True, exist_ok=True)
        (home / "files" / key).write_bytes(base64.b64decode(content))
    dump = (kept / "database.sql").read_text(encoding="utf-8")
    for name, standin in standins.items():
        dump = dump.replace(f"{name}.invalid", f"127.0.0.1:{standin.server_port}")
    with closing(sqlite3.connect(home / "greenlight.db")) as connection:
        connection.executescript(dump)
    return json.loads((kept / "shown.json").read_text(encoding="utf-8"))


def small_picture(exchange):
    data = base64.b64encode(images.picture((16, 16), "PNG", seed=1)).decode()
    exchange.send(200, {"created": 1, "data": [{"b64_json": data}], "usage": images.USAGE})


def shown_nodes(canvas):
    return [
        [node["id"], node["title"], node["text"], [take["asset"]["id"] for take in node["takes"]]]
        for node in canvas.nodes()
    ]


def work(studio, model, provider, ark):
    studio.connect_chat(model)
    studio.connect_images(provider)
    studio.connect_video(ark)
    provider.unscripted, ark.first_status = small_picture, "running"
    canvas, photo = studio.new_canvas(), studio.upload(images.picture((16, 12), "PNG"), "主图.png")
    product = canvas.create("image", photo, title="主图")
    canvas.create("text", title="Copy", text="春茶 Spring tea")
    canvas.create("image", title="Poster", recipe={"layout": {"composition": "gallery", "headline": "春茶"}})
    canvas.generate(cup := canvas.create("image", title="Cup", recipe={"prompt": "A cup"}))
    canvas.ended(cup)
    canvas.create("image", title="Mug", recipe={"prompt": "A mug"}, inputs=[{"node_id": product}])
    canvas.generate(clip := canvas.create("video", title="Clip", recipe={"prompt": "Rain"}))
    until(lambda: canvas.node(clip)["job"]["state"] == "running")
    model.script = [reply("Here is its price.", call("generate", ids=["n5"])), reply("Two ideas.", scripts.TWO_SCENES)]
    quoted, proposed = canvas.new_talk(), canvas.new_talk()
    assert quoted.say("Make the mug", asset_ids=[studio.upload("春茶 ¥99".encode(), "brief.txt")])["total"]
    assert proposed.say("Two pictures of my cup")
    return {
        "at": datetime.now(UTC).isoformat(),
        "canvas": canvas.id,
        "nodes": shown_nodes(canvas),
        "money": canvas.money(),
        "quoted": quoted.id,
        "proposed": proposed.id,
        "clip_order": ark.requests[0],
    }


def make():
    with (
        tempfile.TemporaryDirectory() as folder,
        ChatModel() as model,
        images.ImageProvider() as provider,
        Ark() as ark,
    ):
        (home := Path(folder)).joinpath("vault.key").write_text(VAULT_KEY, encoding="utf-8")
        with studio_in_thread(home) as studio, closing(sqlite3.connect(home / "greenlight.db")) as connection:
            shown = work(studio, model, provider, ark)
            # While it runs, so this is what a kill would leave.
            connection.execute("BEGIN")
            [(version,)] = connection.execute("SELECT * FROM alembic_version")
            dump = "\n".join(connection.iterdump())
        for name, standin in {"chat": model, "images": provider, "video": ark}.items():
            dump = re.sub(rf"127\.0\.0\.1:{standin.server_port}\b", f"{name}.invalid", dump)
        found = sorted(path for path in (home / "files").rglob("*") if path.is_file())
        files = {
            path.relative_to(home / "files").as_posix(): base64.b64encode(path.read_bytes()).decode() for path in found
        }
    shutil.rmtree(kept := HOMES / version, ignore_errors=True)
    kept.mkdir(parents=True)
    (kept / "database.sql").write_text(f"{dump}\n", encoding="utf-8")
    for name, content in {"files": files, "shown": shown}.items():
        (kept / f"{name}.json").write_text(json.dumps(content, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    make()
