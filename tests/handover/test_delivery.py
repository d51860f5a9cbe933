import hashlib
import io
from zipfile import ZIP_STORED, ZipFile

import openpyxl
import pypdfium2
import pytest
from PIL import Image

from greenlight.cli.client import Client
from greenlight.cli.saving import save_results
from greenlight.handover.naming import Paths, file_name
from tests.support.chat import reply
from tests.support.images import picture
from tests.support.scripts import propose
from tests.support.studio import CHAT_KEY, IMAGES_KEY
from tests.support.zips import handed_over, name_of, pdf_text, take_file, unzipped

PHOTO = "主图 #1（终）.jpg"


def micros(amounts):
    return sum(each["micros"] for each in amounts)


@pytest.mark.parametrize(
    ("title", "suffix", "name"),
    [
        ("主图 #1（终）.png", "png", "主图 #1（终）.png"),
        ("IMG_1.JPEG", "jpg", "IMG_1.JPEG"),
        ("really-heic.png", "heic", "really-heic.heic"),
        ("Poster · 16:9", "pdf", "Poster · 16x9.pdf"),
        ("../..\\C:/etc", "md", "C etc.md"),
        ("nul.final", "png", "_nul.final.png"),
        ("exe\u202e\r\nname. ", "png", "exe name.png"),
        ("???", "png", "_.png"),
        ("😀" * 200, "png", "😀" * 45 + ".png"),
    ],
)
def test_a_name_is_kept_as_far_as_every_system_allows(title, suffix, name):
    assert file_name(title, suffix) == name


def test_names_do_not_clash_by_case_or_by_the_encoding_of_an_accent():
    paths = Paths()
    names = [paths.file("", title, "png") for title in ("Café (2)", "Café", "CAFE\u0301", "café")]
    assert names == ["Café (2).png", "Café.png", "CAFÉ (3).png", "café (4).png"]
    assert [paths.folder(title) for title in ("sources", "Sources", "..")] == ["sources/", "Sources (2)/", "_/"]


def test_a_picture_converts_and_downloads_under_its_nodes_name(studio, canvas):
    Image.new("RGBA", (40, 30)).save(data := io.BytesIO(), "WEBP")
    canvas.create("image", studio.upload(data.getvalue()), title="透明")
    assert canvas.node("透明")["takes"][0]["formats"] == ["png", "jpeg", "pdf", "original"]
    png, jpeg, pdf, original = (take_file(canvas, "透明", each) for each in ("png", "jpeg", "pdf", "original"))
    assert list(map(name_of, (png, jpeg, pdf, original))) == ["透明.png", "透明.jpg", "透明.pdf", "透明.webp"]
    assert [Image.open(io.BytesIO(each.content)).getpixel((0, 0)) for each in (png, jpeg)] == [(0,) * 4, (255,) * 3]
    assert (pdf_text(pdf), original.content) == ("", data.getvalue())
    assert pypdfium2.PdfDocument(pdf.content)[0].get_size() == pytest.approx((40 / 300 * 72, 30 / 300 * 72))
    assert "Choose from: png" in take_file(canvas, "透明", "srt").json()["message"]["en"]


