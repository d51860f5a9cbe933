import email
import email.policy
import io

import pytest
from PIL import Image

from tests.support.chat import reply
from tests.support.images import picture
from tests.support.studio import Canvas, new_id


def at(x, y, width=100, height=100):
    return {"x": x, "y": y, "width": width, "height": height}


def listed(studio, **query):
    return [each["id"] for each in studio.ok("GET", "/canvases", params=query)]


class TestHome:
    def test_canvases_show_their_newest_pictures_and_are_found_by_name_or_content(self, studio, canvas):
        other = studio.new_canvas()
        studio.ok("PUT", f"/canvases/{other.id}", {"name": "100% Autumn"})
        assets = [studio.upload(picture(seed=seed)) for seed in range(4)]
        for asset_id in assets:
            canvas.create("image", asset_id)
        canvas.create("text", text="秋日第一杯")
        assert [each["cover_asset_ids"] for each in studio.ok("GET", "/canvases")] == [assets[:0:-1], []]
        assert [listed(studio, search=words) for words in ("autumn", "第一杯", "%")] == [
            [other.id],
            [canvas.id],
            [other.id],
        ]


def test_the_trash_gives_a_canvas_back_whole(studio, canvas):
    canvas.create("text", text="Kept")
    before = canvas.nodes()
    studio.ok("DELETE", f"/canvases/{canvas.id}")
    assert (listed(studio), listed(studio, trashed=True)) == ([], [canvas.id])
    studio.ok("POST", f"/canvases/{canvas.id}/restore")
    assert (listed(studio), canvas.nodes()) == ([canvas.id], before)


def test_a_duplicate_has_the_nodes_but_no_job_or_money(studio, canvas, provider):
    scene = canvas.create("image", title="Scene", recipe={"prompt": "A cup"})
    words, group = canvas.create("text", title="Words", text="Warm"), canvas.create("group", title="Group")
    canvas.edit(scene, inputs=[{"node_id": words}], group_id=group)
    canvas.generate(scene)
    made = canvas.ended(scene)["takes"][0]["asset"]
    copy = Canvas(studio, studio.ok("POST", f"/canvases/{canvas.id}/duplicate", {"id": new_id(), "name": "Copy"})["id"])
    twin = copy.node("Scene")
    assert (twin["takes"][0]["asset"], twin["job"], copy.money()) == (made, None, (0, 0))
    assert (twin["inputs"][0]["node_id"], twin["group_id"]) == (copy.node("Words")["id"], copy.node("Group")["id"])


def test_redo_takes_back_an_undo_unless_the_field_was_edited_since(studio, canvas):
    creation, node = new_id(), new_id()
    canvas.apply({"op": "create", "node_id": node, "kind": "text"}, batch_id=creation)
    edit = canvas.edit(node, title="Title", text="Text")
    done = canvas.nodes()
    for batch_id, action in [(edit, "undo"), (creation, "undo"), (creation, "redo"), (edit, "redo"), (edit, "redo")]:
        studio.ok("POST", f"/batches/{batch_id}/{action}")
    assert canvas.nodes() == done
    studio.ok("POST", f"/batches/{edit}/undo")
    canvas.edit(node, text="Newer")
    studio.ok("POST", f"/batches/{edit}/redo")
    assert [(each["title"], each["text"]) for each in canvas.nodes()] == [("Title", "Newer")]


def test_tidying_puts_results_right_of_inputs_moves_groups_whole_and_can_be_undone(studio, canvas):
    source = canvas.create("text", frame=at(900, 20))
    made = canvas.create("image", frame=at(0, 0), inputs=[{"node_id": source}])
    group = canvas.create("group", frame=at(50, 30, 300, 300))
    member = canvas.create("text", frame=at(70, 80), group_id=group)
    before, batch_id = canvas.nodes(), new_id()
    studio.ok("POST", f"/canvases/{canvas.id}/tidy", {"id": batch_id})
    corners = {node["id"]: (node["frame"]["x"], node["frame"]["y"]) for node in canvas.nodes()}
    assert corners == {source: (0, 0), made: (240, 0), group: (0, 156), member: (20, 206)}
    studio.ok("POST", f"/batches/{batch_id}/undo")
    assert canvas.nodes() == before


@pytest.mark.parametrize("size", [64, 512, 4096])
def test_previews_come_in_sizes_and_never_change(studio, size):
    response = studio.get(f"/assets/{studio.upload(picture((2000, 1000)))}/preview", params={"size": size})
    assert Image.open(io.BytesIO(response.content)).width == min(size, 2000)
    assert "immutable" in response.headers["cache-control"]


def test_many_previews_come_in_one_answer(studio):
    ids = [studio.upload(picture(seed=seed)) for seed in range(3)]
    response = studio.get("/assets/previews", params={"ids": [*ids, "unknown"], "size": 64})
    head = f"Content-Type: {response.headers['content-type']}\r\n\r\n".encode()
    parts = email.message_from_bytes(head + response.content, policy=email.policy.HTTP).iter_parts()
    sizes = {part.get_filename(): Image.open(io.BytesIO(part.get_payload(decode=True))).size for part in parts}
    assert sizes == dict.fromkeys(ids, (64, 48))


def test_a_long_conversation_is_read_in_pages(studio, talk, model):
    model.script = [reply(f"Reply {number}") for number in range(3)]
    for number in range(3):
        talk.say(f"Message {number}")
    latest = studio.ok("GET", f"/conversations/{talk.id}", params={"length": 4})
    earlier = studio.ok("GET", f"/conversations/{talk.id}", params={"length": 4, "before": latest["earlier"]})
    assert (earlier["messages"] + latest["messages"], earlier["earlier"]) == (talk.thread()["messages"], None)
