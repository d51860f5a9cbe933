import hashlib
import json
from zipfile import ZIP_BZIP2, ZIP_DEFLATED

import pytest

from tests.support.chat import call, reply
from tests.support.images import picture
from tests.support.servers import studio_in_process
from tests.support.studio import CHAT_KEY, IMAGES_KEY, Canvas, Talk, new_id, until
from tests.support.zips import handed_over, name_of, pdf_text, take_file, unzipped, zipped


def export(canvas):
    return canvas.studio.get(f"/canvases/{canvas.id}/export")


def send(studio, data, canvas_id=None):
    return studio.post("/canvases/import", data={"id": canvas_id or new_id()}, files={"file": data})


def imported(studio, data):
    response = send(studio, data)
    assert response.is_success, response.text
    return Canvas(studio, response.json()["id"])


def duplicate(canvas):
    return Canvas(canvas.studio, canvas.studio.ok("POST", f"/canvases/{canvas.id}/duplicate", {"id": new_id()})["id"])


def looks(canvas):
    """All that shows of its nodes, with each id replaced by a place."""
    nodes = canvas.nodes()
    numbers = {node["id"]: node["number"] for node in nodes}
    for node in nodes:
        node["take_id"] = [take["id"] == node["take_id"] for take in node["takes"]]
        node["takes"] = [(each["asset"] | {"id": 0}, each["findings"], each["formats"]) for each in node["takes"]]
        node["inputs"] = [each | {"node_id": numbers[each["node_id"]]} for each in node["inputs"]]
        node["shot"] = node["shot"] and node["shot"] | {"script": bool(node["shot"]["script"])}
        node |= {"id": 0, "versions": 0, "job": 0, "group_id": numbers.get(node["group_id"])}
    return nodes


def record(canvas):
    manifest = handed_over(canvas)[1]
    # A spreadsheet holds the time at which it was written.
    return manifest | {"created_at": 0, "files": [each for each in manifest["files"] if "xlsx" not in each["path"]]}


def test_a_canvas_arrives_whole_on_a_fresh_install_with_nothing_live(studio, canvas, film, campaign, tmp_path):
    canvas.edit(canvas.create("text", title="Gone"), deleted=True)
    canvas.create("text")
    canvas.edit("Price", text="¥89")
    exported = export(canvas)
    assert name_of(exported) == "秋季 上新.greenlight.zip"
    for secret in (IMAGES_KEY, CHAT_KEY, "127.0.0.1", "openai", "compatible"):
        assert secret.encode() not in exported.content

    with studio_in_process(tmp_path / "fresh") as fresh:
        copy = imported(fresh, exported.content)
        assert (looks(copy), record(copy)) == (looks(canvas), record(canvas))
        assert [node["title"] for node in copy.nodes() if node["state"] == "stale"] == ["海报 3:4"]
        assert "99" in pdf_text(take_file(copy, "海报 3:4", "pdf"))
        assert "你回来了。" in take_file(copy, "第一集 · 成片", "srt").text
        checks = [
            each.studio.ok("GET", f"/nodes/{each.node('第一集')['id']}/shots")["checks"] for each in (canvas, copy)
        ]
        assert checks[0] == checks[1] and "You came back." in checks[1][0]["en"]
        talk = Talk(copy, copy.board()["conversations"][0]["id"])
        assert (copy.jobs(), copy.money(), talk.cards(), talk.state()["status"]) == ([], (0, 0), [], "idle")

        assert send(fresh, exported.content, copy.id).json()["id"] == copy.id
        assert len(fresh.ok("GET", "/canvases")) == 1
        assert record(imported(fresh, export(copy).content)) == record(canvas) | {"canvas": "秋季 / 上新 (2)"}


