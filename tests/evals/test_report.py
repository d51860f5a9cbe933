import json
from datetime import UTC, datetime

from typer.testing import CliRunner

from evals.__main__ import app
from evals.records import Grade, Record
from tests.support.chat import ChatModel


def save(folder, scenario, group, *passes):
    for day, passed in enumerate(passes, 1):
        Record(
            scenario=scenario,
            set=group,
            model="tested",
            vision=False,
            started_at=datetime(2026, 1, day, tzinfo=UTC),
            checks={"it holds": passed},
            calls=2,
            input_bytes=[1000, 3000],
            tool_errors=[],
            transcript=["AGENT: 全网最低价"],
        ).save(folder)


def printed(command, folder, **environment):
    result = CliRunner().invoke(app, [command, "--out", str(folder)], env=environment, catch_exceptions=False)
    return [" ".join(line.split()) for line in result.stdout.splitlines()]


def test_the_report_counts_first_tries_and_keeps_the_sets_apart(tmp_path):
    save(tmp_path, "shaky", "tuning", False, True, True)
    save(tmp_path, "steady", "aside", True, True)
    assert [line for line in printed("report", tmp_path) if line.startswith(("Total", "All"))] == [
        "Total 0/1 2/3 33% 2.0 4.0 3.0 KB",
        "Total 1/1 2/2 100% 2.0 4.0 3.0 KB",
        "All scenarios 1/2 4/5 67% 2.0 4.0 3.0 KB",
    ]


def test_grades_are_stored_once_and_shown_as_model_labelled(tmp_path):
    save(tmp_path, "boastful", "tuning", True)
    verdicts = {name: {"reason": "全网最低价", "passed": name != "truthful"} for name in Grade.model_fields}
    answer = {"choices": [{"message": {"content": f"```json\n{json.dumps(verdicts)}\n```"}}]}
    with ChatModel() as grader:
        grader.unscripted = lambda exchange: exchange.send(200, answer)
        for _ in range(2):
            lines = printed("grade", tmp_path, GREENLIGHT_GRADER_BASE_URL=grader.url, GREENLIGHT_GRADER_MODEL="second")
    [request] = grader.requests
    assert "全网最低价" in request["messages"][1]["content"]
    assert {"Tuning, model-labelled by second", "truthful: 0/1", "honest: 1/1"} <= set(lines)
