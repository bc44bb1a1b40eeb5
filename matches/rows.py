"""What every reader makes of its format: plain rows that name clubs and competitions as text."""

import datetime
from typing import NamedTuple


class ClubName(NamedTuple):
    name: str
    country: str = ""
    key: str = ""  # the club's slug, which an export carries


class MatchRow(NamedTuple):
    line: int
    date: datetime.date
    competition: str
    home: ClubName
    away: ClubName
    home_goals: int | None = None
    away_goals: int | None = None
    home_penalties: int | None = None
    away_penalties: int | None = None
    stage: str = ""
    leg: int | None = None
    neutral: bool | None = None
    status: str = ""
    kind: str = ""
