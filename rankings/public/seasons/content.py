"""A published season on a date, with its clubs named."""

import datetime
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor
from typing import NamedTuple, Self

from django.db.models import OuterRef, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from rankings.engine import NONE
from rankings.engine.seasons.outlook import Outlook
from rankings.engine.seasons.position import Position
from rankings.engine.seasons.season import Line, Season
from rankings.models import PublishedOutlook, PublishedSeason
from rankings.models.outlooks import PublishedSeasonQuerySet
from rankings.public.content.rounds import group_name
from rankings.raters.roster import ClubRecord, CompetitionRecord, Roster
from rankings.seasons.reading import nearest_season

FAVOURITES = 3
DAYS_TO_REPORT = 7
QUIET_AFTER = datetime.timedelta(days=60)


class Row(NamedTuple):
    """A club's line in the table, and its outlook if there is one."""

    club: ClubRecord
    line: Line
    points: float | None = None
    low: int = 0  # the whole numbers inside the range
    high: int = 0
    chances: tuple[float, ...] = ()  # under `SeasonOn.stages`
    places: tuple[float, ...] = ()
    ends_zone: bool = False  # the places below it enter the play-offs later, or not at all


@dataclass(frozen=True)
class SeasonOn:
    published: PublishedSeason
    roster: Roster
    date: datetime.date

    @classmethod
    def of(cls, published: PublishedSeason | None, roster: Roster, date: datetime.date | None) -> Self | None:
        """None also in the moment for which the ranking has yet to hear of a new club."""
        if published is None or published.competition_id not in roster.competition_position:
            return None
        is_known = all(club in roster.club_position for club in published.season.clubs)
        return cls(published, roster, date or timezone.localdate()) if is_known else None

    @property
    def season(self) -> Season:
        return self.published.season

    @cached_property
    def competition(self) -> CompetitionRecord:
        return competition_of(self.published, self.roster)

    @cached_property
    def clubs(self) -> list[ClubRecord]:
        return [self.roster.clubs[self.roster.club_position[club]] for club in self.season.clubs]

    @cached_property
    def position(self) -> Position:
        day = self.season.turning_day(self.date.toordinal())
        if self.date >= timezone.localdate():
            day = max(day, self.season.turning_days[0])  # nothing later is known, so the eve's outlook serves
        return Position(self.season, day, is_now=day == self.season.turning_days[-1])

    @property
    def as_of(self) -> datetime.date:
        return datetime.date.fromordinal(self.position.day)

    @property
    def has_begun(self) -> bool:
        return self.position.day > self.season.turning_days[0]

    @property
    def has_record(self) -> bool:
        """Whether its table has any results to show."""
        return self.has_begun and bool(self.season.regular)

    @property
    def is_too_early(self) -> bool:
        return self.position.day < self.season.turning_days[0]

    @cached_property
    def outlook(self) -> Outlook | None:
        figures = self.published.outlooks.filter(date=self.as_of).values_list("figures", flat=True).first()
        return Outlook(*figures) if figures else None

    @property
    def has_chances(self) -> bool:
        return bool(self.outlook) and self.season.has_title

    @property
    def has_rows(self) -> bool:
        """Otherwise its ties are all there is to show."""
        return bool(self.season.regular) or self.has_chances

    @cached_property
    def stages(self) -> dict[int, str]:
        """The columns of chances: each one's place in the outlook, and its heading."""
        rules = self.season.rules
        if not rules.rounds:
            return {-1: _("First place")}
        playoffs = {0: _("Play-offs")} if self.season.regular else {}
        return playoffs | {n: _(rules.rounds[n].name) for n in rules.shown_rounds} | {-1: _("Title")}

    @property
    def stage_names(self) -> list[str]:
        return list(self.stages.values())

    def row(self, line: Line) -> Row:
        club, bracket, outlook = line.club, self.season.bracket, self.outlook
        slots = ((line.rank - 1 + below) * bracket.groups + line.group for below in (0, 1))
        own, next_one = (bracket.rounds_of(slot)[:1] for slot in slots)
        row = Row(self.clubs[club], line, ends_zone=self.has_begun and own != next_one)
        if not (outlook and self.has_chances):
            return row
        return row._replace(
            points=outlook.points[club],
            low=min(ceil(outlook.low[club]), round(outlook.points[club])),
            high=max(floor(outlook.high[club]), round(outlook.points[club])),
            chances=tuple(outlook.stages[club][stage] for stage in self.stages),
            places=tuple(outlook.places[club][: self.season.sizes[line.group]]),
        )

    @cached_property
    def groups(self) -> list[tuple[str, list[Row]]]:
        """Each table, by projected points until a match is played. A knockout's is by its chances."""
        tables = (
            self.season.by_group(self.position.table) if self.season.regular else {"": self.position.table}
        )
        groups = [(group_name(name), [self.row(line) for line in lines]) for name, lines in tables.items()]
        for _name, rows in groups if self.has_chances else ():
            if not self.season.regular:
                rows.sort(key=lambda row: row.chances[::-1], reverse=True)
            elif not self.has_begun:
                rows.sort(key=lambda row: row.points or 0, reverse=True)
        return groups

    @cached_property
    def rows(self) -> list[Row]:
        return [row for _name, rows in self.groups for row in rows]

    @cached_property
    def favourites(self) -> list[Row]:
        return sorted(self.rows, key=lambda row: row.chances[::-1], reverse=True) if self.has_chances else []

    @cached_property
    def champion(self) -> ClubRecord | None:
        if self.season.rules.rounds:
            return next((row.club for row in self.favourites if row.chances[-1] == 1), None)
        return None if (club := self.position.final_won_by) == NONE else self.clubs[club]

    @property
    def is_projected(self) -> bool:
        """The table can still change."""
        return self.has_chances and bool(self.position.fixtures)

    @property
    def overdue(self) -> int:
        """Fixtures whose results should have come by the reader's date."""
        late = self.date.toordinal() - DAYS_TO_REPORT
        return sum(game.id != NONE and game.day < late for game in self.position.fixtures)

    @property
    def is_stale(self) -> bool:
        """It is undecided, and its results stopped long before the reader's date."""
        is_open = any(0 < row.chances[-1] < 1 for row in self.favourites)
        return is_open and self.has_begun and self.date - self.published.last_result_on > QUIET_AFTER

    def history(self) -> list[tuple[datetime.date, list[list[float]]]]:
        """Each day so far, with every club's id and its chances of the play-offs and the title."""
        return list(
            self.published.outlooks.filter(date__lte=self.as_of)
            .order_by("date")
            .values_list("date", "headline")
        )


