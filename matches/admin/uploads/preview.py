"""A reading and its plan as an editor sees them, in JSON, so that a worker can prepare what a page shows."""

import hashlib
import heapq
from collections.abc import Iterable
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leagues.tracking.bulk_writes import batches
from matches.formats.date_order import DateOrderNeeded
from matches.formats.dates import YearNeeded
from matches.formats.headers import ColumnsNeeded
from matches.formats.limits import FileRefused
from matches.formats.reader import SectionsNeeded
from matches.formats.reading import Reading, Section
from matches.formats.records import MatchRecord
from matches.intake import Plan, Question, Remark
from matches.intake.batch import Batch
from matches.intake.values import Amendment, MatchValues
from matches.models import Match, Stage, Status
from matches.signals import import_previewed

ROWS_SHOWN = 200
QUESTIONS_SHOWN = 50
SCORE_FIELDS = ("home_goals", "away_goals", "home_penalties", "away_penalties")


def refusal_of(refusal: FileRefused) -> dict[str, Any]:
    """With what the form needs to ask, where an answer would let the file be read."""
    asks: dict[str, Any] = {}
    if isinstance(refusal, DateOrderNeeded):
        asks = {"asks": "date_order", "date_examples": refusal.examples}
    elif isinstance(refusal, YearNeeded):
        asks = {"asks": "year"}
    elif isinstance(refusal, ColumnsNeeded):
        asks = {"asks": "columns", "columns": refusal.columns[:ROWS_SHOWN]}
    elif isinstance(refusal, SectionsNeeded):
        asks = {"asks": "sections", "sections": sections_of(refusal.sections, taken=[])}
    return {"refusal": str(refusal)} | asks


def layout_of(reading: Reading) -> dict[str, Any]:
    """How the file was read, for the editor to overrule."""
    ignored = [column.heading for column in reading.columns if not column.field]
    return {
        "ignored": listing(len(ignored), ignored),
        "columns": reading.columns[:ROWS_SHOWN],
        "sections": sections_of(reading.sections, reading.taken),
        "date_order": reading.date_order,
        "year": reading.year,
    }


def sections_of(sections: list[Section], taken: list[Section]) -> list[tuple[str, str, bool]]:
    titles = {each.title for each in taken}
    # A sheet is not read until it is picked, so it has no matches yet.
    offered = [
        each for each in sections if each.records or each.unread or each == Section(each.title, is_main=False)
    ]
    return [(each.title, section_label(each), each.title in titles) for each in offered[:ROWS_SHOWN]]


def section_label(section: Section) -> str:
    title, dates = section.title or _("Top of the page"), [record.date for record in section.records]
    if not dates:
        return title
    label = ngettext(
        "%(title)s (%(count)d match, %(dates)s)", "%(title)s (%(count)d matches, %(dates)s)", len(dates)
    )
    return label % {"title": title, "count": len(dates), "dates": span(min(dates), max(dates))}


def span(first: object, last: object) -> str:
    return str(first) if first == last else f"{first} – {last}"


def preview_of(plan: Plan, batch: Batch) -> dict[str, Any]:
    unchanged = set(heapq.nsmallest(ROWS_SHOWN, plan.unchanged_lines))
    unchanged_rows = (
        [row.line, str(row.date), row.home.name, score(row), row.away.name]
        for row in batch.records
        if row.line in unchanged
    )
    new = heapq.nsmallest(ROWS_SHOWN, zip(plan.new_lines, plan.new, strict=True))
    changed = heapq.nsmallest(ROWS_SHOWN, plan.changed.items())
    clubs, open_questions = plan.clubs, plan.open_questions
    return {
        "is_ready": plan.is_ready,
        "digest": digest(plan),
        "permissions": permissions_needed(plan),
        "new": listing(len(plan.new), ([line, *cells(plan, match)] for line, match in new)),
        "changed": listing(
            len(plan.changed), ([n, *cells(plan, c.after), differences(c)] for n, c in changed)
        ),
        "unchanged": listing(len(plan.unchanged_lines), unchanged_rows),
        "faults": remarks(plan.faults),
        "notes": remarks(sorted(batch.notes + plan.notes)),
        "warnings": remarks(plan.warnings()),
        "new_clubs": listing(len(clubs.new), (club.label for club in clubs.new)),
        "given_countries": listing(len(clubs.given_countries), (c.label for c in clubs.given_countries)),
        "new_aliases": listing(
            len(clubs.new_aliases), (f"{a.name} → {a.team.label}" for a in clubs.new_aliases)
        ),
        "new_competitions": listing(len(plan.competitions.new), map(with_kind, plan.competitions.new)),
        "new_countries": listing(len(clubs.new_countries), (each.name for each in clubs.new_countries)),
        "waiting": len({line for question in open_questions for line in question.lines}),
        "open_questions": len(open_questions),
        "has_open_names": any(question.kind != "match" for question in open_questions),
        "questions": [asked(question) for question in plan.questions[:QUESTIONS_SHOWN]],
        "recognised": [[name, f"{name} → {club}"] for name, club in plan.recognised[:ROWS_SHOWN]],
        "day_apart_rows": plan.day_apart_rows,
        "lists": list_changes(plan),
    }


