from itertools import combinations

import pytest

from greenlight.canvas.nodes import FARTHEST
from tests.support.images import picture
from tests.support.studio import new_id

POSTER = {"layout": {"composition": "burst", "headline": "Sale"}, "ratio": "1:1"}
FRAME = {"x": 5, "y": 5, "width": 100, "height": 100}


def update(node, **fields):
    return {
        "op": "update",
        "node_id": node["id"],
        "base": {name: node["versions"].get(name, "") for name in fields},
    } | {"fields": fields}


def test_a_batch_applies_once_and_its_id_cannot_be_reused(canvas):
    batch_id, create = new_id(), {"op": "create", "node_id": new_id(), "kind": "text"}
    assert [canvas.apply(create, batch_id=batch_id).status_code for _ in range(2)] == [200, 200]
    assert canvas.apply(create | {"node_id": new_id()}, batch_id=batch_id).status_code == 409
    assert len(canvas.nodes()) == 1


def test_an_old_tab_overwrites_nothing_and_its_batch_applies_whole_or_not_at_all(canvas):
    old = canvas.node(canvas.create("text", text="first"))
    canvas.edit(old["id"], text="newer")
    assert canvas.apply(update(old, title="Renamed"), update(old, text="older")).status_code == 409
    assert [(node["title"], node["text"]) for node in canvas.nodes()] == [("", "newer")]


def test_moving_a_node_conflicts_with_no_edit(canvas):
    old = canvas.node(canvas.create("text", text="first"))
    canvas.edit(old["id"], text="newer")
    assert canvas.apply(update(old, frame=FRAME)).status_code == 200


def test_undo_walks_back_step_by_step_and_restores_edges_and_takes(studio, canvas):
    photo = canvas.create("image", studio.upload(picture()))
    poster = canvas.create("image", recipe=POSTER, inputs=[{"node_id": photo, "role": "product"}])
    before = canvas.nodes()
    batches = [canvas.edit(poster, title="A"), canvas.edit(poster, title="B"), canvas.edit(photo, deleted=True)]
    assert canvas.node(poster)["inputs"] == []
    for batch_id in reversed(batches):
        studio.ok("POST", f"/batches/{batch_id}/undo")
    assert canvas.nodes() == before


def test_undo_keeps_later_edits(studio, canvas):
    creation, node = new_id(), new_id()
    canvas.apply({"op": "create", "node_id": node, "kind": "text"}, batch_id=creation)
    both = canvas.edit(node, title="Title", text="draft")
    canvas.edit(node, text="by hand")
    for batch_id in (both, creation):
        studio.ok("POST", f"/batches/{batch_id}/undo")
    assert [(each["title"], each["text"]) for each in canvas.nodes()] == [("", "by hand")]


def test_inputs_cannot_form_a_circle_or_leave_the_canvas(studio, canvas):
    first = canvas.create("image")
    second = canvas.create("image", inputs=[{"node_id": first}])
    third = canvas.create("image", inputs=[{"node_id": second}])
    elsewhere = studio.new_canvas().create("text")
    refusals = [canvas.apply(update(canvas.node(first), inputs=[{"node_id": each}])) for each in (third, elsewhere)]
    assert [each.status_code for each in refusals] == [422, 404]


def test_undo_cannot_bring_a_circle_back(studio, canvas):
    first = canvas.create("image")
    second = canvas.create("image", inputs=[{"node_id": first}])
    disconnection = canvas.edit(second, inputs=[])
    canvas.edit(first, inputs=[{"node_id": second}])
    assert studio.post(f"/batches/{disconnection}/undo").status_code == 422


def test_new_nodes_overlap_nothing(studio, canvas):
    photo = canvas.create("image", studio.upload(picture((300, 900))))
    canvas.create("text", frame={"x": 470, "y": 300, "width": 500, "height": 80})
    recipes = [{"recipe": {"ratio": ratio}} for ratio in ("9:16", "16:9", "1:1")] * 3
    wanted = [*recipes, *(each | {"inputs": [{"node_id": photo}]} for each in recipes)]
    canvas.apply(*({"op": "create", "node_id": new_id(), "kind": "image", "fields": each} for each in wanted))
    frames = [node["frame"] for node in canvas.nodes()]
    assert len(frames) == 20
    for a, b in combinations(frames, 2):
        assert any(
            a[at] + a[size] <= b[at] or b[at] + b[size] <= a[at] for at, size in (("x", "width"), ("y", "height"))
        )


@pytest.mark.parametrize("size", [320, FARTHEST])
def test_what_is_placed_or_tidied_at_the_edge_stays_on_the_canvas(studio, canvas, size):
    corner = {"x": FARTHEST, "y": FARTHEST, "width": size, "height": size}
    group, source = canvas.create("group", frame=corner), canvas.create("text", frame=corner)
    canvas.create("text")
    canvas.create("image", inputs=[{"node_id": source}])
    for _ in range(2):
        canvas.create("image", group_id=group, shot={"number": 1})
    studio.ok("POST", f"/canvases/{canvas.id}/tidy", {"id": new_id(), "node_ids": []})
    assert [max(node["frame"].values()) for node in canvas.board()["nodes"]] == [FARTHEST] * 6


def test_a_change_makes_exactly_the_dependent_takes_stale(studio, canvas, provider):
    words = canvas.create("text", text="A cup")
    scene = canvas.create("image", inputs=[{"node_id": words, "role": "text"}])
    poster = canvas.create("image", recipe=POSTER, inputs=[{"node_id": scene}])
    apart = canvas.create("image", recipe=POSTER)
    for node in (scene, poster, apart):
        canvas.generate(node)
        assert canvas.ended(node)["state"] == "done"
    canvas.edit(words, frame=FRAME, title="Moved")
    assert {node["state"] for node in canvas.nodes()} == {"done"}
    canvas.edit(words, text="A mug")
    assert [node["state"] for node in canvas.nodes()] == ["done", "stale", "stale", "done"]


def test_an_edge_from_a_deleted_node_outlives_a_change_of_inputs(studio, canvas):
    first, second = canvas.create("text"), canvas.create("text")
    node = canvas.create("image", inputs=[{"node_id": first}])
    for batch_id in reversed([canvas.edit(first, deleted=True), canvas.edit(node, inputs=[{"node_id": second}])]):
        studio.ok("POST", f"/batches/{batch_id}/undo")
    assert [each["node_id"] for each in canvas.node(node)["inputs"]] == [first]


def test_an_input_without_a_role_takes_the_likely_one(canvas):
    def roles(kind, sources, **fields):
        inputs = [{"node_id": canvas.create(each)} for each in sources]
        return [each["role"] for each in canvas.node(canvas.create(kind, inputs=inputs, **fields))["inputs"]]

    layout = {"composition": "burst", "headline": "Sale"}
    assert roles("image", ["image", "fact", "image"], recipe={"layout": layout}) == ["product", "price", "scene"]
    assert roles("video", ["text", "video", "image"]) == ["text", "first_frame", "reference"]
    assert roles("video", ["video"], recipe={"cut": "plain"}) == ["reference"]
