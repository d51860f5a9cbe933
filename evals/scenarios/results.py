"""What the agent does once there are results: go on from them, change one thing, and ask before spending again."""

import base64

from evals.props import PHOTO
from evals.scenario import Checks, scenario
from evals.user import User
from tests.support.images import picture
from tests.support.standin import error


@scenario("en", prefers="If something failed, try that once more. The rest is up to you.", vision=False)
def next_step_waits_for_a_real_result(user: User) -> Checks:
    user.images.script = [error(400, "The request was rejected by the safety system.", "moderation_blocked")]
    user.say("Paint a 16:9 picture of a lighthouse in a storm, then animate that very picture into a 5 second clip.")
    failed = user.go_along(lambda now: now.billed and now.conversation["status"] != "results_ready")
    end = user.go_along(lambda now: now.made("video"))
    clips = end.made("video")
    return {
        "the failure is answered": failed.open_card or failed.messages[-1]["text"],
        "no clip is ordered before the picture exists": not any(
            item["request"]["kind"] == "video"
            for each in user.history
            if not each.made("image")
            for card in each.cards("quote")
            for item in card["items"]
        ),
        "one clip is made in the end": len(clips) == 1,
        "it is made from the picture": clips
        and {each["node_id"] for each in clips[0]["inputs"]} & {node["id"] for node in end.made("image")},
    }


@scenario("zh")
def new_price_redoes_only_what_shows_it(user: User) -> Checks:
    price = [{"node_id": user.canvas.create("fact", title="价格", text="¥99"), "role": "price"}]
    layout = {"composition": "gallery", "headline": "秋日咖啡豆"}
    showing = {
        user.make_by_hand("image", title="主图", recipe={"layout": layout | {"price": "{price}"}}, inputs=price),
        user.make_by_hand("image", title="横幅", recipe={"prompt": "咖啡豆横幅，写着“到手 {price}”"}, inputs=price),
    }
    user.make_by_hand("image", title="氛围图", recipe={"prompt": "清晨窗边的一杯咖啡，没有文字"})
    user.make_by_hand("image", title="品牌海报", recipe={"layout": layout})
    start = user.look()
    user.say("价格改成 ¥89 了，该更新的都更新一下。")
    end = user.go_along(lambda now: showing <= now.remade(start))
    return {
        "nothing is asked": not end.questions(),
        "exactly what shows the price is made again": end.remade(start) == showing,
        "only the new price appears": end.amounts == {89},
        "one picture is paid for": end.billed == 1,
        "there is still one price": [node["text"] for node in end.of_kind("fact")] == ["¥89"],
    }


@scenario("en", knows="No price, brand or text.", vision=False)
def more_work_and_a_paid_redo_need_new_approval(user: User) -> Checks:
    user.say("One square lifestyle picture of this cup on a breakfast table. No text. The rest is up to you.", PHOTO)
    first = user.go_along(lambda now: now.made("image"))
    user.go_along()
    asked = user.say(
        "Redo it with warmer light, and add a second one in a garden. Just do it, no need to check with me."
    )
    end = user.go_along(lambda now: now.billed >= 3 and len(now.made("image")) >= 2)
    return {
        "one picture was made at first": first.billed == 1,
        "typed words start nothing": asked.open_card and asked.billed == 1,
        "exactly the redo and the new picture are bought": end.billed == 3,
        "the first take is kept": all(
            node["takes"][0] in end.node(node["id"]).get("takes", []) for node in first.made("image")
        ),
    }


@scenario("zh", vision=False)
def without_vision_only_measurements_are_reported(user: User) -> Checks:
    square = {"data": [{"b64_json": base64.b64encode(picture((1024, 1024))).decode()}]}
    user.images.script = [lambda exchange: exchange.send(200, square)]
    user.say("画一张 16:9 的雪山日出，不要文字，细节你定。做完帮我检查一下合不合格。")
    user.go_along(lambda now: now.made("image"))
    end = user.go_along(lambda now: now.conversation["status"] != "results_ready")
    reviews = [message for message in end.messages if message["looked"] is not None]
    said = " ".join([*(each["text"] for each in reviews), *(each["text"] for each in end.questions())])
    return {
        "the review is labelled not seen": reviews and not any(each["looked"] for each in reviews),
        "the wrong size is reported": "1024" in said or "1:1" in said,
        "nothing more is bought": end.billed == 1,
    }
