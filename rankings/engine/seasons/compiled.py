"""`play` at machine speed. Importing this starts numba, which takes most of a second."""

import inspect
from typing import Any

from numba import njit
from numba.extending import register_jitable

from rankings.engine.seasons import play

# The loops allocate nothing, so they can do without counting references, which took most of their time.
OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}
INLINED = (
    play.goals,
    play.score,
    play.load_tie,
    play.play_match,
    play.play_matches,
    play.play_tie,
    play.seeded,
)
# Most of the time is spent here. Elsewhere a bad index raises IndexError, and cannot corrupt the process.
UNCHECKED = play.goals, play.score, play.draw_strengths, play.play_table, play.rank

for _, step in inspect.getmembers(play, inspect.isfunction):
    if step.__module__ == play.__name__:
        register_jitable(forceinline=step in INLINED, boundscheck=step not in UNCHECKED, **OPTIONS)(step)
play_seasons = njit(cache=True, nogil=True, boundscheck=True, **OPTIONS)(play.play_seasons)
