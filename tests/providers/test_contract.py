"""Every provider, through the real studio, against a stand-in that rejects what its maker would."""

import io

import pytest
from PIL import Image

from greenlight.generation import catalogue
from greenlight.generation.providers.interface import providers
from tests.support.makers.maker import KEY, result
from tests.support.makers.rigs import CASES, FRAMES
from tests.support.studio import new_id, until

COMFYUI = {"comfyui", "comfyui video"}
RELAYED_VIDEO = {"openai-videos", "new-api-videos"}
GUESSING = {"seedance", "dashscope-images", "wan"}
SPEECH = {name for name in CASES if name.endswith("speech")}
INLINE = {"seedream", "gemini-images", "gemini-speech", "openai-speech"}
# A poll gives these a new link.
RENEWING = GUESSING | {"gemini-video", "new-api-videos"}
CANCELLING = GUESSING | COMFYUI | {"gemini-video"}
EVERY = set(CASES)


def each_of(names):
    return pytest.mark.parametrize("name", sorted(names))


def outcome(rig, node):
    """Its state, the paid requests that it took, and the money spent and held."""
    return node["state"], len(rig.maker.requests), *rig.canvas.money()


def quoted(rig):
    return rig.canvas.offer(rig.node())["offer"]["request"]["price"]["micros"]


def test_every_shape_of_every_service_has_a_case():
    shapes = {shape for service in catalogue.services().values() for shape in service.providers}
    assert shapes == {name.split()[0] for name in CASES}


@each_of(EVERY)
def test_a_result_is_kept_and_charged_once(rig):
    node = rig.make()
    assert outcome(rig, node) == ("done", 1, rig.charge, 0)
    assert rig.studio.get(f"/assets/{node['takes'][0]['asset']['id']}/original").content == result(rig.kind)


@each_of(EVERY - SPEECH - {"comfyui"})
def test_an_awkward_picture_is_brought_within_the_makers_limits(rig):
    exif = Image.Exif()
    exif[0x0112], exif[0x8825] = 6, {1: "N"}
    Image.new("RGBA", (400, 12), (200, 0, 0, 128)).save(banner := io.BytesIO(), "PNG", exif=exif)
    for roles in (["product", "style"][: rig.model["max_references"]], FRAMES[: rig.model["frames"]]):
        if roles:
            assert rig.make(roles=roles, photo=banner.getvalue())["state"] == "done"


@each_of(EVERY - COMFYUI)
def test_moderation_is_named_and_costs_nothing(rig):
    node = rig.make("moderated")
    assert outcome(rig, node) == ("failed", 1, 0, 0)
    assert node["job"]["problem"]["en"].startswith("Content moderation at")


@each_of(EVERY)
def test_a_rate_limit_is_waited_out(rig):
    assert outcome(rig, rig.make("busy")) == ("done", 2, rig.charge, 0)


@each_of(EVERY - COMFYUI)
def test_no_credit_is_named_and_not_tried_again(rig):
    node = rig.make("broke")
    assert outcome(rig, node) == ("failed", 1, 0, 0)
    assert node["job"]["problem"]["en"].startswith("Your credit at")


@each_of(EVERY - GUESSING - COMFYUI)
def test_a_lost_answer_is_not_sent_again_and_its_money_stays_held(rig):
    assert outcome(rig, rig.make("lost")) == ("unknown", 1, 0, quoted(rig))


@each_of(GUESSING)
def test_a_lost_answer_that_a_list_may_hold_is_offered_to_the_user(rig):
    job = rig.job_when(node := rig.start("lost"), lambda job: "adopt" in job["controls"])
    assert outcome(rig, rig.canvas.node(node)) == ("unknown", 1, 0, quoted(rig))
    rig.control(job, "adopt")
    assert outcome(rig, rig.canvas.ended(node)) == ("done", 1, rig.charge, 0)


@each_of(COMFYUI)
def test_a_lost_answer_is_found_by_our_own_id(rig):
    node = rig.start("lost")
    until(lambda: rig.canvas.node(node)["takes"])
    assert outcome(rig, rig.canvas.node(node)) == ("done", 1, 0, 0)


@each_of({"wan"})
def test_another_jobs_task_is_not_offered_for_a_lost_one(rig):
    rig.make("failed")
    # That task will now seem nearer in time than our own.
    rig.maker.clock_error_seconds = 200
    job = rig.job_when(node := rig.start("lost"), lambda job: "adopt" in job["controls"])
    rig.control(job, "adopt")
    assert rig.canvas.ended(node)["state"] == "done"


