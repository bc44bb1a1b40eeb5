"""A ranking table as CSV rows, for the command and the site alike."""

from collections.abc import Iterable, Iterator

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


def ranking_rows(ranking: Ranking, standings: Iterable[Standing]) -> Iterator[list[object]]:
    """The header, then a row for each club."""
    note_header, note = (["note"], [SAMPLE_NOTE]) if ranking.has_sample_data else ([], [])
    yield [*COLUMNS, *note_header]
    for row in standings:
        yield [
            row.rank,
            guard(row.club.name),
            f"{row.rating:.3f}",
            guard(row.country.name) if row.country else "",
            guard(row.league.name) if row.league else "",
            row.matches,
            "yes" if row.provisional else "no",
            row.league_reach if row.league else "",
            guard(row.club.slug),
            *note,
        ]
