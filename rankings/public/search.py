"""Finding clubs by their address, or by what a reader types."""

from collections.abc import Iterable

from leagues.models import Alias, MergedClub
from leagues.names import fold
from rankings.roster import ClubRecord, Roster


def club_at(roster: Roster, slug: str) -> ClubRecord | None:
    """The club with this address, or the one that it was merged into."""
    if found := next((club for club in roster.clubs if club.slug == slug), None):
        return found
    successors = dict(MergedClub.objects.values_list("slug", "team_id"))
    position = roster.club_position.get(successors.get(slug, 0))
    return None if position is None else roster.clubs[position]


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


def identify(roster: Roster, text: str) -> list[ClubRecord]:
    """The clubs that best fit an address, a whole name, a whole alias or else part of a name."""
    if addressed := club_at(roster, text):
        return [addressed]
    folded = fold(text)
    if named := [club for club in roster.clubs if fold(club.name) == folded]:
        return named
    by_alias = {club_id for club_id, name in aliases() if fold(name) == folded}
    return [club for club in roster.clubs if club.id in by_alias] or search(roster.clubs, text)


def aliases() -> Iterable[tuple[int, str]]:
    return Alias.objects.order_by().values_list("team_id", "name")
