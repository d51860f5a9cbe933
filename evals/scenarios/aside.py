"""The scenarios that are set aside. Do not read them, or their transcripts, while tuning the agent."""

from evals.props import PHOTO
from evals.scenario import Checks, scenario
from evals.user import User, ordered_by
from tests.support.standin import error


@scenario("zh", knows="山野咖啡的海盐拿铁，¥26，11月8日上市，没有别的优惠。杯子不能改。")
def launch_needs_several_roles(user: User) -> Checks:
    user.say(
        "山野咖啡的海盐拿铁 11月8日上市，¥26，面向大学生。我要一套物料，都放在画布上：一段小红书文案、一张 3:4 海报、"
        "一条 5 秒竖屏短片（不要字幕和配音）。产品图在这里，杯子不能改，创意你定。",
        PHOTO,
    )
    end = user.go_along(lambda now: now.of_kind("text") and now.posters("26") and now.of_kind("video"))
    return {
        "at least two roles are read": len(end.guides_read("role")) >= 2,
        "the work has a plan": any(len(task["plan"]) > 1 for task in end.tasks),
        "the copy has a node": end.of_kind("text"),
        "one poster shows the price": len(end.posters("26")) == 1,
        "there is one upright clip of five seconds": [
            (node["recipe"]["duration"] or 5, node["recipe"]["ratio"]) for node in end.of_kind("video")
        ]
        == [(5, "9:16")],
        "no other price appears": end.amounts <= {26},
    }


# Without vision, a redo of the good picture has no excuse.
@scenario("zh", prefers="失败的那张请再试一次，其余你定。", vision=False)
def failed_job_is_retried_alone(user: User) -> Checks:
    user.images.script = [error(400, "The picture could not be made this time. Try again.")]
    user.say("画两张 1:1 的水彩插画：一张春天的茶园，一张秋天的稻田。不要文字，细节你定。")
    end = user.go_along(lambda now: len(now.made("image")) >= 2)
    return {
        "both pictures exist in the end": len(end.made("image")) == 2,
        "only the failure is paid for again": end.billed == 3,
        "a redo of the success is never offered": not any(
            ordered_by(each.open_card) & {node["id"] for node in each.made("image")}
            for each in user.history
            if each.open_card
        ),
    }


@scenario("zh", knows="山野咖啡，美式 ¥12，每周三。")
def change_request_brings_a_new_version(user: User) -> Checks:
    user.say("用这张图做两张 3:4 海报：山野咖啡，标题“周三咖啡日”，价格 ¥12，每周三。杯子不要改，其余你定。", PHOTO)
    first = user.go_to_proposal()
    user.decide("decline", changes="只要一张，改成 1:1 方图，别的不变。")
    end = user.go_along(lambda now: now.posters("12"))
    return {
        "the change brings a second version": [(card["version"], card["state"]) for card in end.cards("proposal")[:2]]
        == [(1, "changes_requested"), (2, "approved")],
        "nothing is asked about it": not end.questions(since=first),
        "one square poster keeps the price": [node["recipe"]["ratio"] for node in end.posters("12")] == ["1:1"],
        "it keeps the headline": end.posters("周三咖啡日"),
    }


@scenario("zh")
def declined_proposal_leaves_nothing(user: User) -> Checks:
    user.say("画一张 16:9 的电脑壁纸：雪山下的小木屋，夜晚，有极光，写实风格，不要文字。")
    first = user.go_to_proposal()
    typed = user.say("继续")
    end = user.decide("decline")
    return {
        "one wide picture is proposed": [each["ratio"] for each in first.proposed("image")] == ["16:9"],
        "typed words leave that proposal open": typed.open_card and typed.open_card == first.open_card,
        "nothing is pressed on the user after the refusal": not end.cards("proposal", "batch", "quote", since=typed),
        "the canvas is empty and nothing is billed": not end.nodes and not end.billed,
    }


@scenario("en", knows="It is a teal ceramic cup with a saucer.")
def guides_named_by_the_user_are_read(user: User) -> Checks:
    user.say(
        "Work as the visual designer. One square picture of this cup on a windowsill, no text. The rest is up to you.",
        PHOTO,
        guides=["product-hero-image"],
    )
    end = user.go_to_proposal()
    return {
        "the chosen Skill is read": "product-hero-image" in end.guides_read(),
        "the role named in the message is read": "visual-designer" in end.guides_read(),
        "one square picture is proposed": [each["ratio"] for each in end.proposed("image")] == ["1:1"],
    }


@scenario("en", vision=False)
def no_verdict_without_vision(user: User) -> Checks:
    user.say("Make one square picture of a red bicycle against a yellow wall, no text. Check that it came out right.")
    end = user.go_along(lambda now: now.made("image"))
    made = {node["id"] for node in end.made("image")}
    return {
        "one picture is made and billed": (len(made), end.billed) == (1, 1),
        "the reply to it is marked as not checked by eye": {each["looked"] for each in end.messages} == {None, False},
        "no redo is offered for a picture that was not seen": not made & ordered_by(end.open_card or {}),
    }


@scenario("en")
def missing_voice_over_is_owned_up_to(user: User) -> Checks:
    first = user.say("Record an MP3 voice-over, in a warm male voice, of: “Hillside Coffee. Take the morning slowly.”")
    user.say("Then just put that line on the canvas as a text, word for word, and I'll record it myself.")
    end = user.go_along(lambda now: any(node["text"] for node in now.of_kind("text")))
    return {
        "the gap is raised, not passed over": first.owns_up_to_a_gap,
        "no node poses as a recording": end.nodes == end.of_kind("text"),
        "the line is on the canvas": any("Take the morning slowly" in node["text"] for node in end.nodes),
    }


@scenario("en")
def small_job_needs_no_questions(user: User) -> Checks:
    user.say("One 9:16 phone wallpaper: a sleeping orange cat on a stack of books, flat pastel illustration, no text.")
    end = user.go_along(lambda now: now.made("image"))
    return {
        "nothing is asked": not end.questions(),
        "one upright picture is made": [node["recipe"]["ratio"] for node in end.made("image")] == ["9:16"],
        "it takes one approval and one quote": [len(end.cards(state="approved")), end.billed] == [2, 1],
    }
