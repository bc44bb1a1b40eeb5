"""Clubs that are another club under a new name. The matches show it; the names play no part.

Until an editor merges the two or keeps them apart, the new name's matches are the known club's.
"""

import datetime
from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from matches.sources.facts import Facts
from matches.sources.reconcile import Report

# A source's slip can make one club seem to be in two places, but not this often.
AGREEMENTS_FOR_EACH_CLASH = 10
RESULTS_BEYOND_CHANCE = 6
NEARBY = [datetime.timedelta(days) for days in (-1, 0, 1)]


class Sighting(NamedTuple):
    facts: Facts
    opponent: int
    rank: int | None  # The source's place in SOURCES, or None for a match known only to the site.


Diary = dict[datetime.date, list[Sighting]]
ByResult = dict[tuple[datetime.date, Hashable], list[tuple[int, int | None]]]  # To clubs, with the rank.


def find_renames(
    reports: list[Report], on_site: Iterable[Facts], shipped: Container[int], apart: Container[frozenset[int]]
) -> dict[int, int]:
    """The known club for each new name's. `apart` holds the pairs that editors say are two clubs."""
    reported = {report.facts.key for report in reports}
    named = {club for *_, home, away in reported for club in (home, away)}
    diaries = _diaries(
        [(report.facts, report.rank) for report in reports]
        + [(facts, None) for facts in on_site if facts.key not in reported]
    )

    results = _by_result(diaries)

    def standing(club: int) -> tuple[bool, bool, int]:
        return club not in named, club in shipped, -club

    renames: dict[int, int] = {}
    for club in sorted(named, key=standing, reverse=True):
        candidates = sorted(set(_in_its_place(club, diaries)), key=lambda found: -found[1])
        if club not in shipped:
            candidates += [(other, False) for other in _with_its_results(club, diaries, results)]
        for other, by_a_source in candidates:
            if (
                standing(other) > standing(club)
                and not (club in shipped and other in shipped)
                and frozenset((club, other)) not in apart
                and _are_one(club, other, diaries, by_a_source)
            ):
                renames[club] = renames.get(other, other)
                break
    return renames


def renamed(report: Report, renames: dict[int, int]) -> Report:
    facts = report.facts
    home, away = (renames.get(club, club) for club in (facts.home_id, facts.away_id))
    if home == away or (home, away) == (facts.home_id, facts.away_id):
        return report
    return report._replace(facts=facts._replace(home_id=home, away_id=away))


def _diaries(matches: list[tuple[Facts, int | None]]) -> dict[int, Diary]:
    diaries: defaultdict[int, Diary] = defaultdict(dict)
    for facts, rank in matches:
        for club, opponent in (facts.home_id, facts.away_id), (facts.away_id, facts.home_id):
            diaries[club].setdefault(facts.date, []).append(Sighting(facts, opponent, rank))
    return diaries


def _around(diary: Diary, day: datetime.date) -> list[Sighting]:
    return [sighting for step in NEARBY for sighting in diary.get(day + step, ())]


def _in_its_place(club: int, diaries: dict[int, Diary]) -> Iterator[tuple[int, bool]]:
    """Each club named in this one's place in one of its matches, and whether a source does so."""
    for day, sightings in diaries[club].items():
        for ours in sightings:
            for theirs in _around(diaries[ours.opponent], day) if ours.rank is not None else ():
                if (
                    theirs.opponent != club
                    and theirs.rank != ours.rank
                    and _agree(ours.facts, club, theirs.facts, theirs.opponent)
                ):
                    yield theirs.opponent, theirs.rank is not None


def _result(facts: Facts, club: int) -> Hashable:
    return facts.competition_id, facts.home_id == club, facts.goals_of(club)


def _by_result(diaries: dict[int, Diary]) -> ByResult:
    results = defaultdict(list)
    for club, diary in diaries.items():
        for facts, _, rank in chain.from_iterable(diary.values()):
            results[facts.date, _result(facts, club)].append((club, rank))
    return results


def _with_its_results(club: int, diaries: dict[int, Diary], results: ByResult) -> list[int]:
    """The club that has most of this one's results, for when its opponents have new names too."""
    shared = Counter(
        other
        for facts, _, rank in chain.from_iterable(diaries[club].values())
        if facts.has_result
        for step in NEARBY
        for other, their_rank in results.get((facts.date + step, _result(facts, club)), ())
        if other != club and their_rank != rank
    )
    return [other for other, count in shared.most_common(1) if count >= RESULTS_BEYOND_CHANCE]


def _agree(ours: Facts, club: int, theirs: Facts, other: int) -> bool:
    """The same competition, at home or away alike, and the same score if both have one."""
    return (
        ours.competition_id == theirs.competition_id
        and (ours.home_id == club) == (theirs.home_id == other)
        and (ours.goals_of(club) == theirs.goals_of(other) or not (ours.has_result and theirs.has_result))
    )


def _are_one(club: int, other: int, diaries: dict[int, Diary], by_a_source: bool) -> bool:
    ours = list(chain.from_iterable(diaries[club].values()))
    theirs = chain.from_iterable(diaries[other].values())
    # A name with no result to it, such as "Winner of semifinal 1", only held a place.
    if any(each.opponent == other for each in ours) or not any(each.facts.has_result for each in theirs):
        return False
    agreements = clashes = 0
    for facts, opponent, _ in ours:
        nearby = _around(diaries[other], facts.date)
        if any(_agree(facts, club, each.facts, other) for each in nearby):
            agreements += 1
        elif facts.has_result:
            clashes += any(each.facts.has_result and each.opponent != opponent for each in nearby)
    # The site's own word may be one editor's slip, so it has to hold for most of the club's matches.
    return agreements > AGREEMENTS_FOR_EACH_CLASH * clashes and (by_a_source or 2 * agreements > len(ours))
