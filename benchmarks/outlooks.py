"""How past seasons' ranges of points and play-off chances came true."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

from benchmarks.harness import Bench
from leagues.models import Competition
from rankings.engine.seasons.outlook import Outlook
from rankings.engine.seasons.position import Position
from rankings.engine.seasons.review import Review, review
from rankings.engine.seasons.season import Season
from rankings.seasons.forecaster import SeasonForecaster
from rankings.seasons.reading import Records

DATA = ["real", "europe"]
# How ranges are drawn was settled on CONCACAF's seasons that began before 2019, and on none of Europe's.
REPORTED_FROM = {"real": datetime.date(2019, 1, 1), "europe": datetime.date(2009, 1, 1)}
MOMENTS = "the start", "halfway"
ENOUGH_CLUBS = 80  # to judge a league by itself, and even then luck moves its figure by four points


def run(bench: Bench) -> None:
    forecaster, since = SeasonForecaster.load(), REPORTED_FROM[bench.data]
    assert forecaster
    by_league = {}
    for league in Competition.objects.exclude(league=None):
        own = alone(forecaster, league, since) if bench.data == "europe" else forecaster
        if found := list(reviews(own, league, since)):
            by_league[league.slug] = found

    groups = defaultdict(list)
    for slug, found in by_league.items():
        groups["All leagues"] += found
        if slug in ("mls", "liga-mx"):
            groups[slug] += found
    for name, found in sorted(groups.items()):
        for moment, total in zip(MOMENTS, totals(found), strict=True):
            label, held = f"{name}, {total.seasons} seasons from {moment}", 100 * total.coverage
            bench.report(f"{label}: points in range", held, "%")
            bench.report(f"{label}: off 80% by", abs(held - 80), "points", at_most=5)
            if total.brier is not None:
                bench.report(f"{label}: play-off Brier score", total.brier, at_most=total.pace_brier)

    judged = [each for each in map(totals, by_league.values()) if each[0].clubs >= ENOUGH_CLUBS]
    for moment, own_totals in zip(MOMENTS, zip(*judged, strict=True), strict=True):
        held = [100 * total.coverage for total in own_totals]
        label = f"Of {len(held)} leagues, from {moment}"
        bench.report(f"{label}: those that held 75 to 85%", sum(75 <= each <= 85 for each in held))
        bench.report(f"{label}: the lowest", min(held), "%")
        bench.report(f"{label}: the highest", max(held), "%")


def alone(forecaster: SeasonForecaster, league: Competition, since: datetime.date) -> SeasonForecaster:
    """As on a site that has this league's matches from a day on, and nothing else."""
    dataset = forecaster.dataset
    is_own = dataset.matches.competition == dataset.roster.competition_position[league.pk]
    matches = dataset.matches[is_own & (dataset.matches.day >= since.toordinal())]
    return replace(forecaster, dataset=replace(dataset, matches=matches))


def reviews(
    forecaster: SeasonForecaster, league: Competition, since: datetime.date
) -> Iterator[list[Review]]:
    def outlook_on(season: Season, day: int) -> Outlook:
        return forecaster.simulation(league.pk, Position(season, day)).outlook()

    seasons = Records.load(league).seasons()
    for previous, each in zip([None, *seasons], seasons, strict=False):
        on = cache(partial(outlook_on, each.season))
        if each.starts_on >= since and (found := review(each.season, previous and previous.season, on)):
            yield found


def totals(seasons: list[list[Review]]) -> list[Review]:
    """One for each moment."""
    return [Review.total(at_moment) for at_moment in zip(*seasons, strict=True)]
