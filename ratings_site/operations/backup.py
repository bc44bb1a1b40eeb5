"""The whole site as one file that either database can take.

It is gzipped JSON lines: a header naming the migrations applied, then each table in batches of rows.
`dumpdata` would do much the same, but it rounds times, and `loaddata` saves row by row.
"""

import base64
import gzip
import json
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

from django.apps.registry import Apps
from django.contrib.auth.models import User
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import AutoField, BinaryField, Model

from leagues.models import Team
from leagues.tracking.bulk_writes import write_rows
from leagues.tracking.consistent_reads import consistent_view
from ratings_site.operations.new_database import create_tables

FORMAT = "cima-backup-1"
END = "end"
BATCH_ROWS = 5000
# Workers make these again, or they matter only for a while.
LEFT_OUT = {
    "rankings.leagueindices",
    "rankings.publication",
    "rankings.publicationpart",
    "rankings.publishedoutlook",
    "rankings.publishedseason",
    "rankings.recomputefailure",
    "ratings_site.heartbeat",
    "ratings_site.recentpost",
    "sessions.session",
}


class BackupError(Exception):
    pass


def write_backup(file: IO[bytes]) -> None:
    with consistent_view(), gzip.open(file, "wt", compresslevel=6, encoding="utf-8") as lines:
        loader = MigrationLoader(connection)
        # The tables as they stand, which after an upgrade and before `setup` is not as the code has them.
        applied = [key for key in loader.graph.nodes if key in loader.applied_migrations]
        if not applied:
            raise BackupError("This database holds no site. Check DATA_DIR and DATABASE_URL.")
        print(json.dumps({"format": FORMAT, "migrations": applied}), file=lines)
        for model in tables(loader.project_state(applied).apps):
            if model._meta.label_lower not in LEFT_OUT:
                for batch in batches_of(model):
                    print(json.dumps(batch, default=as_text), file=lines)
        # Gzip's own checksum is not enough: a backup that fails midway still closes its stream properly.
        print(json.dumps(END), file=lines)


def batches_of(model: type[Model]) -> Iterator[dict[str, Any]]:
    fields = model._meta.concrete_fields
    size = 1 if any(isinstance(field, BinaryField) for field in fields) else BATCH_ROWS
    names = [field.attname for field in fields]
    rows = model._base_manager.order_by("pk").values_list(*names).iterator(size)
    while batch := list(islice(rows, size)):
        yield {"model": model._meta.label_lower, "fields": names, "rows": batch}
    if last_id := last_id_given(model):
        yield {"model": model._meta.label_lower, "last_id": last_id}


def as_text(value: Any) -> str:
    """As each field's `to_python` reads it back."""
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def restore_backup(file: IO[bytes]) -> None:
    existing = connection.introspection.table_names()
    if any(model._meta.db_table in existing and model._base_manager.exists() for model in (User, Team)):
        raise BackupError(
            "This database already has users or clubs. Restore into a new DATA_DIR or an empty database."
        )
    with gzip.open(file, "rt", encoding="utf-8") as lines:
        header = json.loads(lines.readline())
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise ValueError("Unknown format")
        apps = migrate_to([(app, name) for app, name in header["migrations"]])
        with transaction.atomic():
            names = [model._meta.db_table for model in tables(apps)]
            connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names, allow_cascade=True))
            while (batch := json.loads(lines.readline())) != END:
                model = apps.get_model(batch["model"])
                if "rows" in batch:
                    insert(model, batch["fields"], batch["rows"])
                else:
                    continue_ids_after(model, batch["last_id"])
            lines.read()  # to the end, where gzip verifies its checksum


def migrate_to(applied: list[tuple[str, str]]) -> Apps:
    """Shape the tables as they were when the backup was made, so that an old one still fits."""
    if set(applied) == set(MigrationLoader(None).graph.nodes):
        create_tables()
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    if not set(applied) <= set(graph.nodes):
        raise BackupError("This backup was made by a newer Cima. Upgrade first.")
    superseded = {
        parent.key for key in applied for parent in graph.node_map[key].parents if parent.key[0] == key[0]
    }
    executor.migrate([key for key in applied if key not in superseded])
    return executor.loader.project_state(applied).apps


def tables(apps: Apps) -> list[type[Model]]:
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]


def insert(model: type[Model], names: list[str], rows: list[list[Any]]) -> None:
    """In SQL, because `bulk_create` would stamp today's date on every `auto_now` field."""
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields, database = [by_name[name] for name in names], connections[connection.alias]
    values = [
        [
            field.get_db_prep_save(field.to_python(value), database)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in rows
    ]
    write_rows(model, fields, values)


def last_id_given(model: type[Model]) -> int | None:
    """Not the highest in the table: history can bring a deleted row back, and its id must still be free."""
    if not isinstance(model._meta.pk, AutoField):
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))",
                [model._meta.db_table, model._meta.pk.column],
            )
        return cursor.fetchone()[0]


def continue_ids_after(model: type[Model], last_id: int) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last_id])
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, model._meta.pk.column, last_id]
            )