def test_a_campaign_is_handed_over_with_what_made_it_and_what_it_cost(canvas, provider, model, campaign):
    canvas.edit("Price", text="¥89")
    assert "99" in pdf_text(take_file(canvas, "海报 3:4", "pdf"))

    files, manifest = handed_over(canvas)
    summary = files.pop("Summary.txt").decode("utf-8-sig")
    listed = {each["path"]: each for each in manifest["files"]}
    assert set(files) == {"海报 3x4.png", "Banner.png", "Copy.md", f"sources/{PHOTO}"}
    assert {path: each["sha256"] for path, each in listed.items()} == {
        path: hashlib.sha256(data).hexdigest() for path, data in files.items()
    }
    assert (files[f"sources/{PHOTO}"], files["Copy.md"]) == (picture(), b"Roasted today")
    poster, banner = listed["海报 3x4.png"], listed["Banner.png"]
    assert (poster["layout"]["price"], poster["facts"], poster["stale"]) == ("¥99", ["¥99"], True)
    assert (banner["prompt"], banner["stale"]) == (provider.requests[0]["prompt"], False)
    assert banner["approval"]["proposal"] == {"title": "Autumn", "version": 1}
    photo = {"role": "product", "file": f"sources/{PHOTO}", "sha256": hashlib.sha256(picture()).hexdigest()}
    assert banner["references"] == poster["references"] == [photo]
    assert {path for path, each in listed.items() if each["ai_generated"]} == {"Banner.png", "Copy.md"}
    costs, each_take = {name: micros(each) for name, each in manifest["costs"].items()}, banner["charged"]["micros"]
    assert (costs["files"], costs["takes_not_chosen"], costs["total"]) == (each_take, each_take, canvas.money()[0])
    assert [each["title"] for each in manifest["not_made"]] == ["Later"]
    assert f"Banner.png | AI-generated | {banner['charged']['text']}" in summary
    for secret in (IMAGES_KEY, CHAT_KEY, "127.0.0.1", "openai", "compatible"):
        assert secret not in f"{manifest}{summary}"

    canvas.edit("Banner", deleted=True)
    files, manifest = handed_over(canvas, node_ids=canvas.node("海报 3:4")["id"], language="zh")
    assert "已过时" in files["交付说明.txt"].decode()
    assert [each["references"][0]["file"] for each in manifest["files"]] == [PHOTO]
    assert (manifest["costs"]["files"], micros(manifest["costs"]["rest_of_canvas"])) == ([], 2 * each_take)


def test_a_group_of_shots_is_a_folder_of_numbered_files_with_its_table_and_cut(studio, canvas, film):
    canvas.create("text", title="Elsewhere", text="Not of this group")
    files, manifest = handed_over(canvas, node_ids=film, language="zh")
    assert set(files) == {
        "交付说明.txt",
        "第一集/01 雨夜.mp4",
        "第一集/01 雨夜.wav",
        "第一集/关键帧/01 雨夜首帧.jpg",
        "第一集/02 =1+1.jpg",
        "第一集/分镜表.xlsx",
        "第一集 · 成片.mp4",
        "第一集 · 成片.srt",
        "原始素材/episode.fountain",
    }
    assert [(each["shot"], each["title"]) for each in manifest["not_made"]] == [(3, "Ending")]
    sheet = openpyxl.load_workbook(io.BytesIO(files["第一集/分镜表.xlsx"])).active
    rows = list(sheet.values)
    assert rows[1] == (1, "雨夜", 0.5, None, "你回来了。", None, None, "01 雨夜.mp4\n01 雨夜.wav")
    assert (rows[2][:4], sheet["B3"].data_type, rows[-1][2]) == ((2, "=1+1", 0.5, "@SUM(A1)"), "s", 1.5)

    subtitles = take_file(canvas, "第一集 · 成片", "srt")
    assert subtitles.content == files[name_of(subtitles)] == "1\n00:00:00,000 --> 00:00:00,500\n你回来了。\n\n".encode()
    assert [canvas.node(each)["takes"][0]["formats"] for each in ("雨夜", "第一集 · 成片")] == [
        ["original"],
        ["original", "srt"],
    ]


def test_the_terminal_saves_a_cut_with_its_subtitles(studio, canvas, talk, model, film, tmp_path):
    shown = {"id": f"n{canvas.node('雨夜')['number']}", "role": "reference"}
    cut = {"id": "cut", "kind": "video", "title": "Cut", "recipe": {"cut": "plain", "quality": "low"}}
    model.script, model.unscripted = [reply(propose(cut | {"inputs": [shown], "generate": True}))], reply("Done.")
    talk.approve(talk.say("Cut it"))
    (tmp_path / "Cut.srt").write_bytes(b"mine")
    studio.base_url = studio.address
    assert [path.name for path in save_results(Client(studio), talk.id, tmp_path)] == ["Cut (2).mp4", "Cut (2).srt"]
    assert "你回来了。" in (tmp_path / "Cut (2).srt").read_text(encoding="utf-8")


