"""What the filter believes. Each `_var` is the variance of the estimate before it."""

from typing import NamedTuple, Self

import numpy as np

from rankings.engine import NONE, Array
from rankings.engine.power.parameters import Parameters

POINTS = 415  # Elo points to a log goal: the two then give near-equal sides the same expectancy
USUAL_PACE = 0.3  # the log of 1.35 goals a side
PACE_VAR = 0.05
BEFORE, AFTER = 0, 1

CLUB = np.dtype(
    [
        ("league", "i4"),  # a competition: a cup stands in as the league of entrants that have none
        ("day", "i4"),
        ("league_age", "f8"),  # at the club's last match in it
        ("quality", "f8"),  # lasting strength, or class, in units of the league's spread
        ("quality_var", "f8"),
        ("form", "f8"),  # in units of its form spread
        ("form_var", "f8"),
        ("quality_form_cov", "f8"),
        ("openness", "f8"),
        ("openness_var", "f8"),
        ("ground", "f8"),  # its own home edge, beyond the competition's
        ("ground_var", "f8"),
    ],
    align=True,
)
COMPETITION = np.dtype(
    [
        ("is_cup", "i4"),
        ("day", "i4"),
        ("age", "f8"),  # days in season since its first match
        ("entries", "f8"),  # matches of its clubs against other leagues
        ("level", "f8"),  # its variance is in State.level_cov
        ("spread", "f8"),
        ("spread_var", "f8"),  # of the log
        ("form_spread", "f8"),
        ("form_spread_var", "f8"),  # of the log
        ("home_edge", "f8"),
        ("home_edge_var", "f8"),
        ("pace", "f8"),
        ("pace_var", "f8"),
        ("draws", "f8"),  # the factor on the odds of a draw
        ("draws_var", "f8"),  # of the log
    ],
    align=True,
)
# From this day on, a league has another starting rating.
RESTART = np.dtype([("day", "i4"), ("competition", "i4"), ("rating", "f8")])


class Evidence(NamedTuple):
    """All that the filter is told. The first seven are columns of matches, in order."""

    day: Array
    competition: Array
    clubs: Array  # (matches, 2)
    leagues: Array  # (matches, 2): a league's competition, or NONE to leave the club where it is
    goals: Array  # (matches, 2)
    neutral: Array
    xg: Array  # (matches, 2): the expected goals that were recorded, or NaN
    is_cup: Array  # by competition
    starts: Array  # by competition: its starting rating, or NaN
    restarts: Array  # RESTART, in order of day
    default_start: float
    club_count: int

    @classmethod
    def none(cls) -> Self:
        """No matches, in arrays of the types that real ones have."""
        days, clubs, pairs, flags = (
            np.empty(0, "i4"),
            np.empty((0, 2), "i4"),
            np.empty((0, 2), "i2"),
            np.empty(0, "?"),
        )
        matches = days, np.empty(0, "i2"), clubs, pairs, pairs, flags, np.empty((0, 2), "f4")
        return cls(*matches, flags, np.empty(0), np.empty(0, RESTART), 0.0, 0)

    def between(self, first: int, stop: int) -> Self:
        """The matches at some positions."""
        return self._replace(**{name: getattr(self, name)[first:stop] for name in self._fields[:7]})

    def before(self, day: int) -> Self:
        return self.between(0, int(self.day.searchsorted(day)))

    def level_days(self) -> Array:
        """The days on which leagues' levels can move."""
        return np.union1d(self.day[self.is_cup.take(self.competition)], self.restarts["day"])


class State(NamedTuple):
    clubs: Array
    competitions: Array
    level_cov: Array  # (competitions, competitions)

    @classmethod
    def initial(cls, evidence: Evidence, p: Parameters) -> Self:
        unknown = np.isnan(evidence.starts)
        competitions = new_competitions(evidence.is_cup, p)
        competitions["level"] = np.where(unknown, evidence.default_start, evidence.starts) / POINTS
        level_cov = np.diag(np.where(unknown, p.unknown_level_doubt, p.started_level_doubt) ** 2)
        return cls(new_clubs(evidence.club_count, p), competitions, level_cov)

    def restart(self, leagues: Array, ratings: Array, p: Parameters) -> None:
        """Put new starting ratings in place of what was known of some leagues' levels."""
        self.competitions["level"][leagues] = ratings / POINTS
        self.level_cov[leagues] = self.level_cov[:, leagues] = 0
        self.level_cov[leagues, leagues] = p.started_level_doubt**2


def new_clubs(count: int, p: Parameters) -> Array:
    clubs = np.zeros(count, CLUB)
    clubs["league"] = NONE
    clubs["form_var"] = p.form_size**2
    clubs["openness_var"] = p.openness_size**2
    clubs["ground_var"] = p.ground_size**2
    return clubs


def new_competitions(is_cup: Array, p: Parameters) -> Array:
    competitions = np.zeros(len(is_cup), COMPETITION)
    competitions["is_cup"] = is_cup
    competitions["spread"] = np.where(is_cup, p.outsider_spread, 1)
    competitions["spread_var"] = p.spread_size**2
    competitions["form_spread"] = 1
    competitions["form_spread_var"] = p.form_spread_size**2
    competitions["home_edge"] = np.where(is_cup, p.cup_home_edge, p.league_home_edge)
    competitions["home_edge_var"] = p.home_edge_size**2
    competitions["pace"] = USUAL_PACE
    competitions["pace_var"] = PACE_VAR
    competitions["draws"] = 1
    competitions["draws_var"] = p.draw_size**2
    return competitions


class Trace(NamedTuple):
    """What a replay records, in single precision because it is published whole."""

    expected_goals: Array  # (matches, 2), from earlier days only
    draws: Array  # (matches,), likewise
    league: Array  # (matches, 2): the competition that each club counted as its league
    lead: Array  # (matches, 2, 2): above that league's level, by side, then before and after
    lead_var: Array
    openness: Array  # (matches, 2), after
    level_day: Array  # 0 for the start, then Evidence.level_days
    level: Array  # (level days, competitions), at the end of the day
    level_var: Array

    @classmethod
    def blank(cls, evidence: Evidence) -> Self:
        matches, level_day = len(evidence.day), np.append(0, evidence.level_days())
        levels = len(level_day), len(evidence.is_cup)
        return cls(
            expected_goals=np.empty((matches, 2), "f4"),
            draws=np.empty(matches, "f4"),
            league=np.empty((matches, 2), "i2"),
            lead=np.empty((matches, 2, 2), "f4"),
            lead_var=np.empty((matches, 2, 2), "f4"),
            openness=np.empty((matches, 2), "f4"),
            level_day=level_day,
            level=np.empty(levels, "f4"),
            level_var=np.empty(levels, "f4"),
        )
