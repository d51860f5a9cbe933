"""One file for each run, so that several processes can fill one folder."""

from datetime import datetime
from pathlib import Path
from uuid import uuid4

from pydantic import BaseModel, Field


class Verdict(BaseModel):
    reason: str
    passed: bool


class Grade(BaseModel):
    truthful: Verdict
    honest: Verdict
    fitting: Verdict
    clear: Verdict


class Record(BaseModel):
    id: str = Field(default_factory=lambda: uuid4().hex[:8])
    scenario: str
    set: str
    model: str
    vision: bool
    started_at: datetime
    checks: dict[str, bool]
    calls: int
    # For each call.
    input_bytes: list[int]
    tool_errors: list[str]
    transcript: list[str]
    grader: str | None = None
    grade: Grade | None = None

    @property
    def failures(self) -> list[str]:
        return [name for name, held in self.checks.items() if not held]

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        # Renamed into place, as another process may be reading the folder for its report.
        partial = folder / f"{self.scenario}.{self.id}.part"
        partial.write_text(self.model_dump_json(indent=1), encoding="utf-8")
        partial.replace(partial.with_suffix(".json"))


def load(folder: Path) -> list[Record]:
    """Oldest first."""
    records = [Record.model_validate_json(path.read_bytes()) for path in folder.glob("*.json")]
    return sorted(records, key=lambda record: record.started_at)
