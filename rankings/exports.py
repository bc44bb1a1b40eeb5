"""Tables as CSV rows, for the command and the site alike."""

from collections.abc import Iterable, Iterator
from typing import Any

from matches.spreadsheets import guard
from rankings.ranking import Ranking, Standing

COLUMNS = [
    "rank",
    "club",
    "rating",
    "country",
    "league",
    "matches",
    "provisional",
    "league_results_to",
    "slug",
]
SAMPLE_NOTE = "sample data"


class Figure(str):
    """A number already written out, which keeps its minus sign where other text would be guarded."""


def figure(value: float | None, places: int = 3) -> Figure:
    return Figure("" if value is None else f"{value:.{places}f}")


def labelled(ranking: Ranking, rows: Iterable[list[Any]]) -> Iterator[list[Any]]:
    """A header and its rows, made safe for a spreadsheet, and marked if they rest on sample data."""
    for number, row in enumerate(rows):
        cells = [
            guard(cell) if isinstance(cell, str) and not isinstance(cell, Figure) else cell for cell in row
        ]
        yield [*cells, SAMPLE_NOTE if number else "note"] if ranking.has_sample_data else cells


def standing_rows(standings: Iterable[Standing]) -> Iterator[list[Any]]:
    yield COLUMNS
    for row in standings:
        yield [
            row.rank,
            row.club.name,
            figure(row.rating),
            row.country and row.country.name,
            row.league and row.league.name,
            row.matches,
            "yes" if row.provisional else "no",
            row.league and row.league_reach,
            row.club.slug,
        ]


def ranking_rows(ranking: Ranking, standings: Iterable[Standing]) -> Iterator[list[Any]]:
    """The header, then a row for each club."""
    return labelled(ranking, standing_rows(standings))
