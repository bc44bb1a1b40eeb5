"""One club, one record: the club on the site for each club of the sources."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Mapping

from leagues.directory import Directory
from leagues.models import Alias, Team
from leagues.names import fold
from matches.models.sources import SourceName
from matches.sources.spellings import Club

# On rapidfuzz's token_set_ratio: a slip in typing, or one name with words added to the other.
DOUBTFUL_SIMILARITY = 85

PlayingDays = Mapping[Club, set[datetime.date]]


def team_ids(playing_days: PlayingDays) -> dict[Club, int | None]:
    """Clubs not met before are found by name or alias, or else created. None is a deleted club."""
    names = {_key(name): name for name in SourceName.objects.all()}
    # Between namesakes, the club with more matches comes first and gets the plainer address.
    clubs = sorted(playing_days, key=lambda club: (-len(playing_days[club]), club.country, club.name))
    new: dict[tuple[str, str], Club] = {}
    for club in clubs:
        if _key(club) not in names:
            new.setdefault(_key(club), club)
    if new:
        teams, created = _find_or_create(list(new.values()))
        added = [SourceName(name=club.name, country=club.country, team=team) for club, team in teams.items()]
        names |= {_key(name): name for name in SourceName.objects.bulk_create(added)}
    ids = {club: names[_key(club)].team_id for club in clubs}
    if new:
        for club, team_id in _doubts(created, ids, playing_days):
            names[_key(club)].resembles.add(team_id)
    return ids


def _key(club: Club | SourceName) -> tuple[str, str]:
    return club.country, fold(club.name)


def _find_or_create(clubs: list[Club]) -> tuple[dict[Club, Team], list[Club]]:
    """Each club's record, and the clubs that needed a new one."""
    directory = Directory.load()
    slugs = set(directory.by_key)
    teams, created, aliases = {}, [], []
    for club in clubs:
        country = directory.country(club.country)
        spellings = (club.name, *club.aliases)
        found = (directory.find(spelling, country) for spelling in spellings)
        if not (team := next((each[0] for each in found if len(each) == 1), None)):
            team = Team(name=club.name, country=country, dissolved_on=club.dissolved_on)
            team.slug = team.free_slug(slugs)
            slugs.add(team.slug)
            created.append(club)
        elif team.country is None:
            team.country = country
            team.save()
        teams[club] = team
        aliases += [
            Alias(team=team, name=spelling)
            for spelling in spellings
            if spelling != team.name and team not in directory.named(spelling)
        ]
    Team.objects.bulk_create(teams[club] for club in created)
    Alias.objects.bulk_create(aliases, ignore_conflicts=True)
    return teams, created


def _doubts(
    created: list[Club], ids: dict[Club, int | None], playing_days: PlayingDays
) -> Iterator[tuple[Club, int]]:
    """Each new club with those of its country that it might be.

    Clubs are plainly different if the shipped table lists both, or if both played on one day.
    """
    from rapidfuzz import fuzz, process

    names: defaultdict[str | None, dict[int, str]] = defaultdict(dict)
    for pk, country, name in Team.objects.values_list("pk", "country__code", "name"):
        names[country][pk] = fold(name)
    shipped = {pk for club, pk in ids.items() if club.shipped}
    days = {pk: playing_days[club] for club, pk in ids.items()}
    # Of two new clubs that resemble each other, only the lesser is asked about.
    not_yet_seen = {ids[club] for club in created}
    for club in created:
        similar = process.extract(
            fold(club.name),
            names[club.country] | names[None],
            scorer=fuzz.token_set_ratio,
            score_cutoff=DOUBTFUL_SIMILARITY,
        )
        for _, _, pk in similar:
            distinct = (club.shipped and pk in shipped) or playing_days[club] & days.get(pk, set())
            if pk not in not_yet_seen and not distinct:
                yield club, pk
        not_yet_seen.remove(ids[club])
