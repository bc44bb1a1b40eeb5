"""The filter at machine speed. Importing this starts numba, which takes most of a second."""

import inspect
from typing import Any

import numpy as np
from numba import njit
from numba.extending import register_jitable

from rankings.engine.power import filter as steps
from rankings.engine.power.parameters import Parameters
from rankings.engine.power.state import Evidence, State, Trace

# Fused multiply-adds and reciprocals, but no assumption that would hide a NaN.
OPTIONS: dict[str, Any] = {"error_model": "numpy", "fastmath": {"arcp", "contract"}}

for _, step in inspect.getmembers(steps, inspect.isfunction):
    if step.__module__ == steps.__name__:
        register_jitable(forceinline=True, **OPTIONS)(step)
run = njit(cache=True, **OPTIONS)(steps.run)


def replay(evidence: Evidence, p: Parameters) -> tuple[State, Trace]:
    """What the filter believes after the last match, and what it made of each."""
    state = State.initial(evidence, p)
    cup_days = np.unique(evidence.day[evidence.is_cup[evidence.competition]])
    trace = Trace.blank(len(evidence.day), cup_days, len(evidence.is_cup))
    run(state, evidence, p, trace)
    return state, trace
