"""What every benchmark section shares.

A section is a module of this package with `run(bench: Bench)`. It runs in a process of its own, with Django
set up on a private copy of the data that its `DATA` names: "empty", "concacaf", "real" or "europe",
or a list of them to run once on each.
`python -m benchmarks SECTION...` runs some; with no names, all.
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).parents[1]


def manage(*arguments: str | Path, env: dict[str, str] | None = None) -> str:
    """Run a command as a user would, and return what it printed."""
    command = [sys.executable, PROJECT / "manage.py", *arguments]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{arguments[0]} failed: {done.stderr}")
    return done.stdout


def seconds(action: Callable[[], object], repeat: int = 1) -> float:
    """The median time of some runs."""
    times = []
    for _ in range(repeat):
        started = time.perf_counter()
        action()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


@dataclass
class Bench:
    shared: Path
    data: str
    misses: int = 0

    def report(
        self,
        name: str,
        value: float,
        unit: str = "",
        *,
        at_most: float | None = None,
        at_least: float | None = None,
    ) -> None:
        """Print one figure as a Markdown table row, beside its target if it has one."""
        target, met = "", True
        if at_most is not None:
            target, met = f"≤ {at_most:g}", value <= at_most
        elif at_least is not None:
            target, met = f"≥ {at_least:g}", value >= at_least
        self.misses += not met
        figure = (
            f"{value:,.0f}" if abs(value) >= 100 else f"{value:#.{4 if abs(value) < 1 and not unit else 3}g}"
        )
        print(
            f"| {name} | {self.data} | {figure} {unit} | {target}{'' if met else ' **missed**'} |", flush=True
        )
