"""The one Elo loop. Importing it starts numba, which takes most of a second."""

import numpy as np
from numba import njit

from rankings.engine import AWAY, HOME, Array, formulas

expectancy = njit(cache=True)(formulas.expectancy)


@njit(cache=True)
def replay(
    clubs: Array, starts: Array, season: Array, advantage: Array, stake: Array, outcome: Array, scale: float
) -> tuple[Array, Array, Array]:
    """Both ratings before and after every match, and the home side's expectancy.

    A club takes its `starts` value at its first match of each `season`. `stake` is K times G.
    """
    count = len(clubs)
    rating = np.zeros(clubs.max() + 1 if count else 0)
    last_season = np.full(len(rating), -1)
    before, after, expected = np.empty((count, 2)), np.empty((count, 2)), np.empty(count)
    for match in range(count):
        for side in (HOME, AWAY):
            club = clubs[match, side]
            if last_season[club] != season[match]:
                rating[club], last_season[club] = starts[match, side], season[match]
            before[match, side] = rating[club]
        home, away = clubs[match, HOME], clubs[match, AWAY]
        expected[match] = expectancy(rating[home] + advantage[match] - rating[away], scale)
        change = stake[match] * (outcome[match] - expected[match])
        rating[home] += change
        rating[away] -= change
        after[match, HOME], after[match, AWAY] = rating[home], rating[away]
    return before, after, expected
