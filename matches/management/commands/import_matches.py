from argparse import ArgumentTypeError
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection

from leagues.clubs.lookup import Directory
from matches.formats.cells import Cells
from matches.formats.date_order import ORDERS, DateOrderNeeded
from matches.formats.dates import YearNeeded
from matches.formats.headers import ColumnsNeeded
from matches.formats.limits import MOST_BYTES, FileRefused, check_size
from matches.formats.reader import SectionsNeeded
from matches.formats.reading import Reading
from matches.intake import DayApart, Overtaken, Plan, PlanRefused, Question, Remark
from matches.intake.batch import Batch, Choices
from matches.models.imports import Import
from matches.models.match import YEARS

NOTES_SHOWN = 20
REPEATS_SHOWN = 20  # of the rows with one and the same fault
SUGGESTIONS_FOR = 50
SETTLED_BY = {
    DateOrderNeeded: "Add --date-order dmy (day first) or --date-order mdy.",
    YearNeeded: "Add --year with the year in which the dates begin.",
    ColumnsNeeded: "Say which heading holds a field with --column, as in --column date=kickoff.",
    SectionsNeeded: "Name each one to take with --section.",
}


def column(text: str) -> tuple[str, str]:
    field, _, heading = text.partition("=")
    if not heading or field not in ("ignore", *Cells._fields):
        raise ArgumentTypeError(
            f"write FIELD=HEADING, where FIELD is one of: ignore, {', '.join(Cells._fields)}"
        )
    return heading, "" if field == "ignore" else field


def tie(text: str) -> tuple[str, str]:
    name, _, club = text.rpartition("=")
    if not (name and club):
        raise ArgumentTypeError("write NAME=CLUB, where CLUB is a known club's name or slug")
    return name.strip(), club.strip()


def year(text: str) -> int:
    if int(text) not in YEARS:
        raise ArgumentTypeError(f"give a year from {YEARS[0]} to {YEARS[-1]}")
    return int(text)


