import base64
import io
from pathlib import Path

import pytest
from PIL import Image

from greenlight import media
from greenlight.media import lettering
from greenlight.media.posters.layout import Layout
from greenlight.media.posters.render import Materials, render
from tests.support import files
from tests.support.images import picture

FONT = Path(media.__file__).with_name("fonts") / "NotoSerifSC_700Bold.ttf"


def returning(data):
    return lambda exchange: exchange.send(200, {"data": [{"b64_json": base64.b64encode(data).decode()}]})


def findings(canvas, node):
    canvas.generate(node)
    return [each["en"] for each in canvas.ended(node)["takes"][-1]["findings"]]


@pytest.mark.parametrize(
    ("size", "found"),
    [
        ((1024, 1024), []),
        ((2048, 2048), []),
        ((1536, 1024), ["It is 1536×1024, not the 1:1 ordered."]),
        ((512, 512), ["It is 512×512, smaller than the 1024×1024 ordered."]),
    ],
)
def test_a_picture_is_measured_against_its_order(canvas, provider, size, found):
    provider.script = [returning(picture(size))]
    assert findings(canvas, canvas.create("image", recipe={"prompt": "A cup"})) == found


def test_a_clip_that_is_too_short_says_so(canvas, ark):
    ark.result = lambda task: files.clip(2)
    assert "It lasts 2.0 s, not the 5 s ordered." in findings(canvas, canvas.create("video", recipe={"prompt": "Rain"}))


def test_lettering_is_compared_with_the_fact(canvas, provider):
    price = canvas.create("fact", title="Price", text="$19.90")
    node = canvas.create("image", recipe={"prompt": 'A sign: "{price}"'}, inputs=[{"node_id": price}])
    signs = [Layout(composition="gallery", headline=f"Now {each}") for each in ("$19.90", "$79.90")]
    provider.script = [returning(render(each, "1:1", Materials())) for each in signs]
    assert findings(canvas, node) == []
    [found] = findings(canvas, node)
    assert "did not find “$19.90”" in found and "79.90" in found


def test_a_paid_picture_arrives_although_text_recognition_fails(canvas, provider, monkeypatch):
    monkeypatch.setattr(lettering, "read", lambda picture: 1 / 0)
    price = canvas.create("fact", title="Price", text="$19.90")
    node = canvas.create("image", recipe={"prompt": 'A sign: "{price}"'}, inputs=[{"node_id": price}])
    assert findings(canvas, node) == ["Text recognition failed, so its lettering was not checked."]


def test_a_poster_takes_a_scene_a_logo_a_font_and_an_exact_size(studio, canvas, provider):
    scene = canvas.create("image", recipe={"prompt": "A table"})
    canvas.generate(scene)
    canvas.ended(scene)
    own = {"logo": ("image", picture((200, 80))), "font": ("font", FONT.read_bytes())}
    inputs = [{"node_id": canvas.create(kind, studio.upload(data)), "role": role} for role, (kind, data) in own.items()]
    layout = {"composition": "gallery", "headline": "Fresh", "pixels": "800x600"}
    node = canvas.create("image", recipe={"layout": layout}, inputs=[*inputs, {"node_id": scene, "role": "scene"}])

    assert findings(canvas, node) == []
    asset = canvas.node(node)["takes"][0]["asset"]
    assert Image.open(io.BytesIO(studio.get(f"/assets/{asset['id']}/original").content)).size == (800, 600)
    assert [each["role"] for each in canvas.jobs()[0]["request"]["references"]] == ["logo", "scene", "font"]
    assert asset["generated"]
