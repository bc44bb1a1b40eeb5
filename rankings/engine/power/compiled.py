"""The filter at machine speed. Importing this starts numba, which takes most of a second."""

import inspect
from typing import Any

import numpy as np
from numba import njit
from numba.extending import register_jitable

from rankings.engine import RatingError
from rankings.engine.power import filter as steps
from rankings.engine.power.parameters import Parameters
from rankings.engine.power.state import Evidence, State, Trace

# Eight bytes for each pair of competitions, and for each competition on each day of cup matches.
MOST_LEVEL_CELLS = 10_000_000
# Fused multiply-adds and reciprocals, but no assumption that would hide a NaN.
OPTIONS: dict[str, Any] = {"error_model": "numpy", "fastmath": {"arcp", "contract"}}

for _, step in inspect.getmembers(steps, inspect.isfunction):
    if step.__module__ == steps.__name__:
        register_jitable(forceinline=True, **OPTIONS)(step)
run = njit(cache=True, **OPTIONS)(steps.run)


def replay(evidence: Evidence, p: Parameters) -> tuple[State, Trace]:
    """What the filter believes after the last match, and what it made of each."""
    count, cup_days = (
        len(evidence.is_cup),
        np.unique(evidence.day[evidence.is_cup.take(evidence.competition)]),
    )
    if count * (count + len(cup_days)) > MOST_LEVEL_CELLS:
        raise RatingError(
            f"Power cannot compare {count:,} competitions over {len(cup_days):,} days of cup matches."
            " Keep all the seasons of a league or cup in one competition, or start the method later."
        )
    state, trace = State.initial(evidence, p), Trace.blank(len(evidence.day), cup_days, count)
    run(state, evidence, p, trace)
    return state, trace
