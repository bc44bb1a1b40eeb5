"""From an Elo difference to win, draw and loss chances: an ordered logit.

    P(home win) = logistic(lead - draw_width)      lead = slope * edge + lean
    P(away win) = logistic(-lead - draw_width)

The edge is the log-odds of the home side's expectancy, home advantage included. The lean makes up for
a home advantage that is set too high or too low, so neutral ground has none.
"""

from typing import Any, NamedTuple, Self

import numpy as np

from rankings.engine import Array
from rankings.engine.scoring import AWAY_WIN, HOME_WIN, LEAST_CHANCE, outcomes

# Edges are counted in cells this fine, so that a fit costs much the same for any number of matches.
CELLS_PER_UNIT = 100
WIDEST_EDGE = 12
# The pull towards the default link weighs about as much as a dozen matches.
PRIOR_PRECISION = 4.0
NARROWEST_DRAW = 0.01


def logistic(value: Any) -> Any:
    return (1 + np.tanh(value / 2)) / 2


def edge_of_difference(difference: Array, scale: float) -> Array:
    return difference * (np.log(10) / scale)


def edge_of_expectancy(expectancy: Array) -> Array:
    return 2 * np.arctanh(np.clip(2 * expectancy - 1, LEAST_CHANCE - 1, 1 - LEAST_CHANCE))


class Link(NamedTuple):
    """The defaults, for want of any match, take Elo at its word and give equal sides a 27% draw."""

    slope: float = 1.0
    lean: float = 0.0
    draw_width: float = 0.55

    def chances(self, edge: Array, neutral: Array) -> Array:
        lead = self.slope * np.clip(edge, -WIDEST_EDGE, WIDEST_EDGE) + self.lean * ~neutral
        home, away = logistic(lead - self.draw_width), logistic(-lead - self.draw_width)
        return np.column_stack([home, np.maximum(1 - home - away, 0), away])

    @classmethod
    def fit(cls, edge: Array, neutral: Array, margin: Array) -> Self:
        """The most likely link, by Fisher scoring."""
        edge, neutral, counts = tally(edge, neutral, margin)
        prior = np.array(cls())
        # A flat start: from a steep one, wide edges that mean little make the first step overshoot.
        link = cls(slope=0.0)
        for _ in range(50):
            chances = link.chances(edge, neutral)
            home, away = chances[:, HOME_WIN, None], chances[:, AWAY_WIN, None]
            d_home = home * (1 - home) * np.column_stack([edge, ~neutral, -np.ones_like(edge)])
            d_away = away * (1 - away) * -np.column_stack([edge, ~neutral, np.ones_like(edge)])
            slopes = np.stack([d_home, -d_home - d_away, d_away], axis=1).reshape(-1, 3)
            chances = np.maximum(chances, LEAST_CHANCE)
            gradient = (counts / chances).ravel() @ slopes - PRIOR_PRECISION * (np.array(link) - prior)
            information = slopes.T * (counts.sum(axis=1, keepdims=True) / chances).ravel() @ slopes
            step = np.linalg.solve(information + PRIOR_PRECISION * np.eye(3), gradient)
            slope, lean, draw_width = (np.array(link) + step / max(1, np.abs(step).max())).tolist()
            previous, link = link, cls(slope, lean, max(draw_width, link.draw_width / 2, NARROWEST_DRAW))
            if np.abs(np.subtract(link, previous)).max() < 1e-5:
                break
        return link


def tally(edge: Array, neutral: Array, margin: Array) -> tuple[Array, Array, Array]:
    """The cells that hold a match: their edge, their ground, and their count of each outcome."""
    half = WIDEST_EDGE * CELLS_PER_UNIT
    step = np.clip(np.rint(edge * CELLS_PER_UNIT), -half, half).astype(np.intp) + half
    counts = np.bincount((step * 2 + neutral) * 3 + outcomes(margin), minlength=(2 * half + 1) * 6)
    counts = counts.reshape(-1, 3)
    cells = np.flatnonzero(counts.any(axis=1))
    return (cells // 2 - half) / CELLS_PER_UNIT, cells % 2 == 1, counts[cells]
