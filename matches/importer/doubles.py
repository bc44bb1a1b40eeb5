"""Noticing a held club that is about to be created again under another name, doubling its matches."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from matches.importer.values import Key, Values, states_result
from matches.rows import MatchRow

ENOUGH_COINCIDENCES = 3


class Lookalikes:
    """Rows of a new club that equal a held match in everything but that club."""

    def __init__(self, wanted: Mapping[Key, MatchRow]) -> None:
        # A new club has a negative id; here it becomes 0, which stands for anyone.
        self.rows = {
            (date, competition, max(home, 0), max(away, 0)): (min(home, away), row)
            for (date, competition, home, away), row in wanted.items()
            if competition > 0 and (home < 0) != (away < 0)
        }
        self.lines: dict[tuple[int, int], list[int]] = defaultdict(list)

    def consider(self, held: Values) -> None:
        date, competition, home, away = held[:4]
        for key, held_club in (((date, competition, 0, away), home), ((date, competition, home, 0), away)):
            if key in self.rows:
                new_club, row = self.rows[key]
                same_score = (row.home_goals, row.away_goals) == (held.home_goals, held.away_goals)
                if same_score or not (held.has_result and states_result(row)):
                    self.lines[new_club, held_club].append(row.line)

    def found(self) -> Iterator[tuple[int, int, list[int]]]:
        """A new club, the held club that it seems to be, and the rows that say so."""
        for (new_club, held_club), lines in self.lines.items():
            if len(lines) >= ENOUGH_COINCIDENCES:
                yield new_club, held_club, lines
