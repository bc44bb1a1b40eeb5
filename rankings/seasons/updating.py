"""The worker's round: publish the seasons that changed, then their chances, the latest day's first."""

import datetime
import hashlib
import json
import logging
from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from leagues.models import Competition
from leagues.tracking.consistent_reads import consistent_view
from leagues.tracking.revision import Change
from rankings.engine import RatingError
from rankings.engine.seasons.outlook import Outlook
from rankings.engine.seasons.position import Position
from rankings.engine.seasons.review import Review, review
from rankings.models import PublishedSeason
from rankings.seasons.changes import Look
from rankings.seasons.forecaster import SeasonForecaster, is_too_large
from rankings.seasons.reading import NamedSeason, Records

logger = logging.getLogger(__name__)

MATCHES_AT_ONCE = 75_000
Progress = PublishedSeason.Progress
FAULTS_OF_A_SEASON = ArithmeticError, LookupError, RatingError, TypeError, ValueError


def data_version() -> object:
    return Change.objects.revision(), timezone.localdate()


class Updater:
    """It remembers what it has read, so that an edit costs little more than its own season."""

    def __init__(self) -> None:
        self.version: object = None
        self.look: Look | None = None
        self.forecaster: SeasonForecaster | None = None
        self.under_way: Iterator[bool] = iter(())
        self.waiting: list[int] = []  # competitions that changed, and are still to be read

    def steps(self) -> Iterator[None]:
        """Do all that is due, about one outlook at a time. A new edit goes ahead of the backlog."""
        due = PublishedSeason.objects.filter(progress__lt=Progress.EVERY_DAY)
        while True:
            if self.waiting or self.version != data_version():
                self.publish_seasons()
            elif not next(self.under_way, False):
                first = due.order_by("progress", "-changed_at", "-starts_on").values_list("pk", flat=True)[:1]
                if not (published := PublishedSeason.objects.filter(pk__in=list(first)).first()):
                    return
                self.under_way = advance(published, self.forecaster)
            yield

    def publish_seasons(self) -> None:
        self.version, self.forecaster, self.under_way = None, None, iter(())  # never two histories in memory
        with consistent_view():
            version, look, forecaster = data_version(), Look.take(), SeasonForecaster.load()
            changed, waiting = read_some([*look.changed_since(self.look), *self.waiting])
        now = timezone.now()
        for competition, records in changed.items():
            try:
                store(competition, records.seasons(), now)
            except FAULTS_OF_A_SEASON:
                logger.exception("Could not find the seasons of %s", competition)
        rebased = [
            PublishedSeason(pk=pk, basis=basis, progress=Progress.TABLE)
            for pk, former, date in PublishedSeason.objects.values_list("pk", "basis", "last_result_on")
            if former != (basis := forecaster.basis(date.toordinal()) if forecaster else "")
        ]
        PublishedSeason.objects.bulk_update(rebased, ["basis", "progress"], batch_size=200)
        self.version, self.look, self.forecaster, self.waiting = version, look, forecaster, waiting


def read_some(ids: list[int]) -> tuple[dict[Competition, Records], list[int]]:
    """The first of these competitions, until memory has enough to hold; and the ids of the rest."""
    competitions, read, matches = Competition.objects.in_bulk(), {}, 0
    left = [pk for pk in dict.fromkeys(ids) if pk in competitions]
    while left and matches < MATCHES_AT_ONCE:
        competition = competitions[left.pop(0)]
        read[competition] = records = Records.load(competition)
        matches += len(records.rows)
    return read, left


def store(competition: Competition, seasons: list[NamedSeason], now: datetime.datetime) -> None:
    own = PublishedSeason.objects.filter(competition=competition)
    digests = dict(own.values_list("slug", "digest"))
    if gone := digests.keys() - {each.slug for each in seasons}:
        own.filter(slug__in=gone).delete()
    for slug, name, starts_on, ends_on, season in seasons:
        text = json.dumps(season.to_json())
        digest, data = hashlib.sha256(f"{name}{text}".encode()).hexdigest(), json.loads(text)
        if digests.get(slug) == digest:
            continue
        values = {
            "name": name,
            "starts_on": starts_on,
            "ends_on": ends_on,
            "last_result_on": datetime.date.fromordinal(season.turning_days[-1]),
            "digest": digest,
            "progress": Progress.TABLE,
            "changed_at": now,
            "data": data,
        }
        with transaction.atomic():
            former = own.filter(slug=slug).select_for_update().first()
            if former and shape_of(former.data) != shape_of(data):
                former.outlooks.all().delete()
            own.update_or_create(competition=competition, slug=slug, defaults=values)


def shape_of(data: dict[str, Any]) -> list[Any]:
    """What an outlook's rows and columns stand for."""
    return [data.get(name) for name in ("clubs", "group_of", "rules")]


def unchanged(published: PublishedSeason) -> QuerySet[PublishedSeason]:
    """Its row, unless another worker has stored newer matches meanwhile."""
    return PublishedSeason.objects.filter(pk=published.pk, digest=published.digest, basis=published.basis)


def advance(published: PublishedSeason, forecaster: SeasonForecaster | None) -> Iterator[bool]:
    """To its next degree of progress. A season that fails keeps its table, and holds up no other."""
    progress, judged = published.progress + 1, []
    try:
        if forecaster is None or is_too_large(published.season):
            published.outlooks.all().delete()
        else:
            dates = [datetime.date.fromordinal(day) for day in published.season.turning_days]
            published.outlooks.exclude(date__in=dates).delete()
            digests = dict(published.outlooks.values_list("date", "digest"))
            for date in dates[-1:] if progress == Progress.LATEST else dates[:-1]:
                publish_outlook(published, forecaster, date, digests.get(date))
                yield True
            if progress == Progress.EVERY_DAY and forecaster.is_out_of_sample(published.starts_on):
                judged = judge(published)
    except FAULTS_OF_A_SEASON:
        logger.exception("Could not simulate %s %s", published.competition, published)
        published.outlooks.all().delete()
        progress = Progress.EVERY_DAY
    unchanged(published).update(progress=progress, review=judged, updated_at=timezone.now())


def publish_outlook(
    published: PublishedSeason, forecaster: SeasonForecaster, date: datetime.date, former: str | None
) -> None:
    season = published.season
    position = Position(season, date.toordinal(), is_now=date == published.last_result_on)
    simulation = forecaster.simulation(published.competition_id, position)
    if (digest := simulation.digest(forecaster.release)) == former:
        return
    outlook = simulation.outlook()
    headline = [[club, outlook.playoffs(n), outlook.title(n)] for n, club in enumerate(season.clubs)]
    if not season.has_title:
        headline = [[club, 1, 1] for n, club in enumerate(season.clubs) if n == position.final_won_by]
    with transaction.atomic():
        if unchanged(published).select_for_update().values_list("pk"):
            values = {"digest": digest, "headline": headline, "figures": outlook}
            published.outlooks.update_or_create(date=date, defaults=values)


def judge(published: PublishedSeason) -> list[Review]:
    own = PublishedSeason.objects.filter(competition=published.competition_id)
    previous = own.filter(starts_on__lt=published.starts_on).first()

    def outlook_on(day: int) -> Outlook:
        return Outlook(*published.outlooks.get(date=datetime.date.fromordinal(day)).figures)

    return review(published.season, previous.season if previous else None, outlook_on)
