"""How good forecasts were. `chances` has a row per match: home win, draw, away win. Lower is better."""

from typing import NamedTuple, Self

import numpy as np

from rankings.engine import Array

HOME_WIN, DRAW, AWAY_WIN = 0, 1, 2
LEAST_CHANCE = 1e-12


def outcomes(margin: Array) -> Array:
    """The column of `chances` that came true."""
    return 1 - np.sign(margin).astype(np.intp)


def ranked_probability(chances: Array, margin: Array) -> Array:
    """Each match's ranked probability score: the mean of its two cumulative squared errors."""
    return ((chances[:, HOME_WIN] - (margin > 0)) ** 2 + (chances[:, AWAY_WIN] - (margin < 0)) ** 2) / 2


def log_loss(chances: Array, margin: Array) -> Array:
    """Each match's surprise, in nats."""
    return -np.log(np.maximum(chances[np.arange(len(margin)), outcomes(margin)], LEAST_CHANCE))


def base_rates(margin: Array) -> Array:
    """The share of each outcome, counting one extra of each so that none is ever ruled out."""
    return (np.bincount(outcomes(margin), minlength=3) + 1) / (len(margin) + 3)


class Scores(NamedTuple):
    matches: int
    rps: float
    log_loss: float

    @classmethod
    def of(cls, chances: Array, margin: Array) -> Self:
        """Means over one match or more."""
        rps, loss = ranked_probability(chances, margin), log_loss(chances, margin)
        return cls(len(margin), float(rps.mean()), float(loss.mean()))


class Gain(NamedTuple):
    """How far one set of forecasts lowers another's ranked probability score on the same matches."""

    mean: float
    margin_of_error: float  # at 95%

    @classmethod
    def of(cls, before: Array, after: Array, margin: Array) -> Self:
        gains = ranked_probability(before, margin) - ranked_probability(after, margin)
        error = 1.96 * gains.std(ddof=1) / np.sqrt(len(gains)) if len(gains) > 1 else 1.0
        return cls(float(gains.mean()), float(error))


class Band(NamedTuple):
    """A point of a calibration chart: of the outcomes given about this chance, how many happened."""

    forecast: float
    observed: float
    outcomes: int


def reliability(chances: Array, margin: Array, bands: int = 10) -> list[Band]:
    """Wins, draws and losses together, in equal bands of chance. Empty bands are left out."""
    band = np.minimum((chances * bands).astype(np.intp), bands - 1)
    counts = np.bincount(band.ravel(), minlength=bands)
    forecast = np.bincount(band.ravel(), chances.ravel(), bands)
    happened = np.bincount(band[np.arange(len(margin)), outcomes(margin)], minlength=bands)
    return [
        Band(float(forecast[each] / counts[each]), float(happened[each] / counts[each]), int(counts[each]))
        for each in np.flatnonzero(counts)
    ]
