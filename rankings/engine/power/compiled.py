"""The filter at machine speed.

Importing this takes most of a second, and the very first time ten seconds more, to compile it.
"""

import fcntl
import inspect
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numba import njit
from numba.extending import register_jitable

from rankings.engine.power import filter as steps
from rankings.engine.power.parameters import Parameters
from rankings.engine.power.state import Evidence, State, Trace
from rankings.engine.timeline import DAYS

# Fused multiply-adds and reciprocals, but no assumption that would hide a NaN.
OPTIONS: dict[str, Any] = {"error_model": "numpy", "fastmath": {"arcp", "contract"}}

for _, step in inspect.getmembers(steps, inspect.isfunction):
    if step.__module__ == steps.__name__:
        register_jitable(forceinline=True, **OPTIONS)(step)
run = njit(cache=True, **OPTIONS)(steps.run)
record_levels = njit(cache=True, **OPTIONS)(steps.record_levels)


class Replay:
    """The filter on its way through the matches."""

    def __init__(self, evidence: Evidence, p: Parameters) -> None:
        self.evidence, self.p, self.day = evidence, p, 0
        self.state, self.trace = State.initial(evidence, p), Trace.blank(evidence)
        record_levels(self.state, 0, self.trace)

    def advance(self, day: int) -> None:
        """To the end of a later day."""
        restarts = self.evidence.restarts
        for restart_day in np.unique(restarts["day"]).tolist():
            if self.day < restart_day <= day:
                self._learn(restart_day - 1)
                due = restarts[restarts["day"] == restart_day]
                self.state.restart(due["competition"], due["rating"], self.p)
                record_levels(self.state, restart_day, self.trace)
        self._learn(day)

    def _learn(self, day: int) -> None:
        first, end = self.evidence.day.searchsorted(np.array([self.day, day], np.int32), "right").tolist()
        run(self.state, self.evidence, first, end, self.p, self.trace)
        self.day = day


def replay(evidence: Evidence, p: Parameters) -> tuple[State, Trace]:
    """What the filter believes after the last match, and what it made of each."""
    whole = Replay(evidence, p)
    whole.advance(DAYS)
    return whole.state, whole.trace


# Processes take turns, so that one compiles and the others load what it has kept.
with Path(steps.__file__).open("rb") as source:
    with suppress(OSError):  # NFS locks only files that are open for writing, so there each compiles
        fcntl.flock(source, fcntl.LOCK_EX)
    replay(Evidence.none(), Parameters())
