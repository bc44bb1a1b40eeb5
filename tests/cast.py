"""A small invented cast. Everything here needs the `shipped` fixture."""

import datetime

from leagues.models import Competition, Country, Team
from matches.models import Match, Status


def club(name, country=None, **fields):
    country = country and Country.objects.get(code=country)
    return Team.objects.get_or_create(name=name, country=country, defaults=fields)[0]


def play(date, home, score, away, competition="mls", **fields):
    """`play("2020-03-01", "Ashford", "2-1", "Brindle")`. A score of "v" is a fixture."""
    home_goals, away_goals = (None, None) if score == "v" else map(int, score.split("-"))
    fields.setdefault("status", Status.SCHEDULED if score == "v" else Status.PLAYED)
    return Match.objects.create(
        date=datetime.date.fromisoformat(str(date)),
        competition=Competition.objects.get(slug=competition),
        home=club(home) if isinstance(home, str) else home,
        away=club(away) if isinstance(away, str) else away,
        home_goals=home_goals,
        away_goals=away_goals,
        **fields,
    )