def competition_of(published: PublishedSeason, roster: Roster) -> CompetitionRecord:
    return roster.competitions[roster.competition_position[published.competition_id]].on(published.starts_on)


def current_seasons(seasons: PublishedSeasonQuerySet, date: datetime.date) -> list[PublishedSeason]:
    """Each competition's on a date. One that has not begun counts only today, when it hides no result."""
    if date < timezone.localdate():
        seasons = seasons.filter(starts_on__lte=date + datetime.timedelta(days=1))
    by_competition = defaultdict(list)
    for span in seasons.values_list("pk", "competition", "starts_on", "ends_on", named=True):
        by_competition[span.competition].append(span)
    nearest = [found.pk for own in by_competition.values() if (found := nearest_season(own, date))]
    return list(PublishedSeason.objects.in_brief().filter(pk__in=nearest))


def season_at(roster: Roster, competition: str, slug: str, date: datetime.date | None) -> SeasonOn | None:
    """By the slugs in an address. With no slug of its own, the competition's season of the date."""
    own = PublishedSeason.objects.filter(competition__slug=competition)
    if not slug and (current := current_seasons(own, date or timezone.localdate())):
        slug = current[0].slug
    return SeasonOn.of(own.filter(slug=slug).first() if slug else own.last(), roster, date)


class Summary(NamedTuple):
    published: PublishedSeason
    competition: CompetitionRecord
    favourites: list[tuple[ClubRecord, float]]  # with their chances of the title
    has_playoffs: bool
    is_running: bool


def summaries(roster: Roster, seasons: PublishedSeasonQuerySet, date: datetime.date) -> list[Summary]:
    """The most recent first."""
    current = [
        each for each in current_seasons(seasons, date) if each.competition_id in roster.competition_position
    ]
    outlooks = PublishedOutlook.objects.filter(season=OuterRef("pk")).order_by("-date")
    if date < timezone.localdate():
        outlooks = outlooks.filter(date__lte=date)
    with_headlines = PublishedSeason.objects.filter(pk__in=[each.pk for each in current])
    headlines = dict(with_headlines.values_list("pk", Subquery(outlooks.values("headline")[:1])))
    found = []
    for each in sorted(current, key=lambda each: min(each.ends_on, date), reverse=True):
        chances = sorted(headlines.get(each.pk) or [], key=lambda entry: -entry[2])
        favourites = [
            (roster.clubs[roster.club_position[club]], title)
            for club, _playoffs, title in chances[:FAVOURITES]
            if title and club in roster.club_position
        ]
        is_running = date <= each.ends_on + QUIET_AFTER * (len(favourites) > 1)
        has_playoffs = any(playoffs for _club, playoffs, _title in chances)
        found.append(Summary(each, competition_of(each, roster), favourites, has_playoffs, is_running))
    return found
