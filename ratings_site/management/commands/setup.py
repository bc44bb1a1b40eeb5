from typing import Any

from django.conf import settings
from django.contrib.staticfiles.management.commands import collectstatic
from django.contrib.staticfiles.storage import ManifestStaticFilesStorage
from django.core.management import BaseCommand, call_command
from django.db import transaction

from leagues.shipped import install_leagues
from rankings.seasons.shipped import install_formats
from rankings.shipped import install_methods
from ratings_site.desk.roles import install_roles
from ratings_site.operations.new_database import create_tables

UNUSED_STATIC_FILES = ["redoc.*"]


class Command(BaseCommand):
    help = "Migrate, and install the shipped leagues, methods and roles. Safe to repeat: edits are kept."

    def handle(self, *args: Any, **options: Any) -> None:
        create_tables()
        call_command("migrate", interactive=False, verbosity=0)
        with transaction.atomic():
            install_leagues()
            install_methods()
            install_formats()
            install_roles()
        collect_static_files()
        if options["verbosity"]:
            self.stderr.write("The database, leagues, methods and roles are in place.", self.style.SUCCESS)


def collect_static_files() -> None:
    collect = collectstatic.Command()
    # Named here, as the settings choose this storage only once there is a manifest.
    collect.storage = ManifestStaticFilesStorage(settings.STATIC_ROOT)
    call_command(collect, interactive=False, verbosity=0, ignore_patterns=UNUSED_STATIC_FILES)
