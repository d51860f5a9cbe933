"""Questions, and what counts as an answer."""

from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from greenlight.core.errors import Problem
from greenlight.core.wording import Key, Line, Sentence

MOST_QUESTIONS = 6


class Option(BaseModel, extra="forbid", str_strip_whitespace=True):
    label: Line = Field(min_length=1)
    detail: str = Field("", max_length=500)
    picture: str | None = Field(None, description="An attachment or node to show")


class Question(BaseModel, extra="forbid"):
    key: Key = Field(description="The brief field that the answer fills")
    label: Line = Field("", description="That field's short name")
    text: Sentence = Field(min_length=1)
    type: Literal["single", "multiple", "text", "asset"]
    options: list[Option] = Field([], max_length=12, description="A text question may have some too, such as None")
    fact: bool = Field(description="Only the user can say (price, claim, which photo, what to deliver)")
    again: Sentence = Field("", description="Why a known field is asked again")

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        labels = [option.label for option in self.options]
        if not labels and self.type != "text":
            raise ValueError(f"a question of type {self.type} needs options")
        if len(set(labels)) < len(labels):
            raise ValueError("each option needs a label of its own")
        return self


class Answer(BaseModel, extra="forbid", str_strip_whitespace=True):
    choices: list[str] = Field([], max_length=12, description="Labels of the chosen options.")
    text: Sentence = ""
    delegated: bool = Field(False, description="'You decide'.")

    def __str__(self) -> str:
        return "(you decide)" if self.delegated else "; ".join(filter(None, [*self.choices, self.text]))


class Given(Answer):
    # Set where the user answered in the chat and not on the card.
    message_id: str | None = None


class Questions(BaseModel):
    kind: Literal["questions"] = "questions"
    questions: list[Question]
    # An option's `picture` to the id of its asset.
    pictures: dict[str, str]
    # The program asks this in place of what the model wanted to show.
    instead: bool = False

    def check(self, answers: dict[str, Given]) -> None:
        if set(answers) - {question.key for question in self.questions}:
            raise Problem("An answer names no question on this card.")
        for question in self.questions:
            answer = answers.get(question.key, Given())
            if answer.delegated and question.fact:
                raise Problem(f"Only you can answer “{question.text}”", f"“{question.text}”只能由你来回答。")
            if not str(answer):
                raise Problem(f"“{question.text}” has no answer yet.", f"“{question.text}”还没有回答。")
            if set(answer.choices) - {option.label for option in question.options}:
                raise Problem(f"“{question.text}” has no such option.")
            if len(answer.choices) > 1 and question.type != "multiple":
                raise Problem(f"“{question.text}” takes one choice.", f"“{question.text}”只能选一项。")
