import atexit
import gc
import io
import os
import signal
import sys

from django.core.management import BaseCommand, execute_from_command_line
from django.db import OperationalError, ProgrammingError

from ratings_site.operations import checks

DATABASE_HINT = "HINT: Check DATA_DIR and DATABASE_URL, and run `setup` after installing or upgrading."


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ratings_site.settings")
    # A command makes many objects and little garbage, and at its end has nothing worth collecting.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    # Django's checks of the code itself would load every view and all of admin. `check` still runs them.
    BaseCommand.requires_system_checks = [checks.TAG]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # exports are UTF-8 whatever the locale
    try:
        execute_from_command_line(sys.argv)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would flush once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(128 + signal.SIGPIPE)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except (OperationalError, ProgrammingError) as error:
        if "--traceback" in sys.argv:
            raise
        reason = str(error).partition("\n")[0]
        sys.exit(f"The database cannot be used: {reason}\n{DATABASE_HINT}")
