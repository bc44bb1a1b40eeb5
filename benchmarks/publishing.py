"""From a save in admin to the public table, under `serve`, on SQLite and on PostgreSQL with Redis."""

import re
import secrets
import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle
from pathlib import Path
from unittest import SkipTest

import psutil
import psycopg
from django.conf import settings
from django.db import connection

from benchmarks.harness import Bench, seconds
from benchmarks.released import RELEASE, copy_results_to, released_site
from tests.services import Postgres, Redis, wait_for
from tests.site import Site
from tests.visitor import Visitor

DATA = ["concacaf", "real", "europe"]
SAVES = 9
SCORES = [(7, 0), (0, 7)]
PASSWORD = secrets.token_hex()
MEGABYTE = 1_000_000
ADD_EDITOR = f"""
from django.contrib.auth.models import User
User.objects.create_superuser("benchmark", password="{PASSWORD}")
"""
# A new site takes many minutes to simulate past seasons day by day. This times a site that has done so.
# It passes over rows that the worker holds, as waiting for them can deadlock.
SKIP_PAST_OUTLOOKS = """
from django.db import transaction
from rankings.models import PublishedSeason
with transaction.atomic():
    free = list(PublishedSeason.objects.select_for_update(skip_locked=True).values_list("pk", flat=True))
    PublishedSeason.objects.filter(pk__in=free).update(progress=PublishedSeason.Progress.EVERY_DAY)
"""
FIND_MATCHES = """
from matches.models import Match
matches = Match.objects.filter(home__slug="{slug}", status="played", home_penalties=None)
matches = matches.exclude(competition__league=None)
print(matches.earliest("date").pk, matches.latest("date").pk)
"""


class Newsdesk:
    """An editor and a reader of a running site. The editor corrects matches of its leading club."""

    def __init__(self, site: Site, has_seasons: bool) -> None:
        self.has_seasons = has_seasons
        site.python(ADD_EDITOR)
        self.site, self.server = site, site.serve()
        self.settle()
        self.editor, self.reader = Visitor(site).sign_in("benchmark", PASSWORD), Visitor(site)
        leader = re.search(r'href="/clubs/([^/]+)/', self.reader.get("/").text.partition("<tbody")[2])[1]
        self.oldest, self.newest = map(int, site.python(FIND_MATCHES.format(slug=leader)).split())
        self.scores, self.old_scores = cycle(SCORES), cycle(SCORES)

    def ratings(self) -> list[str]:
        return re.findall(r'<td class="rating"[^>]*>(.*?)</td>', self.reader.get("/").text)

    def save_until_public(self) -> float:
        """From sending the form to holding the changed page."""
        path = f"/admin/matches/match/{self.newest}/change/"
        home_goals, away_goals = next(self.scores)
        values = self.editor.form(path) | {"home_goals": home_goals, "away_goals": away_goals}
        before, started = self.ratings(), time.perf_counter()
        self.editor.submit(path, values)
        wait_for(lambda: self.ratings() != before, "the table to change", pause=0.01)
        return time.perf_counter() - started

    def settle(self) -> None:
        """Until nothing is left to do, seasons included, which would slow the next save on either site."""
        wait_for(lambda: self.site.health().get("status") == "ok", "the workers", pause=0.2)
        wait_for(self.site.is_current, "every method to be published", pause=0.2)
        wait_for(self.is_idle, "the workers to rest", seconds=900)

    def is_idle(self) -> bool:
        processes = psutil.Process(self.server.process.pid).children(recursive=True)
        before = sum(sum(process.cpu_times()[:2]) for process in processes)
        time.sleep(0.5)
        is_idle = sum(sum(process.cpu_times()[:2]) for process in processes) - before < 0.1
        if self.has_seasons and not is_idle:
            self.site.python(SKIP_PAST_OUTLOOKS)
        return is_idle


