"""A match's columns as plain values, and how newer word of a match amends them."""

import datetime
from collections.abc import Iterable, Iterator
from itertools import chain, compress
from operator import attrgetter, ne
from typing import Any, NamedTuple, Self

from django.db.models import QuerySet

from matches.formats.records import MatchRecord
from matches.models import Match, Status

PLAYED, SCHEDULED, POSTPONED = Status.PLAYED.value, Status.SCHEDULED.value, Status.POSTPONED.value
ABANDONED, AWARDED = Status.ABANDONED.value, Status.AWARDED.value
AWAITED = SCHEDULED, POSTPONED
UNSTATED = frozenset({None, ""})

Key = tuple[datetime.date, int, int, int]

# Columns that change together.
PARTS = {
    "clubs": ("competition_id", "home_id", "away_id"),
    "date": ("date",),
    "result": ("home_goals", "away_goals", "home_penalties", "away_penalties", "status"),
    "round": ("stage", "leg"),
    "ground": ("neutral",),
}
# Columns that few sources have, so that a blank is no statement.
DETAILS = ("extra_time", "season", "round", "group", "home_xg", "away_xg")


class MatchValues(NamedTuple):
    """A match on its way in, or as stored. On its way in, None and "" mean "not stated"."""

    date: datetime.date
    competition_id: int
    home_id: int
    away_id: int
    home_goals: int | None = None
    away_goals: int | None = None
    home_penalties: int | None = None
    away_penalties: int | None = None
    status: str = ""
    stage: str = ""
    leg: int | None = None
    neutral: bool | None = None
    extra_time: bool | None = None
    season: str = ""
    round: str = ""
    group: str = ""
    home_xg: float | None = None
    away_xg: float | None = None
    origin: str = ""
    id: int | None = None

    @classmethod
    def of(cls, match: Match) -> Self:
        return cls._make(getattr(match, name) for name in cls._fields)

    @classmethod
    def read(cls, row: MatchRecord, competition_id: int, home_id: int, away_id: int, origin: str) -> Self:
        return cls._make((row.date, competition_id, home_id, away_id, *record_values(row), origin, None))

    @property
    def key(self) -> Key:
        """What no two stored matches share."""
        return self[:4]

    @property
    def clubs(self) -> tuple[int, int]:
        return self.home_id, self.away_id

    @property
    def is_awaited(self) -> bool:
        return self.status in AWAITED or (self.home_goals is None and not self.status)

    @property
    def has_result(self) -> bool:
        return self.status == AWARDED if self.home_goals is None else self.status not in AWAITED

    @property
    def score(self) -> str:
        return self.as_match().score

    def as_match(self) -> Match:
        match = Match(**self._asdict())
        match._state.adding = self.id is None
        return match

    def pick(self, columns: Iterable[str]) -> dict[str, Any]:
        return {name: getattr(self, name) for name in columns}

    def differences(self, other: "MatchValues") -> list[str]:
        return [name for name in COLUMNS if getattr(self, name) != getattr(other, name)]

    def goals_of(self, club: int) -> tuple[int | None, int | None]:
        """For and against."""
        if club == self.home_id:
            return self.home_goals, self.away_goals
        return self.away_goals, self.home_goals

    def same_score(self, other: "MatchValues") -> bool:
        return (self.home_goals, self.away_goals) == other.goals_of(self.home_id)

    def days_from(self, other: "MatchValues") -> int:
        return abs((self.date - other.date).days)

    def hosted_by(self, club: int) -> "MatchValues":
        """The same, with the sides changed round if that club is away."""
        if club != self.away_id:
            return self
        return self._replace(**{name: getattr(self, opposite) for name, opposite in OPPOSITES.items()})

    def completed(self, usual_stage: str) -> "MatchValues":
        """With the usual value in each column that cannot be stored unstated."""
        status = self.status or (SCHEDULED if self.home_goals is None else PLAYED)
        filled = status, self.stage or usual_stage, self.leg, bool(self.neutral), bool(self.extra_time)
        return MatchValues._make(self[:_STATUS] + filled + self[_SEASON:])  # faster than `_replace`


COLUMNS = tuple(name for name in MatchValues._fields if name != "id")
_STATUS, _SEASON = COLUMNS.index("status"), COLUMNS.index("season")
record_values = attrgetter(*COLUMNS[COLUMNS.index("away_id") + 1 : COLUMNS.index("origin")])
said_values = attrgetter(*(name for name in COLUMNS if name != "origin"))
OPPOSITES = {
    f"{side}_{name}": f"{other}_{name}"
    for side, other in (("home", "away"), ("away", "home"))
    for name in ("id", "goals", "penalties", "xg")
}


class Amendment(NamedTuple):
    before: MatchValues
    after: MatchValues


def stored_values(matches: QuerySet[Match]) -> Iterator[MatchValues]:
    return map(MatchValues._make, plain_rows(matches.values_list(*MatchValues._fields)))


def plain_rows(values: QuerySet[Any, Any]) -> Iterator[tuple[Any, ...]]:
    """As the driver gives them. Its dates and booleans are right, and the ORM would convert each again."""
    chunks: Any = values.query.get_compiler(values.db).execute_sql(chunked_fetch=True, chunk_size=10_000)
    return chain.from_iterable(chunks)


def is_blank(value: object) -> bool:
    """As a stored detail is when nobody has given it. No expected goals at all is not blank."""
    return value is False or value in UNSTATED


def amended(held: MatchValues, new: MatchValues) -> MatchValues:
    """The held match with what `new` states. Silence changes nothing, and a fixture undoes no result.

    Returns `held` itself if nothing changes.
    """
    said = said_values(new)
    if UNSTATED.issuperset(compress(said, map(ne, said, said_values(held)))):  # whatever differs
        return held
    if held.has_result:
        base, new = held, new.hosted_by(held.home_id)._replace(date=held.date)
    else:
        base = held.hosted_by(new.home_id)
    stated = {name: value for name, value in new.pick(COLUMNS).items() if value not in UNSTATED}
    is_old_news = new.status == POSTPONED and held.is_awaited and (held.date - new.date).days > 1
    if is_old_news or (held.has_result and new.is_awaited):
        stated = {name: value for name, value in stated.items() if name not in (*PARTS["result"], "date")}
    elif new.home_goals is not None:
        if not held.has_result:
            stated.setdefault("status", PLAYED)
        if margin(base) != margin(new):  # the tie is no longer level, so its shoot-out goes
            stated |= new.pick(["home_penalties", "away_penalties"])
    elif held.status == POSTPONED and held.date != new.date:
        stated.setdefault("status", SCHEDULED)
    after = base._replace(**stated)
    return held if said_values(after) == said_values(held) else after


def margin(match: MatchValues) -> int:
    return (match.home_goals or 0) - (match.away_goals or 0)