def test_a_conversation_goes_on_in_a_copy_and_the_agents_text_is_still_no_evidence(canvas, model, campaign):
    copy = imported(canvas.studio, export(canvas).content)
    talk = Talk(copy, copy.board()["conversations"][0]["id"])
    assert [(each["author"], each["text"], len(each["attachments"])) for each in talk.thread()["messages"]][:4] == [
        ("user", "Sell these at ¥99", 1),
        ("agent", "Which mood?", 0),
        ("user", "Warm", 0),
        ("agent", "**Autumn**\n\nA **warm** pair.", 0),
    ]
    quoted = {"price": "¥99", "claim": "Roasted today"}
    notes = [call("note", fields=[{"key": key, "value": words, "quote": words}]) for key, words in quoted.items()]
    model.script = [reply(call("read", id="a1"), *notes)]
    talk.say("Go on")
    assert [key for key, field in talk.brief().items() if field["source"]["kind"] in ("message", "node")] == ["price"]
    assert "Which mood?" in str(model.requests[-1]) and talk.replies()[-1] == "Done."


class TestCopies:
    @pytest.fixture(params=["sqlite", "postgres"])
    def settings(self, request):
        return {"database_url": request.getfixturevalue("postgres_url")} if request.param == "postgres" else {}

    def test_going_back_to_an_earlier_take_mends_what_was_made_from_it(self, studio, canvas, provider):
        first = canvas.create("image", title="First", recipe={"prompt": "A cup"})
        second = canvas.create("image", title="Second", recipe={"prompt": "A mug"}, inputs=[{"node_id": first}])
        for node in (first, second, first):
            canvas.generate(node)
            canvas.ended(node)
        copy = duplicate(imported(studio, export(canvas).content))
        assert (looks(copy), copy.node("Second")["state"]) == (looks(canvas), "stale")
        assert record(copy) == record(canvas)
        copy.edit("First", take_id=copy.node("First")["takes"][0]["id"])
        assert (copy.node("Second")["state"], canvas.node("Second")["state"]) == ("done", "stale")

    def test_a_copy_outlives_its_original_and_can_be_emptied_from_the_trash_itself(self, studio, canvas):
        photo = canvas.create("image", studio.upload(picture()))
        layout = {"composition": "gallery", "headline": "Hello"}
        poster = canvas.create("image", title="P", recipe={"layout": layout}, inputs=[{"node_id": photo}])
        canvas.generate(poster)
        canvas.ended(poster)
        canvas.edit(photo, deleted=True)
        copy = duplicate(canvas)
        studio.ok("DELETE", f"/canvases/{canvas.id}")
        studio.ok("DELETE", "/trash")
        assert "Hello" in pdf_text(take_file(copy, "P", "pdf"))
        studio.ok("DELETE", f"/canvases/{copy.id}")
        assert studio.ok("DELETE", "/trash")["freed_bytes"] > len(picture())


def test_a_copy_keeps_removed_links_removed_and_shots_tied_to_their_text(studio, canvas):
    canvas.create("subject", title="Mara")
    script = canvas.create("text", title="Script", text="Mara runs.")
    shot = canvas.create("image", title="Shot", recipe={"prompt": "Mara runs"}, shot={"number": 1, "script": script})
    canvas.edit(shot, inputs=[])
    copy = duplicate(canvas)
    assert (copy.node("Shot")["inputs"], copy.node("Shot")["shot"]["script"]) == ([], copy.node("Script")["id"])


def test_a_copied_poster_still_knows_its_other_sizes_and_which_was_edited(studio, canvas):
    def all_sizes(board):
        studio.ok("POST", f"/nodes/{board.node('P')['id']}/sizes", {"id": new_id()})
        until(lambda: not board.board()["jobs_at_work"])
        return [node["recipe"]["layout"]["headline"] for node in board.nodes()]

    canvas.create("image", title="P", recipe={"layout": {"composition": "gallery", "headline": "Hi"}})
    all_sizes(canvas)
    canvas.edit("P · 1:1", recipe={"layout": {"composition": "gallery", "headline": "Mine"}, "ratio": "1:1"})
    canvas.edit("P", recipe={"layout": {"composition": "gallery", "headline": "New"}})
    assert all_sizes(duplicate(canvas)) == ["New", "Mine", "New", "New", "New"]


