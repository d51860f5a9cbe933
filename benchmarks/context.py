"""What the chat model is sent: the UTF-8 bytes of `messages` and `tools` as compact JSON."""

import json

from benchmarks.stage import image_answer, photo, stage
from tests.support import scripts
from tests.support.chat import ChatModel, call, reply
from tests.support.images import ImageProvider
from tests.support.studio import Studio, new_id

TARGETS = {
    "first_request_kb": "≤ 13.8",
    "two_posters_calls": "≤ 3",
    "edit_200_nodes_kb": "≤ 45",
    "edit_5000_nodes_kb": "≤ 45",
    "reference_30_turns_mb": "≤ 10",
    "largest_request_kb": "≤ 100",
}
PROMPT = "The same cup on a sunlit oak table by a window, soft morning light, shallow depth of field, no lettering"


def measure() -> dict[str, float]:
    with stage() as (studio, model, provider):

        def sizes() -> list[int]:
            sent = [{name: request[name] for name in ("messages", "tools")} for request in model.requests]
            assert not model.script, "The work did not get to its end."
            model.requests.clear()
            return [len(json.dumps(each, ensure_ascii=False, separators=(",", ":")).encode()) for each in sent]

        model.script = [reply("Hello.")]
        studio.new_canvas().new_talk().say("Hello")
        figures = {"first_request_kb": sum(sizes()) / 1e3}
        two_posters(studio, model)
        figures["two_posters_calls"] = len(sizes())
        for count in (200, 5000):
            add_a_node(studio, model, count)
            figures[f"edit_{count}_nodes_kb"] = sum(sizes()) / 1e3
        one_image_turns(studio, model, provider)
        figures["reference_30_turns_mb"] = sum(sizes()) / 1e6
        long_talk(studio, model)
        figures["largest_request_kb"] = max(sizes()) / 1e3
    return {key: round(value, 2) for key, value in figures.items()}


def two_posters(studio: Studio, model: ChatModel) -> None:
    words = {"headline": "Slow mornings", "price": "$4.50"}
    noted = call("note", fields=[{"key": key, "value": value, "quote": value} for key, value in words.items()])
    posters = [
        scripts.scene(name, name, recipe={"layout": {"composition": name, **words}}, inputs=[{"id": "photo"}])
        for name in ("burst", "gallery")
    ]
    model.script = [
        reply(call("read", id="ecommerce-artist")),
        reply(
            noted,
            call("plan", steps=json.loads(scripts.PLAN["arguments"])["steps"][1:]),
            scripts.propose({"id": "photo", "attachment": "a1"}, *posters),
        ),
        reply(scripts.REVIEW, call("plan", delivered="review")),
    ]
    talk = studio.new_canvas().new_talk()
    talk.approve(talk.say("Two posters: Slow mornings, $4.50", asset_ids=[studio.upload(photo((1500, 1000), "JPEG"))]))
    talk.go_on()
    assert set(talk.plan().values()) == {"done"}


def add_a_node(studio: Studio, model: ChatModel, beside: int) -> None:
    canvas, asset_id = studio.new_canvas(), studio.upload(photo((512, 512), "JPEG"))
    frames = [{"x": at % 70 * 400, "y": at // 70 * 400, "width": 320, "height": 320} for at in range(beside)]
    fields = [{"title": f"Scene {at}", "recipe": {"prompt": PROMPT}, "frame": frame} for at, frame in enumerate(frames)]
    creations = [
        {"op": "create", "node_id": new_id(), "kind": "image", "asset_id": asset_id, "fields": f} for f in fields
    ]
    canvas.apply(*creations).raise_for_status()
    model.script = [reply(call("edit", nodes=[{"id": "note", "kind": "text", "text": "Launch"}])), reply("Added.")]
    talk = canvas.new_talk()
    talk.approve(talk.say("Add a text node that says Launch"))
    assert len(canvas.nodes()) == beside + 1


def one_image_turns(studio: Studio, model: ChatModel, provider: ImageProvider) -> None:
    talk, answer = studio.new_canvas().new_talk(), image_answer(0)
    reference = photo((3000, 2250), "JPEG")
    assert len(reference) >= 1_300_000
    model.script = [reply(scripts.propose({"id": "photo", "attachment": "a1"})), reply("It is on the canvas.")]
    talk.approve(talk.say("This is my product", asset_ids=[studio.upload(reference)]))
    provider.script = [lambda exchange: exchange.send(200, answer)] * 30
    for turn in range(30):
        picture = scripts.scene(f"s{turn}", f"Scene {turn}", recipe={"prompt": PROMPT}, inputs=[{"id": "photo"}])
        model.script = [reply(scripts.propose(picture)), reply("The cup is intact and the light is warm.")]
        talk.approve(talk.approve(talk.say(f"One more scene, number {turn}")))
        talk.go_on()
        assert "data:image/jpeg" in model.heard(), "The result was not shown."


def long_talk(studio: Studio, model: ChatModel) -> None:
    talk, half = studio.new_canvas().new_talk(), (PROMPT * 25)[:2500]
    model.script = [reply(half)] * 100
    for _ in range(100):
        talk.say(half)
