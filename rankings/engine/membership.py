"""Which league a club is in."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from rankings.engine import NONE, Array
from rankings.engine.results import Results
from rankings.engine.timeline import Timeline


@dataclass(frozen=True)
class Memberships:
    stated: Timeline  # club -> the league that staff stated
    shown: Timeline  # club -> the league of each of its league matches, of any status
    reach: Timeline  # league -> the days on which it has a result

    @classmethod
    def of(cls, results: Results, stated: Timeline) -> Self:
        """From results whose `leagues` are filled in for league matches only."""
        leagues = results.leagues.ravel()
        known = leagues != NONE
        shown = Timeline.of(results.clubs.ravel()[known], results.side_days[known], leagues[known])
        played = results.played & (results.leagues[:, 0] != NONE)
        days = results.day[played]
        return cls(stated, shown, Timeline.of(results.leagues[played, 0], days, days).changes_only())

    def in_cup(self, clubs: Array, days: Array, window: int, horizon: int) -> Array:
        """The stated league; else that of the nearest league match in the window, the earlier on a tie."""
        earlier, earlier_day = self.shown.latest(clubs, days)
        later, later_day = self.shown.following(clubs, days)
        since = np.where(earlier == NONE, window + 1, days - earlier_day)
        until = np.where((later == NONE) | (later_day >= horizon), window + 1, later_day - days)
        nearest = np.where(np.minimum(since, until) > window, NONE, np.where(since <= until, earlier, later))
        return first_known(self.stated.latest(clubs, days)[0], nearest)

    def last_league(self, clubs: Array, day: Array | int) -> Array:
        """The league stated for a day; else that of the club's last league match up to it."""
        return first_known(self.stated.latest(clubs, day)[0], self.shown.latest(clubs, day)[0])


def first_known(preferred: Array, otherwise: Array) -> Array:
    return np.where(preferred == NONE, otherwise, preferred)