def test_what_is_no_sound_export_is_refused_and_leaves_no_canvas(studio, canvas):
    photo = canvas.create("image", studio.upload(picture(), "cup.jpg"))
    canvas.create("image", inputs=[{"node_id": photo}])
    exported = export(canvas)
    files, index = unzipped(exported), json.loads(unzipped(exported)["canvas.json"])
    path, (first, second) = f"files/{index['files'][0]['sha256']}", index["nodes"]

    def changed(more=(), **values):
        return zipped(files | dict(more) | {"canvas.json": json.dumps(index | values)})

    def holding(data):
        sha256 = hashlib.sha256(data).hexdigest()
        return changed({f"files/{sha256}": data}, files=[index["files"][0] | {"sha256": sha256}])

    cases = [
        (picture(), "no zip"),
        (exported.content[:-100], "cut short"),
        (zipped({"notes.txt": "Hi"}), "not a canvas"),
        (zipped({"canvas.json": "[" * 5000}), "not a canvas"),
        (changed(version=2, nodes="anything"), "newer Greenlight"),
        (zipped({"canvas.json": files["canvas.json"]}), "“cup.jpg” is missing"),
        (zipped(files | {path: picture(seed=1)}), "“cup.jpg” has been altered"),
        (zipped(files | {path: bytes(40 * 2**20)}, ZIP_DEFLATED), "unpacks to far more"),
        (zipped(files, ZIP_BZIP2), "unusually compressed"),
        (holding(picture()[:900]), "“cup.jpg”: This JPEG picture is damaged"),
        (holding(b"Only words"), "not what its node says"),
        (changed(files=[index["files"][0] | {"sha256": "../../token"}]), "files.0.sha256"),
        (changed(files=[]), "not listed"),
        (changed(nodes=[second]), "input or group is missing"),
        (changed(nodes=[first | {"inputs": [{"node_id": second["id"]}]}, second]), "is the node itself"),
        (changed(nodes=[first, second | {"number": 1}]), "same number"),
        (changed(nodes=[first, second | {"group_id": first["id"]}]), "damaged: A node can be in a group"),
    ]
    for data, cause in cases:
        response = send(studio, data)
        assert response.status_code in (413, 422) and cause in response.json()["message"]["en"], (cause, response.text)
    assert len(studio.ok("GET", "/canvases")) == 1

    again = zipped({f"Unpacked/{name}": data for name, data in files.items()} | {"__MACOSX/._x": ""}, ZIP_DEFLATED)
    assert looks(imported(studio, again)) == looks(canvas)


class TestSize:
    @pytest.fixture
    def settings(self, monkeypatch):
        monkeypatch.setattr("greenlight.api.app.MAX_FILE_MB", 1)
        return {}

    def test_an_export_may_be_larger_than_any_upload_but_not_than_its_own_limit(self, studio, canvas, monkeypatch):
        for seed in range(2):
            canvas.create("image", studio.upload(picture(seed=seed) + bytes(700_000)))
        data = export(canvas).content
        assert studio.post("/assets", files={"file": data}).status_code == 413
        assert len(imported(studio, data).nodes()) == 2
        monkeypatch.setattr("greenlight.handover.exports.MAX_NODES", 1)
        assert [each.json()["code"] for each in (send(studio, data), export(canvas))] == ["too_large"] * 2


def test_an_import_is_numbered_only_where_its_name_is_taken(studio, canvas):
    studio.ok("PUT", f"/canvases/{canvas.id}", {"name": "Menu"})
    data = export(canvas).content
    assert [send(studio, data).json()["name"] for _ in range(2)] == ["Menu (2)", "Menu (3)"]
    studio.ok("PUT", f"/canvases/{canvas.id}", {"name": "Other"})
    assert send(studio, data).json()["name"] == "Menu"
