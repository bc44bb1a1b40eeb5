"""The rows that every test starts from: what `setup` installs."""

from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.db import connection, transaction

from leagues.shipped import install_leagues
from leagues.tracking.bulk_writes import write_rows
from rankings.seasons.shipped import install_formats
from rankings.shipped import install_methods
from ratings_site.desk.roles import install_roles


class Seed:
    """Installed once. Most tests are rolled back to it, and one that really commits has it put back."""

    def __init__(self):
        with transaction.atomic():
            install_leagues()
            install_methods()
            install_formats()
            install_roles()
        models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
        if connection.vendor == "postgresql":
            # A vacuum between tests would find the tables empty, and so mislead the query planner.
            with connection.cursor() as cursor:
                for model in models:
                    cursor.execute(f"ALTER TABLE {model._meta.db_table} SET (autovacuum_enabled = off)")
        self.rows = {model: stored_rows(model) for model in models}

    @transaction.atomic
    def put_back(self):
        """A tenth of the time that Django takes to flush the tables, and `setup` to fill them again."""
        with connection.cursor() as cursor:
            for model in self.rows:
                cursor.execute(f"DELETE FROM {model._meta.db_table}")
        for model, rows in self.rows.items():
            if rows:
                write_rows(model, model._meta.concrete_fields, rows)
        ContentType.objects.clear_cache()


def stored_rows(model):
    fields = model._meta.concrete_fields
    rows = model._base_manager.values_list(*(field.attname for field in fields))
    return [
        [field.get_db_prep_save(value, connection) for field, value in zip(fields, row, strict=True)]
        for row in rows
    ]
