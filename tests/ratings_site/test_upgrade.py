"""A site made by a release opens whole, from its database and from its backup.

`released/1.0.0` holds an invented site as that release stored it, with the table that it exported. It has
synced matches (two from a source since dropped), two imports, a merge, edits, a deletion and tuned weights.
"""

import gzip
import json
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

from tests.newsroom import suite_database
from tests.site import Site
from tests.visitor import rank_club_rating

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).parent / "released" / "1.0.0"
MOVED = {"matches.job": "leagues.job"}
# What an upgrade changes on purpose.
REWRITTEN = {
    "contenttypes.contenttype": {"app_label"},
    "leagues.job": {"function"},
    "leagues.league": {"name"},  # a shipped name that is out of date becomes a former name
    "leagues.competition": {"name"},
    "matches.sourcefile": {"address"},  # gains its https://
    "matches.import": {"preview"},
    "rankings.method": {"idle_years", "description", "parameters"},  # where staff had not changed them
    "rankings.settingsversion": {"differences"},
}
BOOKKEEPING = {"leagues.change", "leagues.installed"}
OPEN_EVERY_PAGE = """
from django.contrib import admin
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from leagues.models import Team
from matches.models import Match
client = Client(headers={"Host": "localhost"})
client.force_login(User.objects.create_superuser("owner"), "django.contrib.auth.backends.ModelBackend")
pages = ["/", "/rankings/power/", "/methods/top-500/", "/methods/power/", "/data/", reverse("admin:index")]
pages += [f"/clubs/{club.slug}/" for club in Team.objects.all()]
pages += [f"/matches/{match.pk}/" for match in Match.objects.all()[:3]]
for model, model_admin in admin.site._registry.items():
    name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
    pages.append(reverse(f"{name}_changelist"))
    if model._meta.model_name not in ("disagreement", "sourcename"):
        pages += [reverse(f"{name}_change", args=[row.pk]) for row in model.objects.all()[:2]]
print([page for page in pages if client.get(page, follow=True).status_code != 200])
"""
UNDO = """
from leagues.models import MergedClub
from matches.clubs.merge import undo_merge
from matches.intake.undo import undo_import
from matches.models import Match
from matches.models.imports import Import
undo_import(Import.objects.latest("pk").pk)
undo_merge(MergedClub.objects.get())
print(*Match.objects.filter(competition__slug="honduras-1").order_by("date"), sep="\\n")
"""
EDITORS_MAY = """
from django.contrib.auth.models import User
editor = User.objects.get(username="editor")
print([editor.has_perm(f"leagues.{action}_job") for action in ("view", "delete")])
"""
# Without the names that Django makes up for keys and indexes, or the order of columns.
DESCRIBE_TABLES = """
import json
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
look, cursor = connection.introspection, connection.cursor()
tables = {
    name: {
        "columns": sorted(map(repr, look.get_table_description(cursor, name))),
        "rules": sorted(map(repr, look.get_constraints(cursor, name).values())),
    }
    for name in look.table_names()
}
print(json.dumps(tables | {"applied": sorted(MigrationRecorder(connection).applied_migrations())}))
"""


def rows_in(backup):
    tables = defaultdict(list)
    for batch in map(json.loads, gzip.decompress(backup).splitlines()[1:-1]):
        rows = [dict(zip(batch["fields"], row, strict=True)) for row in batch.get("rows", [])]
        tables[MOVED.get(batch["model"], batch["model"])] += rows
    return tables


@pytest.fixture(scope="module", params=["database", "backup"])
def site(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("upgraded")
    if request.param == "database":
        (folder / "cima.sqlite3").write_bytes(gzip.decompress((RELEASED / "cima.sqlite3.gz").read_bytes()))
        (site := Site(folder)).manage("setup")
    else:
        (site := Site(folder, **suite_database())).manage("restore", RELEASED / "backup.jsonl.gz")
    site.rows = rows_in(subprocess.check_output([*site.program, "backup", "-"], env=site.env))
    return site


def test_every_stored_value_is_still_there(site):
    released = rows_in((RELEASED / "backup.jsonl.gz").read_bytes())
    assert len(released["matches.match"]) == 17
    for table in released.keys() - BOOKKEEPING:
        for row in released[table]:
            kept = {name: value for name, value in row.items() if name not in REWRITTEN.get(table, ())}
            assert any(kept.items() <= now.items() for now in site.rows[table]), (table, row)


def test_it_gains_what_is_newly_shipped_and_keeps_what_staff_took_away(site):
    slugs = {row["id"]: row["slug"] for row in site.rows["leagues.competition"]}
    methods = {row["id"]: row["slug"] for row in site.rows["rankings.method"]}
    rated = {
        (methods[row["method_id"]], slugs[row["competition_id"]]) for row in site.rows["rankings.weight"]
    }
    assert {("top-500", "mls-next-pro"), ("power", "mls-next-pro")} <= rated
    assert "Ascenso MX" in [row["name"] for row in site.rows["leagues.formername"]]
    assert ("power", "cuba-1") not in rated
    assert site.python(EDITORS_MAY) == "[True, False]\n"


def test_it_ranks_as_before_opens_every_page_and_can_undo_its_past(site):
    site.run("sync_results")  # with no source to read, which must withdraw nothing
    site.manage("recompute")
    exported = rank_club_rating(site.manage("export_ranking", "top-500", "--all"))
    assert exported == rank_club_rating((RELEASED / "top-500.csv").read_text(encoding="utf-8"))
    assert site.python(OPEN_EVERY_PAGE) == "[]\n"
    assert site.python(UNDO).splitlines() == [
        "Peñón Alto 2–1 Río Manso, 2022-02-05",
        "Río Manso 0–0 Valle Hondo, 2022-02-12",
        "Valle Hondo 1–3 Los Peñones, 2022-02-19",
    ]


def test_a_new_site_has_the_tables_that_the_migrations_make(tmp_path):
    new, migrated = (Site(tmp_path / name, **suite_database()) for name in ("new", "migrated"))
    new.manage("setup")
    migrated.manage("migrate")
    tables = json.loads(new.python(DESCRIBE_TABLES))
    assert tables["matches_match"]["rules"]
    assert tables == json.loads(migrated.python(DESCRIBE_TABLES))