def digest(plan: Plan) -> str:
    """Equal for two plans that would write the same."""
    names = [
        (club.name, club.slug, club.country and club.country.code)
        for club in plan.clubs.new + plan.clubs.given_countries
    ]
    aliases = [(alias.name, alias.team_id) for alias in plan.clubs.new_aliases]
    competitions = [(each.slug, each.kind) for each in plan.competitions.new]
    summed = hashlib.sha256(repr((names, aliases, competitions, sorted(plan.changed.items()))).encode())
    for batch in batches(plan.new):
        summed.update(repr(list(map(tuple, batch))).encode())
    return summed.hexdigest()


def permissions_needed(plan: Plan) -> list[str]:
    writes = {
        "matches.add_match": plan.new,
        "matches.change_match": plan.changed,
        "leagues.add_team": plan.clubs.new,
        "leagues.change_team": plan.clubs.given_countries,
        "leagues.add_alias": plan.clubs.new_aliases,
        "leagues.add_country": plan.clubs.new_countries,
        "leagues.add_competition": plan.competitions.new,
        "leagues.add_league": [each for each in plan.competitions.new if each.league_id],
    }
    return [permission for permission, rows in writes.items() if rows]


def list_changes(plan: Plan) -> list[dict[str, Any]]:
    if not (plan.is_ready and plan.writes_anything):
        return []
    # A ranking that cannot be computed is no reason to hold up an import.
    answers = import_previewed.send_robust(Plan, plan=plan)
    return [answer for _receiver, answer in answers if isinstance(answer, dict)]


def listing(count: int, rows: Iterable[Any]) -> dict[str, Any]:
    shown = list(islice(rows, ROWS_SHOWN))
    return {"count": count, "rows": shown, "more": count - len(shown)}


def remarks(found: list[Remark]) -> dict[str, Any]:
    return listing(len(found), found)


def with_kind(competition: Any) -> str:
    return (_("%s (league)") if competition.league_id else _("%s (cup)")) % competition.name


def score(match: MatchRecord | MatchValues) -> str:
    return Match(**{name: getattr(match, name) for name in SCORE_FIELDS}).score


def cells(plan: Plan, match: MatchValues) -> list[str]:
    is_plain = match.status in (Status.PLAYED, Status.SCHEDULED)
    result = score(match) if is_plain else f"{score(match)}, {Status(match.status).label}"
    stage = "" if match.stage in ("", Stage.REGULAR) else str(Stage(match.stage).label)
    name = _("Round %s") % match.round if match.round.isdecimal() else match.round
    competition = plan.competitions_by_id[match.competition_id].name
    place = dict.fromkeys(filter(None, [competition, match.season, stage, match.group, name]))
    home, away = (plan.clubs_by_id[pk].name for pk in match.clubs)
    return [str(match.date), home, result, away, " · ".join(place)]


def differences(change: Amendment) -> str:
    before, after = change
    shown: list[tuple[object, ...]] = [(_("score"), score(before), score(after))]
    for name in before.differences(after):
        field: Any = Match._meta.get_field(name)
        if field.editable and not field.is_relation and name not in SCORE_FIELDS:
            shown.append((field.verbose_name, *(in_words(field, getattr(each, name)) for each in change)))
    said = [
        _("%(field)s was %(old)s, now %(new)s") % {"field": name, "old": old, "new": new}
        for name, old, new in shown
        if old != new
    ]
    return "; ".join(said if before.clubs == after.clubs else [_("the other club is at home"), *said])


def in_words(field: Any, value: object) -> object:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return "–" if value in (None, "") else dict(field.flatchoices).get(value, value)


def asked(question: Question) -> dict[str, Any]:
    return {
        "id": question.id,
        "kind": question.kind,
        "name": question.name,
        "problem": "" if question.is_unknown else question.problem,
        "rows": len(question.lines),
        "first_row": min(question.lines),
        "offers": list(question.offers().items()),
    }
