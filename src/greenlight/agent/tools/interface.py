"""What a tool is. One that waits, writes or spends only describes what it wants: the dispatcher decides."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import entry_points
from typing import Any, Literal, get_args

from pydantic import BaseModel

from greenlight.core.transaction import Db
from greenlight.core.wording import Key, Words
from greenlight.creation.cards import Proposal
from greenlight.creation.conversations import Task
from greenlight.creation.messages import Pictures
from greenlight.creation.questions import Questions
from greenlight.creation.work import Work

ToolEffect = Literal["read", "note", "wait", "write", "spend"]


@dataclass
class Scene:
    db: Db
    task: Task
    reply_id: str
    reply_text: str
    vision: bool


class Arguments(BaseModel, extra="forbid"):
    """A tool's input and its limits. The docstring is the description that the model reads."""


class ForStep(Arguments):
    step: Key | None = None


@dataclass(frozen=True)
class Result:
    text: str
    pictures: Pictures = field(default_factory=dict)
    keeps: str | None = None
    shown: Words | None = None
    waits: bool = False


@dataclass(frozen=True)
class Tool:
    effect: ToolEffect
    arguments: type[Arguments]
    # Gives a result if it reads or notes, a card's content if it waits, and work if it writes or spends.
    run: Callable[[Scene, Any], Result | Questions | Proposal | Work]

    def is_available(self, task: Task) -> bool:
        return task.status != "paused" or self.effect not in ("write", "spend")


@cache
def tools() -> dict[str, Tool]:
    """Tools register through an entry point, the built-in ones too. A fixed order keeps providers' caches warm."""
    found: dict[str, Tool] = {entry.name: entry.load() for entry in entry_points(group="greenlight.tools")}
    return dict(sorted(found.items(), key=lambda each: (get_args(ToolEffect).index(each[1].effect), each[0])))
