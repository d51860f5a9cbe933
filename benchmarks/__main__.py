"""`python3 run.py bench [NAME]` measures a real server on loopback, and writes build/bench/NAME.json."""

import json
import sys
from importlib import import_module
from pathlib import Path

from rich.console import Console
from rich.table import Table

NAMES = ("context", "jobs", "faults", "canvas", "media", "growth", "page", "scale")
RESULTS = Path("build/bench")


def run(name: str) -> None:
    """A benchmark is a module with `measure`, and `TARGETS`: for each key, a bound such as "≤ 45"."""
    benchmark = import_module(f"benchmarks.{name}")
    figures: dict[str, float] = benchmark.measure()
    RESULTS.mkdir(parents=True, exist_ok=True)
    (RESULTS / f"{name}.json").write_text(json.dumps(figures, indent=2), encoding="utf-8")
    table = Table("Key", "Measured", "Target", "", title=name)
    for key, value in figures.items():
        target = benchmark.TARGETS.get(key, "")
        table.add_row(key, f"{value:g}", target, "" if not target or meets(value, target) else "missed")
    Console().print(table)


def meets(value: float, target: str) -> bool:
    sign, bound = target.split()
    return value >= float(bound) if sign == "≥" else value <= float(bound)


if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"There is no benchmark {', '.join(unknown)}. There are: {', '.join(NAMES)}.")
for each in sys.argv[1:] or NAMES:
    run(each)
