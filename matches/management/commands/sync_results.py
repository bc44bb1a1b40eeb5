from typing import Any

from django.core.management.base import BaseCommand, CommandError

from matches.sources.sync import sync_results


class Command(BaseCommand):
    help = "Read the public sources, and add or update the matches. What editors have changed stays."
    requires_system_checks = ()  # They load the whole web site, which takes longer than a quiet sync.

    def handle(self, *args: Any, **options: Any) -> None:
        self.shown = -1
        outcome = sync_results(self.show)
        self.stdout.write(str(outcome))
        if outcome.failures:
            raise CommandError("\n  ".join(["These files failed and changed nothing:", *outcome.failures]))

    def show(self, fraction: float, message: str) -> None:
        if (tenth := int(10 * fraction)) > self.shown:
            self.shown = tenth
            self.stderr.write(f"{fraction:4.0%} {message}", style_func=str)
