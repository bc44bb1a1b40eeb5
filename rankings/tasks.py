import time
from datetime import timedelta
from functools import cache

from celery import shared_task
from django.utils import timezone

from leagues.tracking.revision import Change
from rankings.publishing import recompute as recomputing
from rankings.seasons.updating import Updater

SECONDS_A_CALL = 4
RANKINGS_GO_FIRST_FOR = timedelta(seconds=0.75)  # at most, so that seasons go on if their worker is down


@shared_task
def recompute() -> None:
    """Only a wake-up: what is stale is in the database, so a lost or repeated message does no harm."""
    recomputing.recompute(retry_failures=False)


@cache
def season_updater() -> Updater:
    return Updater()


@shared_task
def update_seasons() -> None:
    """Also only a wake-up. It leaves a long backlog to the next call, so that the worker can stop."""
    deadline = time.monotonic() + SECONDS_A_CALL
    for _ in () if is_publishing() else season_updater().steps():
        if time.monotonic() > deadline or is_publishing():
            return


def is_publishing() -> bool:
    """An edit is on its way to the tables, which need the processor and the database first."""
    oldest = Change.objects.oldest_unpublished()
    return oldest is not None and timezone.now() - oldest < RANKINGS_GO_FIRST_FOR


@shared_task
def publish_editions() -> None:
    from rankings.editions.publishing import publish_scheduled  # only this pays for loading the public pages

    publish_scheduled()
