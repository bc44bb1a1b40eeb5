"""Today's tables for an empty database, made from the models. Replaying every migration takes seconds."""

from django.apps import apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


def create_tables() -> None:
    """All or none. A database that has any table is left to `migrate`."""
    if not connection.introspection.table_names():
        with connection.schema_editor() as editor:
            editor.create_model(MigrationRecorder.Migration)
            for model in apps.get_models():
                if model._meta.can_migrate(connection):
                    editor.create_model(model)
            record_every_migration()


def record_every_migration() -> None:
    recorder = MigrationRecorder(connection)
    for app, name in MigrationLoader(None).disk_migrations:
        recorder.record_applied(app, name)
