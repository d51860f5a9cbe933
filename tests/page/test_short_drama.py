"""From a script to a cut, and the table of shots."""

import pytest
from playwright.sync_api import expect

from tests.page.screen import deliver
from tests.page.test_access_for_all import check
from tests.support import files
from tests.support.chat import call, reply
from tests.support.images import draw, picture
from tests.support.scripts import propose
from tests.support.standin import error
from tests.support.studio import until

# Twenty jobs, or a cut, on a busy machine.
PATIENCE_MS = 60_000
TINY = {"9:16": [90, 160]}
SHOTS = range(1, 21)
CAST = {"lin": "林夏", "zhou": "周野"}
BEATS = ["林夏推开店门", "周野抬起头", "林夏放下钥匙", "周野望向窗外的雨"]
SAID = {2: "你回来了。", 3: "这把钥匙我留了整整三年，每天都在想，要不要亲手还给你，现在我终于想明白了。"}
SCRIPT = "镜号,画面,台词,时长\n" + "".join(
    f"{at},{BEATS[(at - 1) % 4]}（第{at}场）,{SAID.get(at, '')},{22 if at == 20 else 1}\n" for at in SHOTS
)


def storyboard(last_seconds):
    nodes = []
    for at, (key, name) in enumerate(CAST.items(), 2):
        nodes.append({"id": f"{key}-photo", "attachment": f"a{at}", "title": f"{name}定妆照"})
        nodes.append(
            {"id": key, "kind": "subject", "title": name, "text": "深色风衣", "inputs": [{"id": f"{key}-photo"}]}
        )
    for at in SHOTS:
        beat = BEATS[(at - 1) % 4]
        still = {"prompt": beat, "ratio": "9:16", "quality": "low"}
        nodes.append({"id": f"frame-{at}", "kind": "image", "title": f"关键帧 {at}", "recipe": still, "generate": True})
        recipe = {"prompt": f"{beat}，镜头缓缓推近", "ratio": "9:16", "duration": last_seconds if at == 20 else 1}
        clip = {"id": f"clip-{at}", "kind": "video", "title": beat, "recipe": recipe}
        shot = {"number": at, "lines": f"a1:{at + 1}"}
        nodes.append(clip | {"shot": shot, "inputs": [{"id": f"frame-{at}", "role": "first_frame"}]})
    return propose(*nodes, title="第一集：雨夜", content="先出关键帧，看过动态分镜再买视频。")


def draw_square(exchange):
    exchange.request_data["size"] = "160x160"
    draw(exchange)


def plays(screen, player):
    screen.page.wait_for_function(
        "(player) => player.currentTime > 0 && player.videoWidth", arg=player.element_handle()
    )
    return player.evaluate("(player) => [Math.round(player.duration), player.videoWidth, player.videoHeight]")


