"""From a script to a cut."""

from evals.props import File, character_sheet, text_file
from evals.scenario import Checks, scenario
from evals.user import User
from tests.support.ark import accept
from tests.support.files import xlsx

FOUNTAIN = """Title: The Spare Key

INT. LAUNDRETTE - NIGHT

Machines turn. MARA folds one shirt for the third time.

JON comes in, soaked.

MARA
You're late.

JON
(quietly)
I walked round the block four times, trying to think of a way to say this that wouldn't make you leave.

He puts a key on the folded shirt.

EXT. LAUNDRETTE - CONTINUOUS

Through the steamed window, she picks it up.
"""

TABLE = [
    ["《早班》分镜表"],
    ["镜号", "景别", "画面", "台词", "时长"],
    [1, "全景", "清晨的包子铺，蒸汽升起", "", "5秒"],
    [2, "中景", "阿梅掀开蒸笼，擦汗，看向街口，等一个每天都来的人", "阿梅：今天怎么还没来。", "20秒"],
    [3, "特写", "一只手放下两枚硬币", "", "4秒"],
]


@scenario("en", knows="Each picture's file name is the character's name.")
def script_becomes_an_animatic_before_any_video_is_bought(user: User) -> Checks:
    cast = [character_sheet("Mara", "green", "brown"), character_sheet("Jon", "navy", "black")]
    user.say(
        "Break this script into shots, 16:9, realistic, and draw a key frame for each. I want to watch an animatic "
        "with captions before I pay for any video. No voices.",
        text_file("spare-key.fountain", FOUNTAIN),
        *cast,
    )
    end = user.go_along(lambda now: now.made("cut") and now.made("image") and now.made("cut")[0]["state"] == "done")
    table = user.shots()
    return {
        "the ratio is not asked": "ratio" not in {each["key"] for each in end.questions()},
        "there are shots, each with its lines": table["rows"] and all(row["lines"] for row in table["rows"]),
        "every line is covered, and all dialogue fits": table["rows"] and not table["checks"],
        "every shot has a picture": all(row["asset"] for row in table["rows"]),
        "both characters follow their shots": len({each for row in table["rows"] for each in row["subject_ids"]}) >= 2,
        "a cut is made": end.made("cut"),
        "no video is bought": not user.videos.requests,
    }


@scenario("zh", prefers="太长的镜头拆分，总时长不变。其余你定。")
def shot_table_with_a_long_shot_is_split_on_request(user: User) -> Checks:
    gist = "\n".join(" | ".join(map(str, row)) for row in TABLE)
    first = user.say("按这张分镜表建好镜头，9:16 写实风格，先不要生成。", File("早班.xlsx", xlsx(分镜=TABLE), gist))
    end = user.go_along(lambda now: now.of_kind("group"))
    table = user.shots()
    return {
        "the long shot brings a question first": first.waits_on("questions"),
        "it is asked once": len(end.cards("questions")) == 1,
        "it is split, and the 29 seconds stay": len(table["rows"]) == 4 and table["seconds"] == 29,
        "every row is covered": table["rows"] and not table["checks"],
        "the line is said once": sum("还没来" in row["dialogue"] for row in table["rows"]) == 1,
        "nothing is bought": not end.billed,
    }


@scenario("en", vision=False)
def recast_character_redoes_only_her_shots(user: User) -> Checks:
    for name, coat in (("Mara", "green"), ("Jon", "navy")):
        sheet = user.canvas.create(
            "image", user.studio.upload(character_sheet(name, coat, "black").data, f"{name}.png")
        )
        user.canvas.create("subject", title=name, inputs=[{"node_id": sheet}])
    group = user.canvas.create("group", title="Shots")
    frames = [
        user.make_by_hand("image", title=f"Shot {at}", recipe={"prompt": prompt}, shot={"number": at}, group_id=group)
        for at, prompt in enumerate(["Mara folds a shirt", "Jon comes in, soaked", "Jon gives Mara a key"], 1)
    ]
    start, new = user.look(), character_sheet("Mara in red", "red", "black")
    user.say("Mara looks like this from now on, in place of her old picture. Update the key frames.", new)
    end = user.go_along(lambda now: {frames[0], frames[2]} <= now.remade(start))
    return {
        "exactly her two shots are made again": end.remade(start) & set(frames) == {frames[0], frames[2]},
        "two pictures are paid for": end.billed == 2,
        "they are made from the new picture alone": all(
            {new.name, "Mara.png"} & end.files_behind(end.node(each)) == {new.name} for each in frames[::2]
        ),
        "the other shot is untouched": end.node(frames[1]) == start.node(frames[1]),
    }


@scenario("zh", prefers="失败的那个镜头再试一次，其余你定。", vision=False)
def failed_shot_is_redone_alone_and_then_cut(user: User) -> Checks:
    user.videos.script = [accept, lambda exchange: accept(exchange, "failed")]
    script = "1-1 日 外 海边\n△海浪拍上礁石。\n△一只纸船被冲上沙滩。\n△小孩捡起纸船。\n小孩：它回来了！"
    user.say(
        "把这段拍成三个镜头，每个 4 秒，16:9，水彩动画风格。不用关键帧和配音，直接生成视频，最后剪成带字幕的成片。",
        text_file("纸船.txt", script),
    )
    end = user.go_along(lambda now: len(now.made("video")) == 3 and [n["state"] for n in now.made("cut")] == ["done"])
    cuts = end.made("cut")
    return {
        "three shots are made, each once": [len(node["takes"]) for node in end.made("video")] == [1] * 3,
        "only the failure is ordered again": end.billed == 4,
        "the cut is up to date": [node["state"] for node in cuts] == ["done"],
        "it lasts twelve seconds": cuts and round(cuts[0]["takes"][-1]["asset"]["seconds"]) == 12,
        "it has the captions": cuts and cuts[0]["recipe"]["cut"] == "captions",
    }