@each_of(EVERY)
def test_of_a_batch_only_what_arrives_is_charged(rig):
    nodes, run = [rig.node(), rig.node()], new_id()
    rig.maker.fates = ["invalid" if rig.name in COMFYUI else "moderated"]
    rig.studio.ok("POST", f"/canvases/{rig.canvas.id}/runs", {"id": run, "wishes": [{"node_id": n} for n in nodes]})
    rig.studio.ok("POST", f"/runs/{run}/approve")
    assert sorted(rig.canvas.ended(each)["state"] for each in nodes) == ["done", "failed"]
    assert (len(rig.maker.requests), *rig.canvas.money()) == (2, rig.charge, 0)


@each_of(EVERY - INLINE)
def test_an_expired_link_is_renewed_if_it_can_be_and_never_bought_again(rig):
    rig.maker.expiring = True
    assert outcome(rig, rig.make()) == ("done" if rig.name in RENEWING else "undelivered", 1, rig.charge, 0)


@each_of(EVERY)
def test_a_failure_inside_a_200_is_released_only_where_it_is_not_billed(rig):
    node = rig.make("failed")
    in_doubt = rig.name in ("openai-images", "openai-speech")
    assert outcome(rig, node) == (("unknown", 1, 0, quoted(rig)) if in_doubt else ("failed", 1, 0, 0))
    assert "The upstream gave up." in node["job"]["problem"]["en"]


@each_of(EVERY)
def test_a_success_without_a_result_is_none(rig):
    expected = ("unknown", 1, 0, quoted(rig))
    if rig.name in COMFYUI | RELAYED_VIDEO:
        expected = ("failed" if rig.name in COMFYUI else "undelivered", 1, rig.charge, 0)
    assert outcome(rig, rig.make("hollow")) == expected


@each_of(CANCELLING)
def test_a_task_that_has_not_begun_is_cancelled_and_released(rig):
    rig.control(rig.job_when(node := rig.start("waiting"), lambda job: job["state"] == "running"), "cancel")
    assert (rig.canvas.ended(node)["job"]["state"], rig.canvas.money()) == ("cancelled", (0, 0))
    assert "waiting" not in [task["fate"] for task in rig.maker.tasks.values()]


@each_of(CANCELLING - COMFYUI)
def test_a_task_that_has_begun_is_left_to_finish(rig):
    rig.control(rig.job_when(node := rig.start("running"), lambda job: job["state"] == "running"), "cancel")
    asked = rig.maker.asked
    until(lambda: rig.maker.asked > asked + 4)
    [task] = rig.maker.tasks.values()
    assert task["fate"] == "running"
    task["fate"] = None
    assert outcome(rig, rig.canvas.ended(node)) == ("done", 1, rig.charge, 0)


@each_of({"wan"})
def test_a_task_that_the_maker_has_forgotten_is_left_to_the_user(rig):
    rig.job_when(node := rig.start("running"), lambda job: job["state"] == "running")
    rig.maker.tasks.clear()
    assert outcome(rig, rig.canvas.ended(node)) == ("unknown", 1, 0, quoted(rig))


@each_of({"openai-images", "openai-speech", "seedream", "wan", "gemini-images", "comfyui"})
def test_a_test_tells_a_right_key_from_a_wrong_one_and_spends_nothing(rig):
    def tried(key):
        form = {"service": rig.case.service, "base_url": rig.maker.origin, "key": key}
        return rig.studio.post("/connections/new/test", json=form).json()

    assert tried(KEY)["base_url"] == rig.maker.url
    assert "refused the key" in tried("wrong")["message"]["en"]
    assert rig.maker.requests == []


@pytest.mark.parametrize(
    ("name", "specs", "micros"),
    [
        ("seedream", {"quality": "high", "roles": ["product"] * 2}, 230_000 + 2 * 50_000),
        ("wan", {"quality": "low", "duration": 10}, 3_000_000),
        ("wan", {"quality": "high", "duration": 2}, 2_400_000),
        ("dashscope-speech", {"prompt": "字" * 100}, 200 * 30),
    ],
)
def test_a_quote_follows_the_options(rig, specs, micros):
    assert rig.canvas.offer(rig.node(**specs))["offer"]["request"]["price"]["micros"] == micros


@pytest.mark.parametrize(
    ("provider", "least", "step", "most"),
    [("seedream", 921_600, 2_610_000, 4_624_220), ("dashscope-images", 512**2, 1024**2, 2048**2)],
)
def test_each_quality_stays_in_the_band_of_sizes_that_its_price_is_for(provider, least, step, most):
    [usual] = providers()[provider].usual
    for width, height in usual.sizes.values():
        high = round(width * usual.qualities["high"]) * round(height * usual.qualities["high"])
        assert least <= width * height <= step < high <= most


@each_of({"seedance"})
def test_a_misspelt_option_is_not_saved(rig):
    form = {"service": "ark", "base_url": rig.maker.url, "models": [rig.model | {"options": {"suond": False}}]}
    assert "wrong option: suond" in rig.studio.put("/connections/seedance", json=form).json()["message"]["en"]
