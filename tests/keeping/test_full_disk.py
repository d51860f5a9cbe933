"""A limit on the size of the server's files stands in for a full disk."""

import os
from contextlib import contextmanager

import pytest

from tests.support.images import CHARGE_MICROS, ImageProvider, picture
from tests.support.servers import studio_in_process
from tests.support.studio import new_id, until

resource = pytest.importorskip("resource")


@contextmanager
def full(process, room=0):
    before = resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    try:
        yield
    finally:
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, before)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Needs Linux")
def test_a_full_disk_is_named_loses_nothing_and_needs_no_restart(tmp_path):
    with studio_in_process(tmp_path) as studio, ImageProvider() as provider:
        studio.connect_images(provider)
        canvas = studio.new_canvas()
        canvas.create("text", text="Saved before")
        provider.gate.clear()
        canvas.generate(node := canvas.create("image", recipe={"prompt": "A cup"}))
        until(lambda: provider.requests)
        edit, batch_id = {"op": "create", "node_id": new_id(), "kind": "text", "fields": {"text": "During"}}, new_id()

        with full(studio.process):
            provider.gate.set()
            refused = [canvas.apply(edit, batch_id=batch_id)]
            # The larger one does not even get as far as the route: it is spooled to a file.
            for data in (picture(), picture() + os.urandom(2**21)):
                refused.append(studio.post("/assets", files={"file": ("photo.jpg", data)}))
            assert [(each.status_code, each.json()["code"]) for each in refused] == [(507, "disk_full")] * 3
            assert [each["text"] for each in canvas.nodes()] == ["Saved before", ""]
            assert canvas.node(node)["state"] == "making"

        assert canvas.apply(edit, batch_id=batch_id).is_success
        assert studio.get(f"/assets/{studio.upload(picture())}/original").content == picture()
        assert (canvas.ended(node)["state"], canvas.money(), len(provider.requests)) == ("done", (CHARGE_MICROS, 0), 1)
