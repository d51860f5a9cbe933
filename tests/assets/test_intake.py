import io
from urllib.parse import unquote

import pytest
from PIL import Image

from tests.support.files import sound, xlsx
from tests.support.images import picture


def test_a_picture_is_judged_by_content_and_kept_untouched(studio):
    data, name = picture((3000, 1500), "PNG"), "主图 #1（终）.jpg"
    asset = studio.ok("POST", "/assets", files={"file": (name, data, "text/plain")})
    assert (asset["name"], asset["media_type"], asset["width"]) == (name, "image/png", 3000)
    assert Image.open(io.BytesIO(studio.get(f"/assets/{asset['id']}/preview").content)).size == (1024, 512)
    original = studio.get(f"/assets/{asset['id']}/original")
    assert original.content == data
    assert unquote(original.headers["content-disposition"]).endswith(name)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_text_is_readable_however_it_was_saved(studio, canvas, encoding):
    text = "做两张促销海报\n标题：秋日第一杯，醇香意式浓缩\n价格：十九元"
    asset_id = studio.upload(text.replace("\n", "\r\n").encode(encoding), "brief.txt")
    assert studio.get(f"/assets/{asset_id}/text").text == text
    assert canvas.node(canvas.create("text", asset_id))["text"] == text


@pytest.mark.parametrize(
    ("data", "cause"), [(b"", "empty"), (picture()[:900], "damaged"), (bytes(range(256)) * 9, "neither a picture")]
)
def test_a_bad_file_is_refused_with_its_cause(studio, data, cause):
    response = studio.post("/assets", files={"file": ("photo.jpg", data)})
    assert response.status_code == 422
    assert cause in response.json()["message"]["en"]


def test_a_sound_is_shown_as_its_waveform(studio):
    asset = studio.ok("POST", "/assets", files={"file": ("voice.bin", sound(1.5, "mp3"))})
    assert (asset["kind"], asset["media_type"], asset["seconds"]) == ("audio", "audio/mpeg", 1.5)
    waveform = Image.open(io.BytesIO(studio.get(f"/assets/{asset['id']}/preview").content))
    assert waveform.size == (asset["width"], asset["height"])


def test_files_with_one_name_stay_apart_and_a_bad_one_harms_no_other(studio):
    sent = [picture((40, 30)), picture()[:900], xlsx(prices=[["Latte", (19.9, "0.00")]])]
    first, bad, last = (studio.post("/assets", files={"file": ("主图.png", data)}) for data in sent)
    assert bad.status_code == 422
    assert [studio.get(f"/assets/{each.json()['id']}/original").content for each in (first, last)] == sent[::2]
    assert studio.get(f"/assets/{last.json()['id']}/text").text == "| Latte | 19.90 |"
