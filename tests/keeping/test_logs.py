import json
import logging
import socket
import sqlite3
import subprocess
from contextlib import closing

from greenlight.core import logs
from greenlight.core.settings import Settings
from tests.support.chat import ChatModel
from tests.support.images import ImageProvider
from tests.support.servers import GREENLIGHT, environment
from tests.support.standin import error
from tests.support.studio import CHAT_KEY, IMAGES_KEY, TOKEN, Studio, until

PROMPT = "an unreleased teapot"


def test_the_log_tells_what_happened_and_gives_nothing_away(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    variables = environment(tmp_path, port=port, log_format="json", log_level="info")
    command = [*GREENLIGHT, "serve", "--no-browser"]
    with (
        subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server,
        Studio(f"http://127.0.0.1:{port}") as studio,
        ChatModel() as model,
        ImageProvider() as provider,
    ):
        try:
            until(studio.is_up)
            link = subprocess.check_output([*GREENLIGHT, "link"], env=variables, text=True).strip()
            [cookie] = studio.get(link).cookies.values()
            studio.connect_chat(model)
            studio.connect_images(provider)
            canvas = studio.new_canvas()
            provider.script = [error(400, f"{PROMPT} {IMAGES_KEY}")]
            model.script = [error(400, f"{PROMPT} {CHAT_KEY}")]
            node = canvas.create("image", title=PROMPT, recipe={"prompt": PROMPT})
            for _ in range(2):
                canvas.generate(node)
                canvas.ended(node)
            canvas.new_talk().say(PROMPT)
            with closing(sqlite3.connect(tmp_path / "greenlight.db")) as connection:
                connection.execute("ALTER TABLE nodes RENAME TO gone")
            assert studio.get("/canvases", params={"search": PROMPT}).status_code == 500
        finally:
            server.terminate()
        output = server.stdout.read()

    assert [each for each in (PROMPT, CHAT_KEY, IMAGES_KEY, TOKEN, cookie) if each in output] == []
    lines = [json.loads(line) for line in output.splitlines()]
    states = ["queued", "submitting", "failed", "queued", "submitting", "succeeded"]
    assert [line["state"] for line in lines if "state" in line] == states
    told = {line["message"]: line for line in lines}
    assert {"Database migrated", "Started", "Stopped"} <= set(told)
    assert "400" in told["A turn failed"]["cause"]
    assert told["A request failed"]["route"] == "list_canvases"
    assert "no such table: nodes" in told["A request failed"]["error"]


def test_a_librarys_line_loses_passwords_signatures_and_values():
    try:
        raise ValueError(PROMPT)
    except ValueError as failure:
        said = f"postgresql://studio:p@ss@db:5432/x, then https://cdn.example/a.png?sig=abc as {TOKEN}\n{PROMPT}"
        record = logging.makeLogRecord({"msg": said, "levelname": "ERROR", "exc_info": (None, failure, None)})
    first, kind, place = logs.Formatter(Settings(token=TOKEN)).format(record).splitlines()
    assert first.endswith(" ERROR postgresql://db:5432 then https://cdn.example as [secret]")
    assert (kind, __file__ in place) == ("ValueError", True)