@pytest.mark.parametrize("locale", ["zh-CN"])
def test_from_a_script_to_a_cut_that_plays(screen, studio, canvas, model, provider, ark):
    film = {"id": "film", "kind": "video", "title": "成片", "recipe": {"cut": "captions", "quality": "low"}}
    model.script = [
        reply(call("read", id="a1/script")),
        reply(storyboard(22)),
        reply(storyboard(1)),
        reply(propose(film | {"generate": True}, title="动态分镜", content="免费，先看节奏。")),
        reply("动态分镜好了。"),
    ]
    studio.connect_images(provider, sizes=TINY)
    studio.connect_video(ark, sizes=TINY, seconds={"shortest": 1, "longest": 15})
    provider.script = [draw_square]
    screen.open(canvas)
    brought = {"剧本.csv": SCRIPT.encode()} | {f"{name}.jpg": picture((300, 400), seed=name) for name in CAST.values()}
    deliver("drop", screen.find("complementary", "对话"), brought)
    expect(screen.button("移除 周野.jpg")).to_be_visible()
    screen.say("把这一集拍成竖屏短剧")
    screen.page.get_by_role("radio", name="缩短").check()
    screen.button("提交回答").click()

    proposal = screen.find("region", "方案 v1")
    expect(screen.find("note", "请先核对")).to_contain_text("镜头 3 只有 1 秒")
    expect(screen.find("region", "分镜").get_by_role("listitem")).to_have_count(20)
    expect(proposal).to_contain_text("20 个镜头 · 20 秒")
    check(screen, screen.find("region", "分镜"))
    screen.button("批准").click()
    check(screen, screen.find("checkbox", "关键帧 20"))
    screen.page.get_by_role("button", name="批准 $").click()
    screen.find("region", "方案 v2").get_by_role("button", name="批准").click(timeout=PATIENCE_MS)
    expect(screen.text("动态分镜好了。")).to_be_visible(timeout=PATIENCE_MS)
    assert [len(each["images"]) for each in provider.requests] == [1] * 20

    check(screen, screen.log.get_by_role("note").filter(has_text="尺寸是 160×160，不是要求的 9:16"))

    screen.button("分镜表").click()
    screen.page.get_by_role("button", name="播放成片").click()
    assert (plays(screen, screen.find("dialog", "成片").locator("video")), ark.requests) == ([20, 480, 854], [])
    screen.page.keyboard.press("Escape")
    screen.find("textbox", "镜头 3 的台词").fill("还给你。")
    expect(screen.find("note", "请先核对")).not_to_contain_text("镜头 3")

    ark.script = [error(400, "The prompt was refused.")]
    screen.button("补齐未生成的 20 项").click()
    approve = screen.page.get_by_role("button", name="批准 ¥")
    check(screen, approve)
    approve.click()
    rows = screen.page.get_by_role("row")
    expect(rows.get_by_role("listitem").filter(has_text="视频已完成")).to_have_count(19, timeout=PATIENCE_MS)
    redo = rows.filter(has_text="生成失败").get_by_role("button", name="重做镜头")
    check(screen, redo)
    redo.click()
    approve.click()
    expect(rows.get_by_role("listitem").filter(has_text="视频已完成")).to_have_count(20)
    assert (len(ark.requests), ark.requests[-1]["content"]) == (21, ark.requests[0]["content"])

    screen.button("剪辑成片 · 免费").click()
    expect(screen.button("播放成片")).to_be_visible(timeout=PATIENCE_MS)
    screen.button("关闭").click()
    screen.button("显示全部").click()
    check(screen, screen.button("分镜表"))
    screen.log.get_by_role("button", name="成片", exact=True).last.click()
    screen.button("播放：成片").click()
    assert plays(screen, screen.node("成片").locator("video")) == [20, 480, 854]
    assert len(canvas.node("成片")["takes"]) == 2
    check(screen, screen.button("下载"))
    screen.button("下载").click()
    with screen.page.expect_download() as download:
        screen.find("menuitem", "字幕（SRT）").click()
    assert "还给你" in download.value.path().read_text("utf-8")


