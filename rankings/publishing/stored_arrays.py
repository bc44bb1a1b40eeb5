"""Arrays in the database, in slices named by their digests.

An edit to a recent match changes only each array's tail, and only that is written and read again.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
from django.db import connection
from numpy.lib.format import descr_to_dtype, dtype_to_descr

from leagues.tracking.bulk_writes import batches
from rankings.engine import Array
from rankings.models import PublicationPart

PART_BYTES = 64 * 1024
PARTS_PER_QUERY = 32

Layout = dict[str, Any]
Parts = dict[str, memoryview]  # by digest


def slices(array: Array) -> list[memoryview]:
    """Views of an array's bytes. They write through to it if it is contiguous."""
    content = np.ravel(array).view(np.uint8).data
    return [content[start : start + PART_BYTES] for start in range(0, len(content), PART_BYTES)]


def digest_of(content: bytes | memoryview) -> str:
    return hashlib.sha256(content).hexdigest()


def split(arrays: dict[str, Array]) -> tuple[Layout, Parts]:
    layout: Layout = {}
    parts: Parts = {}
    for name, array in arrays.items():
        pieces = [(digest_of(piece), piece) for piece in slices(array)]
        layout[name] = {
            "type": dtype_to_descr(array.dtype),
            "shape": array.shape,
            "parts": [each for each, _ in pieces],
        }
        parts.update(pieces)
    return layout, parts


def store_parts(method_id: int, parts: Parts) -> None:
    """Make these the method's parts. The caller holds the method's lock, in a transaction."""
    stored = PublicationPart.objects.filter(method=method_id)
    held = set(stored.values_list("digest", flat=True))
    stored.filter(digest__in=held - parts.keys()).delete()
    PublicationPart.objects.bulk_create(
        [
            PublicationPart(method_id=method_id, digest=digest, content=content)
            for digest, content in parts.items()
            if digest not in held
        ],
        batch_size=PARTS_PER_QUERY,
    )


def load_arrays(method_id: int, layout: Layout, held: Parts) -> tuple[dict[str, Array], Parts]:
    """The arrays, and their parts for the next time. Those that are `held` already are not read.

    The caller reads the layout and calls this in one consistent view.
    """
    arrays, places = {}, defaultdict(list)
    for name, entry in layout.items():
        arrays[name] = np.empty(entry["shape"], descr_to_dtype(entry["type"]))
        for digest, place in zip(entry["parts"], slices(arrays[name]), strict=True):
            places[digest].append(place)
    parts = {digest: own[0] for digest, own in places.items()}

    def fill(contents: Iterable[tuple[str, Any]]) -> None:
        for digest, content in contents:
            if digest in places and digest_of(content) == digest:
                for place in places.pop(digest):
                    place[:] = content

    fill(held.items())
    stored = PublicationPart.objects.filter(method=method_id).values_list("digest", "content")
    for digests in batches(list(places), PARTS_PER_QUERY):
        fill(stored.filter(digest__in=digests))
    if places:
        raise PublicationPart.DoesNotExist(
            f"{len(places)} of the publication's parts are missing or damaged."
        )
    return arrays, parts


def reclaim_room() -> None:
    """PostgreSQL keeps deleted rows until a vacuum, and its own comes round only once a minute."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        with connection.cursor() as cursor:
            cursor.execute(f"VACUUM (SKIP_LOCKED, TRUNCATE false) {PublicationPart._meta.db_table}")
