"""The countries, leagues and cups that a new site starts with."""

import csv
from pathlib import Path

from leagues.installed import Installed
from leagues.models import Competition, Country, League


def shipped_rows(name: str) -> list[dict[str, str]]:
    with (Path(__file__).parent / "data" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def install_leagues() -> None:
    for row in shipped_rows("countries.csv"):
        if Installed.objects.claim(f"country:{row['code']}"):
            Country.objects.get_or_create(code=row["code"], defaults=row)
    for row in shipped_rows("competitions.csv"):
        if Installed.objects.claim(f"competition:{row['slug']}"):
            league = install_league(row) if row["kind"] == "league" else None
            Competition.objects.get_or_create(
                slug=row["slug"], defaults={"name": row["name"], "league": league}
            )


def install_league(row: dict[str, str]) -> League:
    league, created = League.objects.get_or_create(
        slug=row["slug"],
        defaults={"name": row["name"], "tier": row["tier"], "ended_on": row["ended_on"] or None},
    )
    if created:
        league.countries.set(Country.objects.filter(code__in=row["countries"].split()))
    return league
