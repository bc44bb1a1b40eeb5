"""Which new clubs may be known ones under another name. They wait for an editor, and keep their matches."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from typing import Any

from leagues.models import DistinctPair
from matches.duplicates import likely_duplicates
from matches.sources.clubs import Roll
from matches.sources.facts import Facts


def note_doubts(roll: Roll, matches: Iterable[Facts]) -> None:
    """Call once the matches are written, as they are what shows like-named clubs to be different."""
    if not roll.created:
        return
    shipped = {team_id for club, team_id in roll.ids.items() if club.shipped}
    like_named = (pair[:2] for pair in likely_duplicates(among=roll.created))
    for pair in {frozenset(pair) for pair in (*like_named, *_stand_ins(roll.created, matches))}:
        if new := pair & roll.created.keys():
            club = max(new - shipped or new)
            (other,) = pair - {club}
            if pair <= shipped:
                DistinctPair.objects.create(first_id=club, second_id=other)
            else:
                roll.created[club].resembles.add(other)


def _stand_ins(new: Container[int], matches: Iterable[Facts]) -> Iterator[tuple[int, int]]:
    """A new club and another that, whatever their names, mostly meet the same opponent on the same day."""
    met: defaultdict[Any, set[int]] = defaultdict(set)
    for match in matches:
        met[match.date, match.competition_id, match.home_id].add(match.away_id)
        met[match.date, match.competition_id, match.away_id].add(match.home_id)
    played = Counter(club for clubs in met.values() for club in clubs)
    shared = Counter(
        (club, other) for clubs in met.values() for club in clubs if club in new for other in clubs - {club}
    )
    return (pair for pair, days in shared.items() if 2 * days > played[pair[0]])
