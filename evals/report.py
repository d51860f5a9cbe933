"""Sums up recorded runs."""

from collections.abc import Iterator
from math import comb
from statistics import mean

from evals.records import Grade, Record

HEADINGS = {"tuning": "Tuning", "results": "After results", "directing": "Directing", "aside": "Set aside"}
ROW = "{:<46}{:>10}{:>8}{:>8}{:>11}{:>11}{:>14}"


def report(records: list[Record]) -> str:
    """`records` are oldest first."""
    if not records:
        return "No runs are recorded."
    lines = [f"Model: {', '.join(sorted({each.model for each in records}))}"]
    tries = [[each for each in records if each.scenario == name] for name in sorted({r.scenario for r in records})]
    k = min(map(len, tries))
    for name, heading in HEADINGS.items():
        if chosen := [runs for runs in tries if runs[0].set == name]:
            lines += [
                "",
                ROW.format(heading, "first try", "runs", f"pass^{k}", "calls/run", "KB in/run", "largest call"),
            ]
            lines += [*(_row(runs[0].scenario, [runs], k) for runs in chosen), _row("Total", chosen, k)]
            lines += [
                f"  failed: {r.scenario}.{r.id}: {check}" for runs in chosen for r in runs for check in r.failures
            ]
    return "\n".join([*lines, "", _row("All scenarios", tries, k), *_grades(records)])


def all_pass(runs: list[Record], k: int) -> float:
    """pass^k: the chance that k of these runs, drawn at random, all passed."""
    return comb(sum(not run.failures for run in runs), k) / comb(len(runs), k)


def _row(label: str, tries: list[list[Record]], k: int) -> str:
    every = [run for runs in tries for run in runs]
    return ROW.format(
        label,
        f"{sum(not runs[0].failures for runs in tries)}/{len(tries)}",
        f"{sum(not run.failures for run in every)}/{len(every)}",
        f"{mean(all_pass(runs, k) for runs in tries):.0%}",
        f"{mean(run.calls for run in every):.1f}",
        f"{mean(sum(run.input_bytes) for run in every) / 1000:.1f}",
        f"{max(max(run.input_bytes, default=0) for run in every) / 1000:.1f} KB",
    )


def _grades(records: list[Record]) -> Iterator[str]:
    for name, heading in HEADINGS.items():
        if not (graded := [each for each in records if each.grade and each.set == name]):
            continue
        yield f"\n{heading}, model-labelled by {', '.join(sorted({str(each.grader) for each in graded}))}"
        for criterion in Grade.model_fields:
            faults = [(each, verdict) for each in graded if not (verdict := getattr(each.grade, criterion)).passed]
            yield f"{criterion}: {len(graded) - len(faults)}/{len(graded)}"
            yield from (f"  {each.scenario}.{each.id}: {verdict.reason}" for each, verdict in faults)
