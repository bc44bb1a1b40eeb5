"""Finished public responses, kept gzipped under the ids of the publications they were made from.

They live in each process's own memory. That is faster than asking Redis, and works when Redis does not.
"""

import gzip
import hashlib
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.core.exceptions import SuspiciousOperation
from django.db import connection
from django.db.models import Func, Subquery
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils import timezone
from django.utils.cache import get_conditional_response, patch_cache_control, patch_vary_headers

from rankings.models import Edition, Method, PublishedSeason
from rankings.public.language import language_of, remember_language

READING = "GET", "HEAD"
MOST_PAGES = 400
LARGEST_PAGE = 160_000  # bytes, gzipped
PUBLIC_NAMESPACES = {"public", "api"}
# The busiest pages show no season, so they outlast the steady stream of new outlooks.
SHOW_NO_SEASON = {"home", "ranking", "ranking_on"}
BEFORE_SEASONS = "\n"  # in a version, where the part about seasons begins


class Page(NamedTuple):
    version: str
    headers: dict[str, str]
    gzipped: bytes

    @classmethod
    def of(cls, response: HttpResponse, version: str) -> "Page":
        # From the content, so that a publication which leaves a page as it was still gets a 304.
        response["ETag"] = f'W/"{hashlib.blake2b(response.content, digest_size=12).hexdigest()}"'
        patch_cache_control(response, public=True, no_cache=True)
        patch_vary_headers(response, ["Accept-Encoding", "Accept-Language", "Cookie"])
        return cls(version, dict(response.headers), gzip.compress(response.content, 4, mtime=0))

    def response(self, request: HttpRequest) -> HttpResponse:
        if re_accepts_gzip.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
            packing = {"Content-Encoding": "gzip", "Content-Length": str(len(self.gzipped))}
            response = HttpResponse(self.gzipped, headers=self.headers | packing)
        else:
            response = HttpResponse(gzip.decompress(self.gzipped), headers=self.headers)
        return get_conditional_response(request, self.headers["ETag"], response=response) or response


class PageCache:
    """First among the middleware, so that a hit skips the rest and a stored page has all their headers."""

    # When the process last looked at what is published, and what it saw. Like the pages, all share it.
    last_look = float("-inf"), ""
    looking = threading.Lock()

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.pages = LocMemCache("pages", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": MOST_PAGES}})

    def find_at_once(self, request: Any) -> bool:
        """Give a request its page, if that needs no query. The middleware then answers without waiting."""
        if request.method in READING and (version := self.recent_version()):
            with suppress(SuspiciousOperation):
                if (page := self.pages.get(key_of(request))) and version.startswith(page.version):
                    request.page = page
        return hasattr(request, "page")

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method not in READING:
            return self.get_response(request)
        if found := getattr(request, "page", None):
            return remember_language(request, found.response(request))
        page = self.pages.get(key := key_of(request))
        if page is None or not self.version().startswith(page.version):
            response = self.get_response(request)
            version = getattr(request, "version", None)
            if version is None or response.status_code != 200 or response.streaming or response.cookies:
                return response
            if request.resolver_match and request.resolver_match.url_name in SHOW_NO_SEASON:
                version = "".join(version.partition(BEFORE_SEASONS)[:2])
            page = Page.of(response, version)
            if len(page.gzipped) <= LARGEST_PAGE:
                self.pages.set(key, page)
        return remember_language(request, page.response(request))

    def process_view(self, request: Any, *view: Any) -> None:
        # Noted before the view reads anything, so that a page is never older than its version.
        if request.resolver_match.namespace in PUBLIC_NAMESPACES:
            request.version = self.version()

    def version(self) -> str:
        """All that a public page depends on, besides its address and language."""
        with self.looking:  # or every thread would ask at once
            if version := self.recent_version():
                return version
            PageCache.last_look = time.monotonic(), f"{timezone.localdate()} {all_published()}"
            return self.last_look[1]

    def recent_version(self) -> str:
        looked_at, version = self.last_look
        return version if time.monotonic() - looked_at < settings.PUBLICATION_CHECK_SECONDS else ""


def key_of(request: HttpRequest) -> str:
    address = f"{language_of(request)} {request.scheme} {request.get_host()} {request.get_full_path()}"
    return hashlib.blake2b(address.encode(), digest_size=16).hexdigest()


def all_published() -> str:
    """A text that changes with whatever is published. It takes one query."""
    with connection.cursor() as cursor:
        cursor.execute(*published_query())
        rows = cursor.fetchall()
    return f"{[row[:4] for row in rows]}{BEFORE_SEASONS}{[row[4:] for row in rows[:1]]}"


@cache
def published_query() -> tuple[str, Any]:
    """Kept as SQL, which takes Django ten times as long to write as the database to answer."""
    seasons = PublishedSeason.objects.order_by()
    latest_season = Subquery(seasons.values(latest=Func("updated_at", function="MAX")))
    season_count = Subquery(seasons.values(count=Func("pk", function="COUNT")))
    latest_edition = Subquery(Edition.objects.order_by("-updated_at").values("updated_at")[:1])
    methods = Method.objects.filter(is_published=True)
    rows = methods.values_list(
        "slug", "publication", "league_indices__revision", latest_edition, latest_season, season_count
    )
    return rows.query.sql_with_params()
