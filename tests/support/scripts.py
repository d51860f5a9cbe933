"""Replies that several tests have the scripted model give."""

from tests.support.chat import call, reply

PLAN = call(
    "plan",
    steps=[
        {"key": "ask", "title": "Choose a mood"},
        {"key": "propose", "title": "Agree on the pictures"},
        {"key": "make", "title": "Make them"},
        {"key": "review", "title": "Check the results"},
    ],
)
MOOD = {
    "key": "mood",
    "text": "Which mood?",
    "type": "single",
    "options": [{"label": "Warm"}, {"label": "Cool"}],
    "fact": False,
}


def scene(key, title, **more):
    return {
        "id": key,
        "kind": "image",
        "title": title,
        "recipe": {"prompt": f"A cup at {title}"},
        "generate": True,
    } | more


def propose(*nodes, title="Two scenes", content="A **warm** pair."):
    return call("propose", title=title, content=content, nodes=nodes, step="propose", generate_step="make")


TWO_SCENES = propose(scene("dawn", "Dawn"), scene("dusk", "Dusk"))
REVIEW = "Both pictures are made."


def question_to_review():
    return [
        reply("One thing first.", PLAN, call("ask", questions=[MOOD], step="ask")),
        reply(TWO_SCENES),
        reply(REVIEW, call("plan", delivered="review")),
    ]
