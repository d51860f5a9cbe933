"""Keeps the model's input bounded: past its budget, the tail of a conversation is folded into a new checkpoint."""

from dataclasses import dataclass

from greenlight.agent import gist
from greenlight.creation.conversations import Message, Task
from greenlight.creation.messages import Body, Checkpoint, Pictures, Replied, Report, Said, Situation

# On the low side, so that budgets hold for Chinese too.
BYTES_A_TOKEN = 3
# A picture that the model has already judged costs as much in each request as pages of talk.
MOST_OLD_PICTURES = 2
PICTURES_KEPT = 2


@dataclass(frozen=True)
class Budget:
    """In bytes."""

    tail: int
    gist: int
    # For guides and documents, which are kept whole.
    reading: int

    @classmethod
    def of(cls, window_tokens: int) -> "Budget":
        window = window_tokens * BYTES_A_TOKEN
        return cls(tail=min(48_000, window // 6), gist=min(14_000, window // 12), reading=min(240_000, window // 3))


def size(body: Body) -> int:
    """Leaves out what was read and is kept."""
    if isinstance(body, Replied):
        calls = (call.arguments + ("" if call.keeps else call.result) for call in body.calls)
        return len("".join([body.text, *calls]).encode()) + body.reasoning_bytes + 150 * len(body.calls)
    if isinstance(body, Said):
        return len("".join([body.text, *(each.gist for each in body.attachments)]).encode())
    if isinstance(body, Checkpoint):
        return len("".join([*body.sections.values(), *body.gist]).encode())
    if isinstance(body, Situation):
        return len("".join(body.sections.values()).encode())
    return len(body.text.encode()) if isinstance(body, Report) else 0


def readings(checkpoint: Checkpoint | None, tail: list[Message]) -> list[tuple[str, str]]:
    replies = (message.body for message in tail if isinstance(message.body, Replied))
    read = [(call.keeps, call.result) for reply in replies for call in reply.calls if call.keeps]
    return [*(checkpoint.kept.items() if checkpoint else []), *read]


def is_due(checkpoint: Checkpoint, seen: list[Message], unseen: list[Message], budget: Budget) -> bool:
    if not any(isinstance(message.body, Replied) for message in seen):
        return False
    old_pictures = sum(len(getattr(message.body, "pictures", ())) for message in seen)
    # Pictures go only between requests of the user's, never in the middle of a review.
    if old_pictures > MOST_OLD_PICTURES and any(isinstance(message.body, Said) for message in unseen):
        return True
    read = sum(len(text.encode()) for _, text in readings(checkpoint, seen))
    return read > budget.reading or sum(size(message.body) for message in [*seen, *unseen]) > budget.tail


def fold(
    old: Checkpoint | None,
    seen: list[Message],
    task: Task,
    sections: dict[str, str],
    attached: Pictures,
    budget: Budget,
) -> Checkpoint:
    replies = [message.body for message in seen if isinstance(message.body, Replied)]
    kept, room = {}, budget.reading * 3 // 4
    for label, text in reversed(readings(old if old and old.task_id == task.id else None, seen)):
        if label not in kept and (room := room - len(text.encode())) >= 0:
            kept[label] = text
    # What the last reply asked to see has not been shown yet.
    pictures = dict(list(attached.items())[-PICTURES_KEPT:]) | (replies[-1].pictures if replies else {})
    return Checkpoint(
        up_to=replies[-1].saw if replies else 0,
        task_id=task.id,
        sections=sections,
        gist=gist.condense([*(old.gist if old else []), *filter(None, map(gist.line, seen))], budget.gist),
        kept=dict(reversed(kept.items())),
        pictures=pictures,
    )
