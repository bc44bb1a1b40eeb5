"""Calendar arithmetic on arrays of days."""

from datetime import date

import numpy as np

from rankings.engine import Array

NUMPY_EPOCH = date(1970, 1, 1).toordinal()


def to_days(dates: Array) -> Array:
    return (dates.astype("datetime64[D]").astype(np.int64) + NUMPY_EPOCH).astype(np.int32)


def to_dates(days: Array) -> Array:
    return (days - NUMPY_EPOCH).astype("datetime64[D]")


def years(days: Array) -> Array:
    return to_dates(days).astype("datetime64[Y]").astype(np.int32) + 1970


def years_before(days: Array, count: int) -> Array:
    months = to_dates(days).astype("datetime64[M]")
    return to_days(months - 12 * count) + (days - to_days(months))
