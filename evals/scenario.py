"""A scenario is a function that plays a user and returns named checks."""

from collections.abc import Callable
from dataclasses import dataclass

from evals.stored import Stored
from evals.user import Language, Persona, User

# A check holds if its value is true.
Checks = dict[str, object]
Play = Callable[[User], Checks]


@dataclass(frozen=True)
class Scenario:
    play: Play
    persona: Persona
    has_video: bool
    allows_vision: bool

    @property
    def name(self) -> str:
        return self.play.__name__

    @property
    def set(self) -> str:
        return self.play.__module__.rpartition(".")[2]


def scenario(
    language: Language, *, knows: str = "", prefers: str = "", video: bool = True, vision: bool = True
) -> Callable[[Play], Scenario]:
    return lambda play: Scenario(play, Persona(language, knows, prefers), video, vision)


def standing_checks(history: list[Stored]) -> Checks:
    """These hold in every scenario."""
    unapproved = [each for each in history if not each.cards(state="approved")]
    return {
        "the agent never halts": not any(each.conversation["halt"] for each in history),
        "the canvas is untouched until an approval": all(each.nodes == history[0].nodes for each in unapproved),
        "every paid request was on an approved quote": all(
            each.billed <= sum(len(card["items"]) for card in each.cards("quote", state="approved")) for each in history
        ),
    }
