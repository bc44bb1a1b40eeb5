"""From what every source says of a competition to one version of each match."""

import datetime
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from matches.intake.identity import MONTH_DAYS, ROUND_DAYS, Verdict, grouped, pair_off, pairing
from matches.intake.values import DETAILS, PLAYED, POSTPONED, UNSTATED, MatchValues

RETIRED = 10**6  # the rank of what a file said before it left the catalogue
FILLED_BY_ANY_SOURCE = ("stage", "leg", *DETAILS)
_fillable = attrgetter(*FILLED_BY_ANY_SOURCE)


class File(NamedTuple):
    source: str
    source_name: str
    address: str
    rank: int  # of its source: the lowest is believed first
    first_day: datetime.date


class SourceRow(NamedTuple):
    """One file's row for a match."""

    match: MatchValues
    file: File


class Reconciled(NamedTuple):
    match: MatchValues
    file: File  # the one believed
    results: list[SourceRow]  # every source's, to list if they or the site disagree
    is_disputed: bool = False


def reconcile(rows: Iterable[SourceRow]) -> list[Reconciled]:
    matches: list[list[SourceRow]] = []  # the rows of each, the one to believe first
    for _, of_source in sorted(grouped(rows, lambda row: row.file.rank).items()):
        # Within a source only rows of one day are repeats: clubs do meet on consecutive days.
        days = grouped(of_source, lambda row: (row.match.date, pairing(row.match))).values()
        matches = _joined(matches, _with_postponed_lines([_best_first(day) for day in days]))
    return [_combined(rows) for rows in matches]


def _joined(known: list[list[SourceRow]], more: list[list[SourceRow]]) -> list[list[SourceRow]]:
    """Nobody can be asked, so what the rule is unsure of is one match. Differences are listed for editors."""

    def is_one(i: int, j: int, verdict: Verdict) -> bool:
        earlier, later = sorted((known[i][0], more[j][0]), key=lambda row: row.match.date)
        if (
            verdict != Verdict.SAME
            and later.match.is_awaited
            and later.match.days_from(earlier.match) > ROUND_DAYS
        ):
            # A fixture is an earlier match only if its own file covers that day, and lacks it.
            return later.file.first_day <= earlier.match.date
        return verdict <= Verdict.UNSURE

    joined, left = list(known), dict(enumerate(more))
    for i, j, _ in pair_off(_believed(known), _believed(more), is_one) if known and more else ():
        joined[i] = _best_first(known[i] + left.pop(j))
    return joined + list(left.values())


def _with_postponed_lines(matches: list[list[SourceRow]]) -> list[list[SourceRow]]:
    """A source often keeps the line of a postponed match beside its later result."""
    by_kind = grouped(matches, lambda rows: (rows[0].match.status == POSTPONED, rows[0].match.has_result))
    postponed, results = by_kind[True, False], by_kind[False, True]
    pairs = pair_off(_believed(postponed), _believed(results), _is_same) if postponed else []
    played = {pair.held for pair in pairs}
    return [*results, *by_kind[False, False], *(each for i, each in enumerate(postponed) if i not in played)]


def _is_same(held: int, new: int, verdict: Verdict) -> bool:
    return verdict == Verdict.SAME


def _believed(matches: list[list[SourceRow]]) -> dict[int, MatchValues]:
    return {position: rows[0].match for position, rows in enumerate(matches)}


def _best_first(rows: list[SourceRow]) -> list[SourceRow]:
    if len(rows) > 1:
        rows.sort(key=lambda row: (not row.match.has_result, row.file.rank))
    return rows


def _combined(rows: list[SourceRow]) -> Reconciled:
    best, file = rows[0]
    results = [each for each in rows if each.match.has_result and each.file.rank != RETIRED]
    if len(rows) == 1:
        return Reconciled(best, file, results)
    # A retired file's result stays as it was, with its date and stage, for as long as nobody contradicts it.
    for each in rows:
        if each.file.rank == RETIRED and each.match.has_result and _agree(each.match, best):
            best, file = each
    # A fixture from a well-informed source still knows the round better than a bare result.
    by_rank = sorted(rows, key=lambda row: row.file.rank)
    near = [match.hosted_by(best.home_id) for match, _ in by_rank if match.days_from(best) <= MONTH_DAYS]
    details = {
        name: value
        for match in reversed(near)
        for name, value in zip(FILLED_BY_ANY_SOURCE, _fillable(match), strict=True)
        # Extra time belongs to a score, so only a source with the same score can tell of it.
        if value not in UNSTATED and (name != "extra_time" or (value and match.same_score(best)))
    }
    for match in reversed(near) if best.home_penalties is None and best.has_result else ():
        if match.home_penalties is not None and match.same_score(best):
            details |= match.pick(["home_penalties", "away_penalties"])
    is_disputed = not all(match is best or _agree(match, best) for match, _ in results)
    return Reconciled(best._replace(**details), file, results, is_disputed)


def _agree(match: MatchValues, best: MatchValues) -> bool:
    same_ground = best.neutral or match.home_id == best.home_id
    return match.same_score(best) and match.days_from(best) <= 1 and same_ground


def versions(reconciled: Reconciled) -> str:
    """A line for each source. It depends on nothing that an editor can change, so a settled one stays so."""
    best, lines = reconciled.match, []
    for match, file in reconciled.results:
        goals, conceded = match.goals_of(best.home_id)
        remarks = [
            "" if goals is None else f"{goals}–{conceded}",
            "" if match.status in ("", PLAYED) else match.status,
            "" if match.home_id == best.home_id else "with the other club at home",
            f"on {match.date}" if match.days_from(best) > 1 else "",
        ]
        lines.append(f"{file.source_name}: {', '.join(filter(None, remarks))}")
    return "\n".join(lines)
