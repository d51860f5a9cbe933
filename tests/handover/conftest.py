import pytest

from tests.support.chat import call, reply
from tests.support.files import clip, sound
from tests.support.images import picture
from tests.support.scripts import MOOD, propose
from tests.support.studio import new_id, until


@pytest.fixture
def campaign(studio, canvas, talk, model, provider):
    """A photo, a poster with a price, a paid banner in two takes, copy by the agent, and a picture not yet made."""
    studio.ok("PUT", f"/canvases/{canvas.id}", {"name": "秋季 / 上新"})
    layout = {"composition": "gallery", "headline": "Fresh beans", "price": "¥99"}
    made = {"kind": "image", "generate": True, "inputs": [{"id": "photo", "role": "product"}]}
    nodes = [
        {"id": "photo", "kind": "image", "attachment": "a1"},
        {"id": "poster", "title": "海报 3:4", "recipe": {"layout": layout}} | made,
        {"id": "banner", "title": "Banner", "recipe": {"prompt": "Beans on linen"}} | made,
        {"id": "copy", "kind": "text", "title": "Copy", "text": "Roasted today"},
    ]
    price = call("note", fields=[{"key": "price", "value": "¥99", "quote": "¥99"}])
    model.script = [reply(call("ask", questions=[MOOD])), reply(price, propose(*nodes, title="Autumn"))]
    model.unscripted = reply("Done.")
    asked = talk.say("Sell these at ¥99", asset_ids=[studio.upload(picture(), "主图 #1（终）.jpg")])
    proposal = talk.decide(asked, "answer", answers={"mood": {"choices": ["Warm"]}})
    talk.approve(talk.approve(proposal))
    talk.go_on()
    banner = canvas.node("Banner")
    canvas.generate(banner["id"])
    canvas.ended(banner["id"])
    canvas.edit("Banner", take_id=banner["take_id"])
    canvas.create("image", title="Later", recipe={"prompt": "A mug"})


@pytest.fixture
def film(studio, canvas):
    """A clip with its key frame and speech, a key frame alone, a shot with nothing yet, and their cut."""
    group, script = canvas.create("group", title="第一集"), studio.upload(b"MARA\nYou came back.", "episode.fountain")

    def shot(number, kind, title, data=None, **more):
        place = {"number": number, "script": script, "seconds": None if kind == "audio" else 0.5} | more
        return canvas.create(kind, data and studio.upload(data), title=title, group_id=group, shot=place)

    shot(1, "video", "雨夜", clip(1), dialogue="你回来了。")
    shot(1, "image", "雨夜首帧", picture(seed=1))
    shot(1, "audio", "Voice", sound(0.5))
    shot(2, "image", "=1+1", picture(seed=2), lines=["@SUM(A1)\x07"])
    shot(3, "video", "Ending")
    studio.ok("POST", f"/nodes/{group}/cut", {"id": new_id()})
    until(lambda: canvas.node("第一集 · 成片")["state"] == "done")
    return group
