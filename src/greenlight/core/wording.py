"""Text that the program writes for people."""

from typing import Literal

from pydantic import BaseModel

Language = Literal["en", "zh"]


class Words(BaseModel, frozen=True):
    """Kept in both languages, so that stored text follows the reader's choice."""

    en: str
    zh: str

    def say(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en
