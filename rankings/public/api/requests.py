"""What API calls may ask for, and finding it."""

import datetime
from typing import Annotated, Any

from ninja import Schema
from ninja.errors import HttpError
from pydantic import BaseModel, BeforeValidator, Field

from rankings.public.api.schemas import Problem
from rankings.public.search import club_at
from rankings.public.visits import front_method, method_menu
from rankings.published import published_ranking
from rankings.ranking import Ranking
from rankings.roster import ClubRecord, CompetitionRecord

MOST_ROWS = 500
MOST_MATCHES = 200
FURTHEST_OFFSET = 10_000_000


def written_date(text: Any) -> datetime.date:
    """Left to itself, pydantic would take "2014" for a Unix time."""
    return datetime.datetime.strptime(str(text), "%Y-%m-%d").date()


Date = Annotated[datetime.date, BeforeValidator(written_date)]
Text = Annotated[str, Field(max_length=200)]


class ByMethod(Schema):
    method: Text = Field("", description="A method's slug. The front page's if empty.")


class Paging(Schema):
    limit: int = Field(100, ge=1, le=MOST_ROWS)
    offset: int = Field(0, ge=0, le=FURTHEST_OFFSET)

    @property
    def window(self) -> slice:
        return slice(self.offset, self.offset + self.limit)

    def position(self, count: int) -> dict[str, int]:
        return {"count": count, "limit": self.limit, "offset": self.offset}


class MatchPaging(Paging):
    limit: int = Field(50, ge=1, le=MOST_MATCHES)


def answers(schema: type[BaseModel]) -> dict[int, type[BaseModel]]:
    return {200: schema, 404: Problem, 422: Problem}


def ranking_named(slug: str) -> Ranking:
    menu = method_menu()
    slug = slug or front_method(menu)
    if slug in dict(menu) and (ranking := published_ranking(slug)):
        return ranking
    raise HttpError(404, f"No published ranking is called {slug!r}.")


def club_named(ranking: Ranking, slug: str) -> ClubRecord:
    if club := club_at(ranking.roster, slug):
        return club
    raise HttpError(404, f"No club has the slug {slug!r}.")


def competition_named(ranking: Ranking, slug: str) -> CompetitionRecord:
    for competition in ranking.roster.competitions:
        if competition.slug == slug:
            return competition
    raise HttpError(404, f"No competition has the slug {slug!r}.")


def check_places(ranking: Ranking, country: str, league: str = "") -> None:
    """A mistyped filter is an error, and not an empty list."""
    if country and country.lower() not in map(str.lower, ranking.roster.countries):
        raise HttpError(404, f"No country has the code {country!r}.")
    if league and league not in (each.slug for each in ranking.roster.leagues):
        raise HttpError(404, f"No league has the slug {league!r}.")