def run(bench: Bench) -> None:
    backup, old_backup = settings.DATA_DIR / "backup.jsonl.gz", settings.DATA_DIR / "released.jsonl.gz"
    with Site(settings.DATA_DIR) as site, released_site("released") as released:
        copy_results_to(released, bench.data)
        connection.close()
        released.manage("backup", old_backup)
        bench.report("Backup, SQLite", seconds(lambda: site.manage("backup", backup)), "s")
        measure(bench, "SQLite", site, released, partial(sqlite_bytes, site.data_dir))

    try:
        url, old_url = Postgres.shared().new_database(), Postgres.shared().new_database()
        redis, old_redis = Redis(), Redis()
    except SkipTest as lack:
        print(f"| PostgreSQL and Redis | {bench.data} | not measured: {lack} | |")
        return
    with (
        Site(settings.DATA_DIR / "production", DATABASE_URL=url, REDIS_URL=redis.url) as site,
        released_site("released-production", DATABASE_URL=old_url, REDIS_URL=old_redis.url) as released,
    ):
        released.manage("restore", old_backup)
        bench.report("Restore into PostgreSQL", seconds(lambda: site.manage("restore", backup)), "s")
        measure(bench, "PostgreSQL", site, released, partial(postgres_bytes, url))
    redis.stop()
    old_redis.stop()


def measure(bench: Bench, database: str, site: Site, released: Site, size: Callable[[], int]) -> None:
    today, before = Newsdesk(site, has_seasons=True), Newsdesk(released, has_seasons=False)
    apart, formerly, sizes = [], [], []
    for _ in range(SAVES):  # in turns, so that a busy moment on the machine falls on both
        for desk, times in (today, apart), (before, formerly):
            times.append(desk.save_until_public())
            desk.settle()
    in_a_row = [today.save_until_public() for _ in range(SAVES)]
    today.settle()
    for _ in range(SAVES):
        today.editor.correct_score(today.oldest, *next(today.old_scores))  # changes nearly every later rating
        today.settle()
        today.reader.get("/rankings/power/")
        sizes.append(size())

    limit = 5 if bench.data == "europe" else 1
    bench.report(f"Save to public, {database}: first", apart[0], "s", at_most=limit)
    bench.report(f"Save to public, {database}: median", statistics.median(apart), "s", at_most=limit)
    bench.report(f"Save to public, {database}: slowest of {SAVES}", max(apart), "s", at_most=limit)
    bench.report(f"Save to public, {database}: median of {RELEASE}", statistics.median(formerly), "s")
    share = statistics.median(apart) / statistics.median(formerly)
    bench.report(f"Save to public, {database}: against {RELEASE}", share, "×", at_most=0.5)
    # Each of these waits for the other methods of the run before it.
    bench.report(f"Save to public, {database}: median with no pause", statistics.median(in_a_row), "s")
    for name, peak in peak_memory(today.server.process.pid).items():
        bench.report(f"Peak memory, {database}: {name}", peak / MEGABYTE, "MB", at_most=600)
    # By the third, a recompute can reuse the room of the publications that earlier ones replaced.
    early, late = sizes[2] / MEGABYTE, sizes[-1] / MEGABYTE
    bench.report(f"Database size, {database}: after 3 full rewrites", early, "MB")
    bench.report(f"Database size, {database}: after {SAVES}", late, "MB", at_most=round(1.1 * early))


def peak_memory(serve_pid: int) -> dict[str, int]:
    """The high-water mark of resident memory, as Linux keeps it."""
    serve = psutil.Process(serve_pid)
    peaks = {"rankings worker": 0, "web process": 0, "largest other": 0}
    for process in [serve, *serve.children(recursive=True)]:
        kilobytes = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]
        if "--queues=rankings" in process.cmdline():
            name = "rankings worker"
        else:
            name = "web process" if "granian" in process.parent().cmdline() else "largest other"
        peaks[name] = max(peaks[name], 1024 * int(kilobytes))
    return peaks


def sqlite_bytes(data_dir: Path) -> int:
    return sum(file.stat().st_size for file in data_dir.glob("cima.sqlite3*"))


def postgres_bytes(url: str) -> int:
    with psycopg.connect(url) as database:
        return database.execute("SELECT pg_database_size(current_database())").fetchone()[0]
