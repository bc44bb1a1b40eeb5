"""Published rankings as readers get them: unpacked once per process and publication."""

import gc
import logging
import threading
from typing import NamedTuple
from uuid import UUID

from django.db import DatabaseError
from django.db.models import QuerySet

from leagues.tracking.consistent_reads import consistent_view
from rankings.models import Method, Publication
from rankings.publishing.packing import unpack
from rankings.publishing.ranking import Ranking
from rankings.publishing.recompute import recompute
from rankings.publishing.stored_arrays import Parts, load_arrays

logger = logging.getLogger(__name__)

MOST_FORGOTTEN_MATCHES = 400_000  # about 50 MB


class Unpacked(NamedTuple):
    publication_id: UUID
    ranking: Ranking
    parts: Parts  # views of the ranking's own arrays


unpacked: dict[str, Unpacked] = {}
unpacking = threading.Lock()
forgotten: list[int] = []  # the matches of each ranking that was dropped since garbage was last collected


def published_ranking(slug: str) -> Ranking | None:
    """None for an unknown method, a draft, or one that has not been computed yet."""
    publication = Publication.objects.filter(method__slug=slug, method__is_published=True)
    current = publication.values_list("pk", flat=True).first()
    with unpacking:
        is_stale = slug not in unpacked or unpacked[slug].publication_id != current
        if is_stale and (unreadable := load(slug, publication, forget(slug))):
            # Rated again here, so that this reader gets a page whether or not a worker is running.
            Publication.objects.filter(pk=unreadable).update(rated_on=None)
            recompute(retry_failures=False)
            load(slug, publication, {})
        return unpacked[slug].ranking if slug in unpacked else None


def forget(slug: str) -> Parts:
    """Returns its parts. Past requests hold it in cycles, whose collection waits until it pays."""
    parts = {}
    if slug in unpacked:
        parts = unpacked[slug].parts
        forgotten.append(len(unpacked.pop(slug).ranking.history.results))
    if sum(forgotten) > MOST_FORGOTTEN_MATCHES:
        forgotten.clear()
        gc.collect()
    return parts


def load(slug: str, publication: QuerySet[Publication], held: Parts) -> UUID | None:
    """Unpack a publication, or return its id if it is damaged or in another release's format."""
    # Read with its id, as a newer publication may have replaced it by now.
    with consistent_view():
        for pk, method_id, layout in publication.values_list("pk", "method", "layout"):
            try:
                arrays, parts = load_arrays(method_id, layout, held)
                unpacked[slug] = Unpacked(pk, unpack(arrays), parts)
            except DatabaseError:
                raise
            except Exception as error:
                logger.warning("The publication of %s cannot be read: %r", slug, error)
                return pk
    return None


def check_publications() -> None:
    """Load each as a page would. One that cannot be read is made again, or else shows as failed."""
    for slug in Method.objects.filter(is_published=True).values_list("slug", flat=True):
        published_ranking(slug)
