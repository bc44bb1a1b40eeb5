"""new = old + K * G * (W - We), term by term. Each works on numbers and on arrays."""

from typing import Any

import numpy as np


def expectancy(difference: Any, scale: float) -> Any:
    """We: the share of the points that a side this far ahead is expected to take."""
    return 1 / (np.exp(-difference * (np.log(10.0) / scale)) + 1)


def outcome(margin: Any) -> Any:
    """W: 1 for a win, 0.5 for a draw, 0 for a loss."""
    return (np.sign(margin) + 1) / 2


def margin_factor(margin: Any, two_goals: float, offset: float, divisor: float) -> Any:
    """G: how much more a wide margin counts."""
    goals = np.abs(margin)
    return np.where(goals <= 1, 1.0, np.where(goals == 2, two_goals, (offset + goals) / divisor))
