"""The clubs that the grid offers, and what a typed name stands for."""

import datetime
from collections import Counter, defaultdict
from typing import Any

from django.core.exceptions import ValidationError

from leagues.models import Alias, Competition, Membership, Team
from leagues.names import fold
from matches.models import Match
from matches.warnings import year_around


class ClubChoices:
    def __init__(self, competition: Competition, date: datetime.date) -> None:
        clubs = list(Team.objects.order_by().values_list("pk", "name", "country__code", "slug"))
        self.labels = distinct_labels(clubs)
        self.by_label = {label: pk for pk, label in self.labels.items()}
        self.members = clubs_of(competition, date)
        self.aliases = defaultdict(list)
        self.named = defaultdict(set)
        for pk, name, *_ in clubs:
            self.named[fold(name)].add(pk)
        for pk, name in Alias.objects.order_by().values_list("team_id", "name"):
            self.aliases[pk].append(name)
            self.named[fold(name)].add(pk)

    def resolve(self, text: str) -> int | None:
        """A label, name or alias. Never a guess: a name that several clubs have needs one in this league."""
        if not text or text in self.by_label:
            return self.by_label.get(text)
        named = self.named.get(fold(text), set())
        found = named & self.members or named
        if not found:
            raise ValidationError(f"No club is called “{text}”. Pick one from the list, or add the club first.")
        if len(found) > 1:
            raise ValidationError(f"Which one: {' or '.join(sorted(self.labels[pk] for pk in found))}?")
        return next(iter(found))

    def for_browser(self) -> list[list[Any]]:
        """Label, whether it is of this competition, and aliases."""
        return [[label, int(pk in self.members), *self.aliases.get(pk, ())] for pk, label in self.labels.items()]


def distinct_labels(clubs: list[Any]) -> dict[int, str]:
    """Each club's name; a namesake adds its country or, failing that, its slug."""
    names = Counter(fold(name) for _, name, _, _ in clubs)
    locals_ = Counter((fold(name), country) for _, name, country, _ in clubs)
    return {
        pk: name
        if names[fold(name)] == 1
        else f"{name} [{country if country and locals_[fold(name), country] == 1 else slug}]"
        for pk, name, country, slug in clubs
    }


def clubs_of(competition: Competition, date: datetime.date) -> set[int]:
    """Its stated members, and the clubs of its matches within a year: or of its last year, if it lags."""
    matches = Match.objects.filter(competition=competition)
    last = matches.filter(date__lte=date).order_by("-date").values_list("date", flat=True).first()
    pairs = matches.filter(date__range=year_around(last or date, date)).values_list("home_id", "away_id")
    stated = Membership.objects.filter(league__competition=competition)
    members = {each.team_id for each in stated if each.first_day <= date <= each.last_day}
    return members | {club for pair in pairs for club in pair}
