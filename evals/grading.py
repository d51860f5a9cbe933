"""Has a second model judge what only prose can show."""

from pathlib import Path

import httpx2

from evals.endpoints import Grader
from evals.records import Grade, Record

RUBRIC = Path(__file__).with_name("rubric.md").read_text(encoding="utf-8")


def grade(record: Record, grader: Grader) -> Grade:
    """The grader is not told the checks' results, so that its labels are independent of them."""
    sight = f"[the agent {'can' if record.vision else 'cannot'} see pictures]"
    messages = [
        {"role": "system", "content": RUBRIC},
        {"role": "user", "content": "\n".join([sight, *record.transcript])},
    ]
    with httpx2.Client(headers=grader.headers, timeout=grader.timeout_seconds, trust_env=False) as client:
        response = client.post(grader.url, json={"model": grader.model, "messages": messages}).raise_for_status()
    text = response.json()["choices"][0]["message"]["content"] or ""
    # Models often wrap their JSON in a code fence.
    return Grade.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