class Command(BaseCommand):
    help = (
        "Import matches from a spreadsheet, web page, text or JSON file. One bad row stops the whole import."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        def repeatable(option: str, metavar: str, help: str, **more: Any) -> None:
            parser.add_argument(option, action="append", default=[], metavar=metavar, help=help, **more)

        parser.add_argument("file", type=Path)
        parser.add_argument("--create", action="store_true", help="add unknown clubs and competitions")
        parser.add_argument("--dry-run", action="store_true", help="say what would happen, and write nothing")
        parser.add_argument("--competition", default="", metavar="SLUG", help="for a file that names none")
        parser.add_argument("--date-order", choices=ORDERS, default="", help="for dates such as 01/02/2024")
        parser.add_argument("--year", type=year, help="in which dates without a year begin")
        repeatable(
            "--column", "FIELD=HEADING", "which heading holds a field; ignore=HEADING drops one", type=column
        )
        repeatable("--section", "TITLE", "a part of a page, or a sheet, to take")
        repeatable("--club", "NAME=CLUB", "which known club a name in the file means", type=tie)
        repeatable("--new-club", "NAME", "a name to make a new club, though the site knows it")
        repeatable(
            "--new-competition", "NAME", "a name to make a new competition, though it is like a known one"
        )
        parser.add_argument(
            "--skip-faulty", action="store_true", help="leave out bad rows and import the rest"
        )
        parser.add_argument(
            "--day-apart",
            choices=[DayApart.SAME.value, DayApart.SEPARATE.value],
            default="",
            help="whether a row that resembles a held match of another day is that match",
        )

    def handle(self, *args: Any, **given: Any) -> None:
        path = Path(given["file"])
        content = file_content(path)
        if given["create"] and not given["dry_run"] and not connection.introspection.table_names():
            self.say("There is no site here yet, so one is being set up.")
            call_command("setup", verbosity=0)
        as_given = ("competition", "date_order", "year", "create", "day_apart", "skip_faulty")
        choices = Choices(
            **{name: given[name] for name in as_given},
            columns=dict(given["column"]),
            sections=given["section"],
            new_clubs=given["new_club"],
            new_competitions=given["new_competition"],
        )
        reading = read(content, choices)
        del content
        if ignored := [each.heading for each in reading.columns if not each.field]:
            self.say(f"Ignored columns: {', '.join(ignored)}.")
        taken = {each.title for each in reading.taken}
        if others := [each.title for each in reading.sections if each.records and each.title not in taken]:
            self.say(f"Parts left out, which --section takes: {'; '.join(others)}.")
        batch = Batch(reading, with_clubs(choices, reading, dict(given["club"])))
        try:
            plan = batch.plan() if given["dry_run"] else batch.write(Import(name=path.name[:200]))
        except PlanRefused as refusal:
            plan = refusal.plan
        except Overtaken as error:
            raise CommandError(error) from error
        if not plan.is_ready:
            raise CommandError("\n".join(refusal_lines(plan, choices)))
        self.list_some(sorted(batch.notes + plan.notes), given["verbosity"])
        self.say(summary(plan) + (" This was a dry run: nothing was written." if given["dry_run"] else ""))

    def list_some(self, remarks: list[Remark], verbosity: int) -> None:
        shown = remarks if verbosity > 1 else remarks[:NOTES_SHOWN]
        for remark in shown:
            self.say(str(remark))
        if len(shown) < len(remarks):
            self.say(f"And {len(remarks) - len(shown):,} more, which -v 2 lists.")

    def say(self, text: str) -> None:
        self.stderr.write(text, style_func=str)


def file_content(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
    except FileRefused as error:
        raise CommandError(error) from error


def read(content: bytes, choices: Choices) -> Reading:
    try:
        reading = choices.read(content)
    except FileRefused as error:
        headings = [each.heading for each in getattr(error, "columns", ())]
        listed = f" The headings are: {', '.join(headings)}." if headings else ""
        raise CommandError(f"{error} {SETTLED_BY.get(type(error), '')}".strip() + listed) from error
    known = {each.heading.casefold() for each in reading.columns}
    if unknown := [heading for heading in choices.columns if heading.strip().casefold() not in known]:
        raise CommandError(f"--column names {', '.join(unknown)}, but no column is headed so.")
    return reading


def with_clubs(choices: Choices, reading: Reading, clubs: dict[str, str]) -> Choices:
    """Answers the questions about these names, as an editor does in the preview."""
    if not clubs:
        return choices
    directory, ids = Directory.load(), {}
    for name, club in clubs.items():
        found = [directory.by_key[club]] if club in directory.by_key else directory.named(club)
        if len(found) != 1:
            slugs = f" Give its slug: {' or '.join(each.slug for each in found)}." if found else ""
            raise CommandError(
                f"--club: {'several clubs are' if found else 'no club is'} called “{club}”.{slugs}"
            )
        ids[name] = found[0].pk
    questions = Batch(reading, replace(choices, create=False), attended=True).plan().questions
    asked = [each for each in questions if each.kind == "club" and each.name in ids]
    if unasked := ids.keys() - {each.name for each in asked}:
        raise CommandError(f"--club: the file has no unknown or doubtful name {', '.join(sorted(unasked))}.")
    return replace(choices, answers={each.id: ids[each.name] for each in asked})


def refusal_lines(plan: Plan, choices: Choices) -> Iterator[str]:
    faults, questions = list(plan.faults), plan.open_questions
    for number, question in enumerate(questions):
        similar = question.suggestions()[:3] if question.is_unknown and number < SUGGESTIONS_FOR else []
        text = question.problem + (f" Similar: {'; '.join(similar)}." if similar else "")
        faults += [Remark(line, text) for line in question.lines]
    count = len({fault.line for fault in faults})
    way_on = " --skip-faulty imports the rest." if not questions else ""
    yield f"Nothing was imported: {count:,} {'row is' if count == 1 else 'rows are'} faulty.{way_on}"
    lines_by_cause = defaultdict(list)
    for line, text in sorted(faults):
        lines_by_cause[text].append(line)
    for text, (line, *others) in lines_by_cause.items():
        listed = ", ".join(f"row {other}" for other in others[:REPEATS_SHOWN])
        rest = f" and {len(others) - REPEATS_SHOWN:,} more" if len(others) > REPEATS_SHOWN else ""
        yield f"{Remark(line, text)} Also {listed}{rest}." if others else str(Remark(line, text))
    yield from dict.fromkeys(map(option_that_settles, questions))
    if plan.day_apart_rows and not choices.day_apart and all(each.kind != "match" for each in questions):
        yield "--day-apart separate says that rows which resemble held matches are other matches."
    if plan.competitions.faults and not (plan.competitions.found or choices.competition or questions):
        yield "--competition names a competition for the whole file."


def option_that_settles(question: Question) -> str:
    if question.is_unknown:
        return (
            "--create adds unknown clubs and competitions, and --competition names one for the whole file."
            + " --club NAME=CLUB ties a name to a known club." * (question.kind == "club")
        )
    return {
        "club": "--club NAME=CLUB ties a name to a known club, and --new-club NAME makes it a new one.",
        "competition": "--competition SLUG says which it is, and --new-competition NAME makes it a new one.",
        "match": "Rows that resemble a held match can be settled with --day-apart same or separate.",
    }[question.kind]


def summary(plan: Plan) -> str:
    text = f"{len(plan.new):,} new, {len(plan.changed):,} changed, {len(plan.unchanged_lines):,} unchanged."
    if plan.clubs.new:
        text += f" New clubs: {len(plan.clubs.new):,}."
    if plan.clubs.given_countries:
        text += f" Clubs given a country: {len(plan.clubs.given_countries):,}."
    if plan.competitions.new:
        text += f" New competitions: {', '.join(f'{c.name} ({c.kind})' for c in plan.competitions.new)}."
    if plan.clubs.new_countries:
        text += f" New countries: {', '.join(country.name for country in plan.clubs.new_countries)}."
    return text
