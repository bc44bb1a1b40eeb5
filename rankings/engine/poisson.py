"""From a goal difference index to an expectancy, with each side's goals Poisson."""

import numpy as np

from rankings.engine import Array

MOST_GOALS = 100


def goal_chances(rate: float) -> Array:
    terms = np.cumprod(np.concatenate([[1.0], rate / np.arange(1, MOST_GOALS + 1)]))
    return terms / terms.sum()


def expectancy_of_index(index: float, even_rate: float, floor_rate: float) -> float:
    """P(win) + P(draw) / 2 for the side that is `index` goals behind. Below zero, it is ahead."""
    weaker_rate = max(even_rate - abs(index) / 2, floor_rate)
    weaker, stronger = goal_chances(weaker_rate), goal_chances(weaker_rate + abs(index))
    share = float(weaker @ (stronger.cumsum() - stronger / 2))
    return share if index >= 0 else 1 - share
