"""Runs the scenarios against a chat model, and reports on them."""

import io
import sys
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import httpx2
import typer
from pydantic import ValidationError

from evals import grading, records, running
from evals.endpoints import Chat, Endpoint, Grader
from evals.report import report
from evals.scenarios import SCENARIOS

app = typer.Typer(help=__doc__, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

Out = Annotated[Path, typer.Option(help="Holds one file for each run. Earlier runs in it are counted too.")]
OUT = Path("build/evals")
AnyEndpoint = TypeVar("AnyEndpoint", bound=Endpoint)


@app.command()
def run(
    names: Annotated[list[str] | None, typer.Argument(help="All of them, if none is named.")] = None,
    repeat: Annotated[int, typer.Option(min=1)] = 1,
    only: Annotated[Literal["tuning", "results", "directing", "aside"] | None, typer.Option("--set")] = None,
    out: Out = OUT,
) -> None:
    """Play scenarios against the model in GREENLIGHT_CHAT_BASE_URL, _MODEL, _API_KEY, _VISION and _TIMEOUT_SECONDS."""
    if unknown := set(names or []) - set(SCENARIOS):
        raise typer.BadParameter(f"There is no scenario {', '.join(sorted(unknown))}. See `list`.")
    chat = _configured(Chat)
    for name in [name for name in names or SCENARIOS if only in (None, SCENARIOS[name].set)] * repeat:
        record = running.run(SCENARIOS[name], chat)
        record.save(out)
        typer.echo(f"{'FAIL' if record.failures else 'pass'} {name}", err=True)
    show_report(out)


@app.command("report")
def show_report(out: Out = OUT) -> None:
    """Sum up the recorded runs."""
    typer.echo(report(records.load(out)))


@app.command("list")
def list_scenarios() -> None:
    """Name each scenario, with its set and language."""
    for each in SCENARIOS.values():
        typer.echo(f"{each.name:<46}{each.set:<8}{each.persona.language}")


@app.command()
def grade(out: Out = OUT) -> None:
    """Have the model in GREENLIGHT_GRADER_BASE_URL, _MODEL, _API_KEY and _TIMEOUT_SECONDS grade ungraded runs."""
    grader = _configured(Grader)
    for record in (each for each in records.load(out) if not each.grade):
        try:
            record.grade, record.grader = grading.grade(record, grader), grader.model
        except (httpx2.HTTPError, ValueError, LookupError) as error:
            typer.echo(f"{record.scenario} was not graded; run `grade` again. {error}", err=True)
        else:
            record.save(out)
    show_report(out)


def _configured(kind: type[AnyEndpoint]) -> AnyEndpoint:
    try:
        return kind()
    except ValidationError as error:
        prefix = kind.model_config["env_prefix"]
        faults = [f"{prefix}{str(each['loc'][0]).upper()}: {each['msg']}" for each in error.errors()]
        raise typer.BadParameter("; ".join(faults)) from None


if __name__ == "__main__":
    # Redirected output has a legacy encoding on Windows.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    app()
