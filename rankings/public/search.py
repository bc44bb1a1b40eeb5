"""Finding clubs by what a reader types."""

from collections.abc import Iterable

from leagues.models import Alias
from leagues.names import fold
from rankings.roster import ClubRecord


def search(clubs: Iterable[ClubRecord], text: str) -> list[ClubRecord]:
    """The clubs with a name or alias that holds every word, whatever the case and accents."""
    words = fold(text).split()
    if not words:
        return []

    def holds(name: str) -> bool:
        folded = fold(name)
        return all(word in folded for word in words)

    by_alias = {club_id for club_id, name in aliases() if holds(name)}
    return [club for club in clubs if club.id in by_alias or holds(club.name)]


def identify(clubs: list[ClubRecord], text: str) -> list[ClubRecord]:
    """The clubs that best fit an address, a whole name, a whole alias or else part of a name."""
    folded = fold(text)
    if exact := [c for c in clubs if c.slug == text] or [c for c in clubs if fold(c.name) == folded]:
        return exact
    by_alias = {club_id for club_id, name in aliases() if fold(name) == folded}
    return [club for club in clubs if club.id in by_alias] or search(clubs, text)


def aliases() -> Iterable[tuple[int, str]]:
    return Alias.objects.order_by().values_list("team_id", "name")
