"""Find the parameters under which the filter would have forecast best."""

from collections.abc import Callable

import numpy as np

from rankings.engine import AWAY, HOME, Array
from rankings.engine.power.compiled import replay
from rankings.engine.power.parameters import SETTINGS, Parameters
from rankings.engine.power.scores import chances
from rankings.engine.power.state import Evidence

MOST_MATCHES = 100_000  # the latest; more would cost time and teach nothing new
STEPS = 4
NUDGE = 0.02  # for slopes; wide, as the trace is in single precision
# Errors are divided by their usual size, to weigh them against each other and against leaving the defaults.
OUTCOME_ERROR = 0.55
TOTAL_GOALS_ERROR = 4.0
MOST_TOTAL_GOALS = 9


def fit(evidence: Evidence, start: Parameters, report: Callable[[float], object] = bool) -> Parameters:
    """Least squares on the two errors of the ranked probability score, and on total goals."""
    count = len(evidence.day)
    evidence = evidence.between(max(count - MOST_MATCHES, 0), count)
    home, away = evidence.goals[:, HOME], evidence.goals[:, AWAY]
    wins, totals = np.column_stack([home > away, home < away]), np.minimum(home + away, MOST_TOTAL_GOALS)

    free = {name: setting for name, setting in SETTINGS.items() if setting.latitude}
    centre = np.array([getattr(start, name) for name in free])
    lowest, highest, latitude = np.array([setting[1:] for setting in free.values()]).T

    def parameters(departures: Array) -> Parameters:
        values = (centre * np.exp(departures * latitude)).clip(lowest, highest)
        return start._replace(**dict(zip(free, values.tolist(), strict=True)))

    def errors(departures: Array) -> Array:
        trace = replay(evidence, parameters(departures))[1]
        outcome = chances(trace.expected_goals, trace.draws)[:, ::2] - wins
        total = trace.expected_goals[:, HOME] + trace.expected_goals[:, AWAY] - totals
        return np.concatenate([outcome.ravel() / OUTCOME_ERROR, total / TOTAL_GOALS_ERROR, departures])

    # Gauss-Newton on the normal equations: SciPy's solver would hold the slopes in memory several times.
    best = np.zeros(len(free))
    current = errors(best)
    slopes = np.empty((len(free), len(current)))
    for done in range(STEPS):
        report(done / STEPS)
        for row, nudge in enumerate(NUDGE * np.eye(len(free))):
            slopes[row] = (errors(best + nudge) - current) / NUDGE
        step = np.linalg.solve(slopes @ slopes.T, -slopes @ current)
        for length in (1, 0.4, 0.1):
            tried = errors(best + length * step)
            if tried @ tried < current @ current:
                best, current = best + length * step, tried
                break
    return Parameters(*(float(f"{value:.4g}") for value in parameters(best)))
