"""Installs the plugin that the manual shows."""

import json
import re
import subprocess
import sys
from pathlib import Path

from tests.support.chat import ChatModel, call, reply
from tests.support.images import picture
from tests.support.servers import studio_in_process
from tests.support.standin import StandIn

MANUAL = Path(__file__).parents[1] / "docs/extending.md"


class Easel(StandIn):
    def parse(self, exchange):
        return json.loads(exchange.body)

    def unscripted(self, exchange):
        exchange.send(200, picture((1024, 1024)), "image/jpeg")


def test_a_plugins_tool_and_provider_pass_through_the_gate(tmp_path, home, monkeypatch):
    source, installed = tmp_path / "source", tmp_path / "installed"
    (source / "greenlight_easel").mkdir(parents=True)
    for name, text in re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S | re.M):
        (source / name).write_text(text, encoding="utf-8")
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    subprocess.run([*pip, "--target", installed, source], check=True)
    monkeypatch.setenv("PYTHONPATH", str(installed))

    with studio_in_process(home) as studio, ChatModel() as model, Easel() as easel:
        studio.connect_chat(model)
        studio.connect("easel", easel.url, "sk-easel", "easel-1")
        canvas = studio.new_canvas()
        node, talk = canvas.create("image", recipe={"prompt": "A cup"}), canvas.new_talk()
        model.script = [reply(call("make_the_rest"))]

        cost = talk.say("Make the rest")
        assert (cost["total"][0]["text"], easel.requests) == ("$0.02", [])
        talk.approve(cost)
        assert easel.requests == [{"model": "easel-1", "prompt": "A cup", "width": 1024, "height": 1024}]
        assert (canvas.node(node)["state"], canvas.money()) == ("done", (20_000, 0))
