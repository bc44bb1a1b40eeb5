"""A competition's seasons, from the database."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import ceil
from statistics import median_low
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from django.db.models import Q, Value
from django.db.models.functions import Coalesce, NullIf
from django.utils import timezone
from django.utils.text import slugify

from leagues.models import Competition, Team
from matches.models import Match, Origin, Stage, Status
from matches.models.seasons import Deduction
from matches.models.seasons import Season as Correction
from rankings.engine import NONE
from rankings.engine.seasons.calendar import Tally, find_playoffs
from rankings.engine.seasons.rules import Round, Rules, fits, groups_named
from rankings.engine.seasons.season import FINAL, KNOCKOUT, LATER_GROUP, TABLE, Game, Season
from rankings.models import Format
from rankings.seasons.division import Part, Row, divide, meetings_of
from rankings.seasons.groups import find_groups

USUAL_MEETINGS = 2
PARTS: dict[str, int] = {Stage.GROUP: LATER_GROUP, Stage.FINAL: FINAL}
SAMPLE_LEAGUE = Rules((Round("Semifinals", "1-4 2-3"), Round("Final", "1-2")), meetings=1)
COUNTED = Q(status__in=[Status.PLAYED, Status.SCHEDULED, Status.POSTPONED]) | Q(
    status=Status.AWARDED, home_goals__isnull=False
)


class NamedSeason(NamedTuple):
    slug: str
    name: str
    starts_on: datetime.date
    ends_on: datetime.date
    season: Season


class Span(Protocol):
    @property
    def starts_on(self) -> datetime.date: ...
    @property
    def ends_on(self) -> datetime.date: ...


Dated = TypeVar("Dated", bound=Span)


@dataclass(frozen=True)
class Records:
    """All that is stored about one competition's seasons."""

    is_cup: bool
    rows: list[Row]
    clubs: dict[int, tuple[str, str]]  # slug and name, by id
    corrections: list[Correction]
    formats: list[Format]
    deductions: list[tuple[datetime.date, int, int]]

    @classmethod
    def load(cls, competition: Competition) -> Self:
        numbers = [Coalesce(name, NONE) for name in Row._fields[4:8]]
        columns: list[Any] = [
            "date",
            *Row._fields[1:4],
            *numbers,
            "neutral",
            Coalesce("leg", 0),
            Coalesce(NullIf("stage", Value("")), Value(Stage.unstated(competition).value)),
            *Row._fields[11:],
        ]
        matches = list(Match.objects.filter(COUNTED, competition=competition).values_list(*columns))
        ids = {club for match in matches for club in match[1:3]}
        clubs = {
            pk: (slug, name)
            for pk, slug, name in Team.objects.filter(pk__in=ids).values_list("pk", "slug", "name")
        }
        rows = [Row(date.toordinal(), *rest) for date, *rest in matches]
        today = timezone.localdate().toordinal()
        rows = [row._replace(home_goals=NONE, away_goals=NONE) if row.day > today else row for row in rows]
        return cls(
            competition.league_id is None,
            sorted(rows, key=lambda row: (row.day, clubs[row.home], clubs[row.away])),
            clubs,
            list(Correction.objects.filter(competition=competition)),
            list(Format.objects.filter(competition=competition).prefetch_related("rounds")),
            sorted(Deduction.objects.filter(competition=competition).values_list("date", "team", "points")),
        )

    def format_on(self, day: int) -> Format | None:
        date = datetime.date.fromordinal(day)
        return next((each for each in self.formats if each.first_day <= date <= each.last_day), None)

    def seasons(self) -> list[NamedSeason]:
        """Oldest first."""

        def length(day: int, clubs: int) -> int:
            return found.rules.length(clubs) if (found := self.format_on(day)) else 0

        parts = divide(self.rows, self.corrections, self.is_cup, length)
        seasons: list[NamedSeason] = []
        for part, following in zip(parts, [*parts[1:], None], strict=False):
            first, last = (datetime.date.fromordinal(part.rows[end].day) for end in (0, -1))
            season = self.season(part, seasons[-1].season if seasons else None, is_last=not following)
            season = replace(season, deductions=list(self.deducted(part, season.clubs, parts)))
            name, slug = part.name, slugify(part.name.replace("/", "-")) or str(first)
            if any(each.slug == slug for each in seasons):
                name, slug = f"{name} ({first})", f"{slug}-{first}"
            seasons.append(NamedSeason(slug, name, first, last, season))
        return seasons

    def season(self, part: Part, previous: Season | None, *, is_last: bool) -> Season:
        rows, stated = part.rows, self.format_on(part.rows[0].day)
        rules = stated.rules if stated else Rules()
        if rows[0].origin == Origin.SAMPLE:
            stated, rules = None, Rules() if self.is_cup else SAMPLE_LEAGUE
        clubs = sorted({club for row in rows for club in (row.home, row.away)}, key=self.clubs.__getitem__)
        in_table = self.in_table(part, rules, previous)
        table = [row for row, counts in zip(rows, in_table, strict=True) if counts]

        names = {club: self.clubs[club][1] for club in clubs}
        groups = find_groups(
            names, table, getattr(part.correction, "groups", ""), getattr(stated, "groups", "")
        )
        sizes = [len(members) for members in groups.values()]
        if table and previous and len(rows) <= len(clubs) < len(previous.clubs):
            rules = rules._replace(rounds=(), approximations="", lacks_clubs=True)
        elif rules.rounds and not (fits(rules.rounds, sizes) and (table or not rules.length(2))):
            rules = rules._replace(rounds=(), is_unfit=True)
        may_go_on = is_last and len(table) == len(rows) and not self.is_cup
        lengths = [rules.length(size) or may_go_on * likely_length(table, size, previous) for size in sizes]

        position = {club: number for number, club in enumerate(clubs)}
        group_of = {club: number for number, members in enumerate(groups.values()) for club in members}
        games = [
            Game(
                *(row.id, row.day, position[row.home], position[row.away], *row[4:9]),
                TABLE if counts else PARTS.get(row.stage, KNOCKOUT),
                *(row.leg, row.round or (row.stage if row.stage != Stage.REGULAR else "")),
            )
            for row, counts in zip(rows, in_table, strict=True)
        ]
        return Season(
            clubs, [group_of[club] for club in clubs], list(groups), games, rules, lengths, [], self.is_cup
        )

    def in_table(self, part: Part, rules: Rules, previous: Season | None) -> list[bool]:
        rows = part.rows
        if part.correction and part.correction.playoffs_start_on:
            return [row.day < part.correction.playoffs_start_on.toordinal() for row in rows]
        stages = {row.stage for row in rows}
        # In a league, groups that follow a regular season are its play-offs.
        first_stage = Stage.REGULAR if Stage.REGULAR in stages else Stage.GROUP
        marked = [row.stage == first_stage for row in rows]
        if self.is_cup and stages == {Stage.KNOCKOUT} and rules.length(2):
            marked = [True] * len(rows)
        elif self.is_cup or stages - {Stage.FINAL} != {Stage.REGULAR}:  # some sources mark only the final
            return marked
        meetings = meetings_of(rows)
        tally = Tally(meetings)
        length = (
            rules.length(len(tally.count) // groups_named(rules.rounds)) or tally.length_before_knockout()
        )
        if not length and previous and len(previous.clubs) == len(tally.count):
            length = played_by_each(previous) * (len(previous.regular) < len(previous.games))
        playoffs = find_playoffs(meetings, length) if length else [False] * len(rows)
        return [is_marked and not found for is_marked, found in zip(marked, playoffs, strict=True)]

    def deducted(self, part: Part, clubs: list[int], parts: list[Part]) -> Iterator[tuple[int, int, int]]:
        """One dated between seasons goes to the nearer."""
        for date, club, points in self.deductions:
            day = date.toordinal()
            nearest = min(parts, key=lambda each: days_outside(each.rows[0].day, each.rows[-1].day, day))
            if nearest is part and club in clubs:
                yield day, clubs.index(club), points


def played_by_each(season: Season) -> int:
    counts = Counter(club for game in season.regular for club in (game.home, game.away))
    return median_low(counts.values() or [0])


def likely_length(table: list[Row], size: int, previous: Season | None) -> int:
    """With no format, a season is like the last, or else home and away. It is no shorter than it has been."""
    if size < 2 or not table:
        return 0
    so_far = median_low(Tally(meetings_of(table)).count.values())
    length = USUAL_MEETINGS * (size - 1)
    if previous and (former := played_by_each(previous)):
        meetings, over = divmod(former, max(max(previous.sizes) - 1, 1))
        # A season that was no round robin keeps its length, unless it looks cut short.
        length = meetings * (size - 1) if not over else former if meetings else length
    return length if so_far <= length else ceil(so_far / (size - 1)) * (size - 1) * (length % (size - 1) == 0)


def days_outside(first: int, last: int, day: int) -> int:
    return max(first - day, day - last, 0)


def nearest_season(seasons: Iterable[Dated], date: datetime.date) -> Dated | None:
    """The one that holds a date or, between two, the nearer."""

    def distance(each: Dated) -> tuple[int, int]:
        first = each.starts_on.toordinal()
        return days_outside(first, each.ends_on.toordinal(), date.toordinal()), -first

    return min(seasons, key=distance, default=None)
