"""What the readers share."""

import csv
import io
from collections.abc import Callable, Iterator, Set
from typing import NamedTuple

from matches.rows import MatchRow


class SourceError(Exception):
    """A whole file is of no use. The message says why, in words for an editor."""


class Unread(NamedTuple):
    """A line that looks like a result and could not be read as one."""

    line: int
    text: str
    cause: str


Lines = Iterator[MatchRow | Unread]


def number(text: str | None) -> int | None:
    return int(text) if text else None


def turned(row: MatchRow) -> MatchRow:
    """The same match with the other club at home."""
    return row._replace(
        home=row.away,
        away=row.home,
        home_goals=row.away_goals,
        away_goals=row.home_goals,
        home_penalties=row.away_penalties,
        away_penalties=row.home_penalties,
    )


def read_table(
    text: str,
    read_row: Callable[[int, dict[str, str]], MatchRow],
    columns: Set[str],
    optional: Set[str] = frozenset(),
) -> Lines:
    """Each line of a CSV file as `read_row` reads it, or as Unread if that raises ValueError."""
    lines = csv.reader(io.StringIO(text, newline=""), skipinitialspace=True)
    try:
        filled = [(lines.line_num, cells) for cells in lines if any(cells)]
    except csv.Error as error:
        raise SourceError(f"Line {lines.line_num} is not CSV: {error}.") from error
    header = [name.strip() for name in filled[0][1]] if filled else []
    if missing := columns - set(header):
        raise SourceError(f"The first line lacks the columns {', '.join(sorted(missing))}.")
    if len(filled[-1][1]) < len(header) and not text.endswith("\n"):
        raise SourceError("The file is cut short: it ends in the middle of a line.")
    places = {name: i for i, name in enumerate(header) if name in columns or name in optional}
    for line, cells in filled[1:]:
        try:
            yield read_row(line, {name: cells[place].strip() for name, place in places.items()})
        except IndexError:
            yield Unread(line, ",".join(cells), "too few columns")
        except ValueError as error:
            yield Unread(line, ",".join(cells), str(error))