def test_a_large_selection_is_posted_and_its_files_are_stored_with_their_sizes_up_front(studio, canvas):
    large = picture() + bytes(9 * 2**20)
    ids = [canvas.create("image", studio.upload(data, "a.jpg")) for data in (large, picture(), picture(seed=1))]
    response = studio.post(f"/canvases/{canvas.id}/handover", data={"node_ids": ",".join(ids[:2] * 2500)})
    files = unzipped(response)
    assert [files.get(f"sources/a{each}.jpg") for each in ("", " (2)", " (3)")] == [large, picture(), None]
    entries = ZipFile(io.BytesIO(response.content)).infolist()
    assert {(each.compress_type, each.flag_bits & 8) for each in entries} == {(ZIP_STORED, 0)}


def test_a_lost_file_or_foreign_node_is_reported_before_any_zip_is_sent(studio, canvas, home):
    canvas.create("image", studio.upload(picture(), "lost.jpg"))
    foreign = studio.new_canvas().create("text")
    assert studio.get(f"/canvases/{canvas.id}/handover", params={"node_ids": foreign}).status_code == 404
    next((home / "files/originals").iterdir()).unlink()
    for route in ("handover", "export"):
        assert "“lost.jpg” is missing" in studio.get(f"/canvases/{canvas.id}/{route}").json()["message"]["en"]


def test_the_zip_is_named_after_the_approved_proposal_until_the_canvas_is_named(studio, canvas, talk, model):
    studio.ok("PUT", f"/canvases/{canvas.id}", {"name": ""})
    model.script = [reply(propose({"id": "copy", "kind": "text", "text": "Hi"}, title="Road safety")), reply("Done.")]
    talk.approve(talk.say("I am a teacher. Turn this into a story"))
    assert name_of(studio.get(f"/canvases/{canvas.id}/handover")) == "Road safety.zip"
    assert handed_over(canvas)[1]["canvas"] == "Road safety"
    studio.ok("PUT", f"/canvases/{canvas.id}", {"name": "Otto"})
    assert name_of(studio.get(f"/canvases/{canvas.id}/handover")) == "Otto.zip"


def test_script_lines_that_a_shot_has_left_behind_are_marked_until_they_are_revised(canvas):
    group, heron = canvas.create("group", title="Film"), canvas.create("subject", title="Mrs Heron")
    shots = [
        {"number": 1, "lines": ["MRS HERON: Stop!"], "dialogue": "Stop!"},
        {"number": 2, "lines": ["OTTO: It starts (proudly) on 8 March."], "dialogue": "It starts on 8 March."},
    ]
    canvas.create("image", title="One", group_id=group, shot=shots[0], inputs=[{"node_id": heron}])
    canvas.create("image", title="Two", group_id=group, shot=shots[1])

    def script():
        sheet = openpyxl.load_workbook(io.BytesIO(handed_over(canvas)[0]["Film/Shot table.xlsx"])).active
        return [sheet[cell].value for cell in ("D2", "D3")]

    assert script() == [each["lines"][0] for each in shots]
    canvas.edit(heron, title="Mr Badger")
    canvas.edit("Two", shot=(moved := shots[1] | {"dialogue": "It starts on 15 March."}))
    assert [each.startswith("[Out of date") for each in script()] == [True, True]
    canvas.edit("One", shot=shots[0] | {"revised": "MR BADGER: Stop!"})
    canvas.edit("Two", shot=moved | {"revised": "OTTO: It starts on 15 March."})
    assert script() == ["MR BADGER: Stop!", "OTTO: It starts on 15 March."]