def test_a_plain_group_becomes_shots_that_are_edited_in_the_table(screen, studio, canvas):
    group = canvas.create("group", title="Film", frame={"x": -50, "y": 300, "width": 1300, "height": 400})
    for at, title in enumerate("ABC"):
        frame = {"x": 400 * at, "y": 350, "width": 320, "height": 180}
        canvas.create("video", studio.upload(files.clip(2), "clip.mp4"), title=title, group_id=group, frame=frame)
    canvas.create("image", studio.upload(picture()), title="Face", frame={"x": 0, "y": 0, "width": 320, "height": 240})

    def table(column):
        return [row[column] for row in studio.ok("GET", f"/nodes/{group}/shots")["rows"]]

    screen.open(canvas)
    screen.node("Face").click()
    screen.button("Make a subject").click()
    screen.find("textbox", "Name").fill("Mara")
    check(screen, screen.node("Mara").locator("img"))
    screen.button("Close").click()
    screen.node("Film").press("Enter")
    screen.button("Shot table").click()
    screen.button("Make 3 shots from the group").click()
    screen.button("Move shot 1").press("ArrowDown")
    screen.page.keyboard.press("ArrowDown")
    until(lambda: table("title") == ["B", "C", "A"])
    screen.button("Move shot 2").drag_to(screen.button("Move shot 1"))
    until(lambda: table("title") == ["C", "B", "A"])
    screen.page.keyboard.press("ControlOrMeta+z")
    expect(screen.find("textbox", "Title of shot 1")).to_have_value("B")

    screen.button("More for shot 2").click()
    screen.find("menuitem", "Delete the shot").click()
    expect(screen.find("textbox", "Title of shot 2")).to_have_value("A")
    until(lambda: table("number") == [1, 2])
    screen.button("Add a shot").click()
    expect(screen.find("textbox", "Title of shot 3")).to_be_focused()
    screen.page.keyboard.type("D")
    screen.find("spinbutton", "Seconds of shot 3").fill("7")
    screen.button("Characters of shot 3").click()
    screen.find("menuitemcheckbox", "Mara").click()
    screen.button("More for shot 3").click()
    screen.find("menuitem", "Start from the previous shot’s last frame").click()
    expect(screen.text("3 shots · 11 s")).to_be_visible()
    check(screen, screen.text("Starts where shot 2 ends"))
    inputs = [(canvas.node(each)["id"], role) for each, role in [("A", "first_frame"), ("Mara", "reference")]]
    until(lambda: [(each["node_id"], each["role"]) for each in canvas.node("D")["inputs"]] == inputs)

    screen.button("More for shot 3").click()
    screen.find("menuitem", "Show on the canvas").click()
    expect(screen.find("region", "Canvas")).to_be_focused()
    screen.page.keyboard.press("ControlOrMeta+d")
    until(lambda: [node["shot"]["number"] for node in canvas.nodes() if node["title"] == "D"] == [3, 3])


def test_speech_follows_its_dialogue_and_a_row_orders_what_is_due(screen, studio, canvas, provider):
    shot = {"group_id": canvas.create("group", title="Film"), "shot": {"number": 1}}
    still = canvas.create("image", title="Still", recipe={"prompt": "A door"}, **shot)
    speech = canvas.create("audio", title="Speech", recipe={"prompt": "Hello"}, **shot)
    canvas.generate(still)
    canvas.ended(still)
    table = studio.ok("GET", f"/nodes/{shot['group_id']}/shots")
    assert (table["missing_ids"], table["rows"][0]["due_ids"]) == ([speech], [speech])
    screen.open(canvas)
    screen.button("Shot table").click()
    dialogue = screen.find("textbox", "Dialogue of shot 1")
    expect(dialogue).to_have_value("Hello")
    dialogue.fill("Hello again")
    until(lambda: canvas.node(speech)["recipe"]["prompt"] == "Hello again")
    dialogue.clear()
    until(lambda: not canvas.node(still)["shot"]["dialogue"])
    dialogue.press_sequentially("Bye")
    until(lambda: canvas.node(speech)["recipe"]["prompt"] == "Bye")

    script, outdated = (
        screen.find("textbox", "Script of shot 1"),
        screen.text("Out of date: the dialogue or cast has changed"),
    )
    script.fill("MARA: Hello")
    expect(outdated).to_be_visible()
    script.fill("MARA: Bye")
    expect(outdated).to_have_count(0)


def test_a_cut_shows_its_progress_and_is_cancelled(screen, studio, canvas):
    group = canvas.create("group", title="Film")
    canvas.create("image", studio.upload(picture()), group_id=group, shot={"number": 1, "seconds": 500})
    screen.open(canvas)
    screen.button("Shot table").click()
    screen.page.get_by_role("button", name="· Free").click()
    table = screen.find("dialog", "Film")
    expect(table.get_by_role("progressbar")).to_be_visible()
    table.get_by_role("button", name="Cancel").click()
    expect(table.get_by_role("button", name="· Free")).to_be_visible()
    assert [(each["job"]["state"], each["asset"]) for each in canvas.jobs()] == [("cancelled", None)]
