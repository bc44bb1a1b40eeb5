from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from rankings.engine import NONE, Array
from rankings.engine.results import Results
from rankings.engine.timeline import DAYS, Timeline


@dataclass(frozen=True)
class History:
    """What a method made of every match it rated.

    An appearance is one club in one match, numbered 2 * match + side, so it indexes any
    raveled (matches, 2) array.
    """

    results: Results
    before: Array  # (matches, 2)
    after: Array  # (matches, 2)
    expectancy: Array  # the home side's
    # Whatever else the rater needs to explain itself: arrays, and plain JSON values.
    details: dict[str, Array] = field(default_factory=dict)
    notes: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def timeline(self) -> Timeline:
        """Club -> its appearances."""
        return Timeline.of(self.results.clubs.ravel(), self.results.side_days)

    def appearances(self, club: int, day: int = DAYS - 1) -> Array:
        """A club's appearances up to a day, oldest first."""
        start, stop = self.timeline.span(club, day)
        return self.timeline.values[int(start) : int(stop)]

    def position_of(self, match_id: int) -> int | None:
        found = np.flatnonzero(self.results.id == match_id)
        return int(found[0]) if len(found) else None

    def ratings_on(self, clubs: Array, day: Array | int) -> Array:
        """Ratings at the end of a day, or NaN before a club's first match. The arguments broadcast."""
        last, _ = self.timeline.latest(clubs, day)
        ratings = np.full(last.shape, np.nan)
        ratings[last != NONE] = self.after.ravel()[last[last != NONE]]
        return ratings

    def last_day(self, day: int) -> int | None:
        """The last day with a rated match, up to a day."""
        count = self.results.day.searchsorted(np.int32(day), "right")
        return int(self.results.day[count - 1]) if count else None
