"""From expected goals to chances: independent Poisson scores, with a factor on the odds of a draw."""

import numpy as np

from rankings.engine import AWAY, HOME, Array

MOST_GOALS = 20


def chances(expected_goals: Array, draws: Array) -> Array:
    """(matches, 3): home win, draw, away win."""
    rates = np.ascontiguousarray(expected_goals.T, float)
    # Poisson terms without their common factor, which the last line divides out.
    exactly, fewer = np.ones_like(rates), np.zeros_like(rates)
    wins, level = np.zeros_like(rates), np.zeros(len(draws))
    for goals in range(1, MOST_GOALS + 2):
        wins += exactly * fewer[::-1]
        level += exactly[HOME] * exactly[AWAY]
        fewer += exactly
        exactly *= rates
        exactly *= 1 / goals
    outcomes = np.array([wins[HOME], level * draws, wins[AWAY]])
    return (outcomes / outcomes.sum(axis=0)).T


def score_grid(home_rate: float, away_rate: float, draws: float) -> Array:
    """The chance of each score, as [home goals, away goals]."""
    goals = np.arange(1, MOST_GOALS + 1)
    grid = np.outer(*(np.append(1, rate / goals).cumprod() for rate in (home_rate, away_rate)))
    grid[np.diag_indices_from(grid)] *= draws
    return grid / grid.sum()
