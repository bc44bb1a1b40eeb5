"""Season outlooks: their speed, the wait after a save, and their pages."""

import itertools
import time
from functools import partial

import numpy as np
from django.test import Client

from benchmarks.harness import Bench, seconds
from benchmarks.numpy_season import title_chances
from leagues.models import Competition
from matches.models import Match
from rankings.engine.seasons.position import Position
from rankings.models import PublishedSeason
from rankings.publishing.recompute import recompute
from rankings.seasons.forecaster import SeasonForecaster
from rankings.seasons.reading import Records
from rankings.seasons.updating import Progress, Updater, advance
from ratings_site.operations.worker_timers import LOOK_FOR_SEASONS_EVERY

DATA = "real"
RUNS = 20_000


def run(bench: Bench) -> None:
    forecaster = SeasonForecaster.load()
    assert forecaster
    speed(bench, forecaster)
    updater = published()
    pages(bench, updater)
    save_to_chances(bench, updater)


def speed(bench: Bench, forecaster: SeasonForecaster) -> None:
    mls = Competition.objects.get(slug="mls")
    season = next(each.season for each in Records.load(mls).seasons() if each.starts_on.year == 2025)
    simulation = forecaster.simulation(mls.pk, Position(season, season.turning_days[0]))
    titles = np.array(simulation.outlook(RUNS).stages)[:, -1]
    ours = seconds(lambda: forecaster.simulation(mls.pk, simulation.position).outlook(RUNS), 5)
    plain = seconds(lambda: title_chances(simulation, RUNS), 3)
    bench.report("20,000 MLS seasons with play-offs", ours, "s", at_most=1)
    bench.report("The same in plain NumPy", plain, "s")
    bench.report("Seasons: speed against NumPy", plain / ours, "×", at_least=5)
    gap = abs(titles - title_chances(simulation, RUNS)).max()
    bench.report("Seasons: widest gap between their chances of the title", gap, at_most=0.015)


def published() -> Updater:
    """Every season's table and latest chances, as a worker has them soon after a first load."""
    recompute()
    updater = Updater()
    for _ in updater.steps():
        if not PublishedSeason.objects.filter(progress=Progress.TABLE).exists():
            return updater
    return updater


def pages(bench: Bench, updater: Updater) -> None:
    client, numbers = Client(headers={"host": "localhost"}), itertools.count()
    for season in PublishedSeason.objects.filter(competition__slug="mls")[:2]:
        list(advance(season, updater.forecaster))
    latest, before = PublishedSeason.objects.filter(competition__slug="mls")[:2]
    late = before.starts_on + (before.ends_on - before.starts_on) * 0.75

    def get(address: str) -> None:
        assert client.get(f"{address}_={next(numbers)}").status_code == 200, address

    addresses = {
        "Page: the latest MLS season": f"/seasons/mls/{latest.slug}/?",
        "Page: an MLS season on a past date": f"/seasons/mls/{before.slug}/?on={late}&",
        "Page: a finished MLS season": f"/seasons/mls/{before.slug}/?",
        "Page: the list of seasons": "/seasons/?",
        "API: an MLS season": "/api/seasons/mls?",
    }
    for name, address in addresses.items():
        get(address)
        bench.report(f"{name}, uncached", 1000 * seconds(partial(get, address), 15), "ms", at_most=50)


def save_to_chances(bench: Bench, updater: Updater) -> None:
    """With the backlog of past days still to do, and the worker's longest wait for its timer."""
    season = PublishedSeason.objects.filter(competition__slug="mls").first()
    match = Match.objects.filter(competition=season.competition, date=season.last_result_on).first()
    latest, times = season.outlooks.filter(date=season.last_result_on).values_list("digest"), []
    for _ in range(3):
        former, started = latest.get(), time.perf_counter()
        match.home_goals += 1
        match.save()
        recompute()  # which goes first
        next(True for _ in updater.steps() if latest.get() != former)
        times.append(time.perf_counter() - started + LOOK_FOR_SEASONS_EVERY.total_seconds())
    bench.report("From a saved MLS result to its season's chances", max(times), "s", at_most=2)
