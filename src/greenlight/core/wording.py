"""Text for people and from them."""

import re
from typing import Annotated, Literal

from pydantic import BaseModel, StringConstraints

MAX_PROSE = 1_000_000

Language = Literal["en", "zh"]
# What people type. PostgreSQL cannot store a NUL.
Line = Annotated[str, StringConstraints(max_length=200, pattern=r"^[^\x00]*$")]
Key = Annotated[str, StringConstraints(min_length=1, max_length=60, pattern=r"^[^\x00]*$")]
Sentence = Annotated[str, StringConstraints(max_length=2000, pattern=r"^[^\x00]*$")]
Prose = Annotated[str, StringConstraints(max_length=MAX_PROSE, pattern=r"^[^\x00]*$")]


class Words(BaseModel, frozen=True):
    """Kept in both languages, so that stored text follows the reader's choice."""

    en: str
    zh: str

    def say(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en


def language_of(text: str) -> Language:
    return "zh" if re.search(r"[\u4e00-\u9fff]", text) else "en"
