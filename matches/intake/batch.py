"""What an upload and `import_matches` share: the user's choices, and how they steer reading and planning."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from leagues.clubs.names import fold
from leagues.models import Competition
from matches.formats.reader import NoMatches, read
from matches.formats.reading import Hints, Reading, Remark
from matches.intake.imports import import_rows
from matches.intake.plan import Plan, make_plan
from matches.intake.questions import DayApart, Options
from matches.models.imports import Import
from matches.sources.namesakes import with_namesakes
from matches.sources.services.american_soccer_analysis import known_club_names


@dataclass(frozen=True)
class Choices:
    competition: str = ""  # a slug
    date_order: str = ""
    year: int | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    sections: Sequence[str] = ()
    create: bool = False
    day_apart: str = ""
    new_clubs: Sequence[str] = ()
    new_competitions: Sequence[str] = ()
    answers: Mapping[str, int | str] = field(default_factory=dict)
    skip_faulty: bool = False

    def read(self, data: bytes) -> Reading:
        """Raises FileRefused."""
        hints = Hints(
            self.competition,
            leagues=league_countries(),
            club_names=known_club_names,
            year=self.year,
            date_order=self.date_order,
            columns=self.columns,
            sections=tuple(self.sections),
        )
        reading = read(data, hints)
        if not (reading.records or reading.unread or reading.notes):  # a service's empty answer
            raise NoMatches
        return reading


def league_countries() -> dict[str, str]:
    """By each league's folded slug and name. Empty for a league of several countries."""
    countries: dict[str, str] = {}
    leagues = Competition.objects.exclude(league=None).values_list("slug", "name", "league__countries__code")
    for slug, name, code in leagues:
        for key in {fold(slug), fold(name)}:
            countries[key] = "" if key in countries else code or ""
    return countries


class Batch:
    """The matches of one file, ready to be planned or written."""

    def __init__(self, reading: Reading, choices: Choices, attended: bool = False) -> None:
        self.records, notes = with_namesakes(reading.records, choices.competition, choices.new_clubs)
        self.faults, self.notes = reading.faults, reading.notes + notes
        self.options = Options(
            create=choices.create,
            competition=choices.competition,
            day_apart=DayApart(choices.day_apart or DayApart.ASK),
            sample_lines=reading.sample_lines,
            attended=attended,
            answers=choices.answers,
            new_clubs=set(choices.new_clubs),
            new_competitions=set(choices.new_competitions),
        )
        if choices.skip_faulty:
            self._leave_out(self.plan().faults)

    def plan(self) -> Plan:
        return make_plan(self.records, self.options, self.faults)

    def write(self, record: Import, approve: Callable[[Plan], bool] = lambda plan: True) -> Plan:
        """Raises PlanRefused or Overtaken, having written nothing."""

        def describe_and_approve(plan: Plan) -> bool:
            for name, value in self.scope(plan).items():
                setattr(record, name, value)
            return approve(plan)

        return import_rows(self.records, self.options, record, self.faults, describe_and_approve)

    def scope(self, plan: Plan) -> dict[str, object]:
        """The fields of an Import that say what it covers."""
        names = sorted({competition.name for competition in plan.competitions.found.values()})
        dates = {record.date for record in self.records}
        return {
            "competitions": ", ".join(names)[:1000],
            "first_date": min(dates, default=None),
            "last_date": max(dates, default=None),
        }

    def _leave_out(self, faults: list[Remark]) -> None:
        lines = {fault.line for fault in faults}
        self.records = [record for record in self.records if record.line not in lines]
        self.notes += [Remark(line, _("left out: %s") % text) for line, text in faults]
        self.faults = []
