"""One match, one record: from every source's reports to a single account of each match."""

import datetime
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from matches.sources.catalogue import SOURCES
from matches.sources.facts import Facts, grouped, likeness, pair_off, rescheduling


class Report(NamedTuple):
    facts: Facts
    rank: int  # The source's place in SOURCES.
    season_opens: datetime.date  # The first date in the report's file.


class Account(NamedTuple):
    facts: Facts
    rank: int
    disagreement: str = ""


Reports = list[Report]  # Of one match, the one to believe first.


def reconcile(reports: Iterable[Report]) -> Iterator[Account]:
    for of_pairing in grouped(reports, lambda report: report.facts.pairing).values():
        for of_match in _matches(of_pairing):
            yield _account(of_match)


def _matches(reports: list[Report]) -> list[Reports]:
    """Sort the reports of two clubs' meetings into matches."""
    matches: list[Reports] = []
    for _, of_source in sorted(grouped(reports, lambda report: report.rank).items()):
        # Within a source only rows of one day are repeats: clubs do meet on consecutive days.
        days = [_best_first(day) for day in grouped(of_source, lambda report: report.facts.date).values()]
        pairs, matches, days = pair_off(matches, days, lambda a, b: likeness(a[0].facts, b[0].facts))
        matches += days + [_best_first(known + new) for known, new in pairs]

    fixtures = [match for match in matches if not match[0].facts.has_result]
    results = [match for match in matches if match[0].facts.has_result]
    moved, fixtures, results = pair_off(fixtures, results, _moved)
    return fixtures + results + [_best_first(fixture + result) for fixture, result in moved]


def _moved(fixture: Reports, result: Reports) -> tuple[bool, int] | None:
    facts, rank, season_opens = fixture[0]
    played = result[0].facts
    if facts.status == "postponed":
        return rescheduling(facts, played) if played.date > facts.date else None
    # A source that lists both the fixture and the result means two matches.
    if played.date < season_opens or any(report.rank == rank for report in result):
        return None
    return rescheduling(facts, played)


def _best_first(reports: Reports) -> Reports:
    return sorted(reports, key=lambda report: (not report.facts.has_result, report.rank))


def _account(reports: Reports) -> Account:
    best = reports[0].facts
    if len(reports) == 1:
        return Account(best, reports[0].rank)
    # A fixture from a well-informed source still knows the round better than a bare result.
    by_rank = [report.facts for report in sorted(reports, key=lambda report: report.rank)]
    best = best._replace(
        stage=next((facts.stage for facts in by_rank if facts.stage), ""),
        leg=next((facts.leg for facts in by_rank if facts.leg), None),
    )
    results = [report for report in reports if report.facts.has_result]
    agreed = all(
        facts.same_score(best)
        and facts.days_from(best) <= 1
        and (best.neutral or facts.home_id == best.home_id)
        for facts, *_ in results
    )
    versions = (version(SOURCES[rank].name, facts, best) for facts, rank, _ in results)
    return Account(best, reports[0].rank, "" if agreed else "\n".join(versions))


def version(source: str, facts: Facts, shown: Facts) -> str:
    """What a source says, with the clubs in the order of the match as the site shows it."""
    goals, conceded = facts.goals_of(shown.home_id)
    remarks = [
        "" if goals is None else f"{goals}–{conceded}",
        "" if facts.status == "played" else facts.status,
        "" if facts.home_id == shown.home_id else "with the other club at home",
        f"on {facts.date}" if facts.days_from(shown) > 1 else "",
    ]
    return f"{source}: {', '.join(filter(None, remarks))}"
