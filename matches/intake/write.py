"""The writer of matches and their names, for every way in. Callers hold the transaction."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any

from django.db import models
from django.db.models import Max
from django.db.models.deletion import get_candidate_relations_to_delete

from leagues.models import Alias, Competition, Country, League, Team
from leagues.tracking.bulk_writes import batches, delete_rows, insert_rows, update_rows
from leagues.tracking.history import catch_up, recording
from leagues.tracking.revision import note_change
from matches.intake.clubs import Clubs
from matches.intake.identity import grouped
from matches.intake.values import COLUMNS, PARTS, Amendment, MatchValues, plain_rows, stored_values
from matches.models import Match

Ids = Mapping[int, int]  # the real id for each negative one of a plan
NO_IDS: Ids = {}


class Overtaken(Exception):
    """Someone else wrote what the plan rests on."""


def last_match_id() -> int:
    return Match.objects.aggregate(last=Max("pk", default=0))["last"]


def locked_values(match_ids: Sequence[Any]) -> dict[int | None, MatchValues]:
    matches = Match.objects.select_for_update()
    return {held.id: held for ids in batches(match_ids) for held in stored_values(matches.filter(pk__in=ids))}


def add_matches(matches: Iterable[MatchValues], competitions: Ids = NO_IDS, clubs: Ids = NO_IDS) -> None:
    """Writes no history, which would double the cost of a load."""
    others = [name for name in COLUMNS if name not in PARTS["clubs"]]
    rest, competition, club = attrgetter(*others), competitions.get, clubs.get
    rows = (
        (
            competition(m.competition_id, m.competition_id),
            club(m.home_id, m.home_id),
            club(m.away_id, m.away_id),
            *rest(m),
        )
        for m in matches
    )
    insert_rows(Match, [*PARTS["clubs"], *others], rows)
    note_change()


def add_and_find(matches: Sequence[MatchValues]) -> list[int]:
    """Add the matches, and return their ids in the same order."""
    if not matches:
        return []
    added = Match.objects.filter(pk__gt=last_match_id())
    add_matches(matches)
    ids = {row[1:]: row[0] for row in plain_rows(added.values_list("pk", "date", *PARTS["clubs"]))}
    return [ids[match.key] for match in matches]


def amend_matches(amendments: Sequence[Amendment], user: Any, reason: str) -> None:
    """Writes only the columns that change."""
    if not amendments:
        return
    with recording(Match, [change.before.id for change in amendments if change.before.id], reason, user):
        by_columns = grouped(amendments, lambda change: tuple(change.before.differences(change.after)))
        for columns, changes in by_columns.items():
            if columns:
                update_rows(Match, columns, (attrgetter(*columns, "id")(change.after) for change in changes))
    note_change()


def save_edits(edits: Sequence[tuple[MatchValues | None, MatchValues]], user: Any, reason: str) -> list[int]:
    """An editor's matches, each with the stored one that it replaces. Returns their ids in the same order."""
    amend_matches([Amendment(stored, match) for stored, match in edits if stored], user, reason)
    added = add_and_find([match for stored, match in edits if not stored])
    catch_up(Match, added, reason, user)
    new_ids = iter(added)
    return [match.id or next(new_ids) for _stored, match in edits]


def remove_unused(model: type[models.Model], ids: Collection[int]) -> set[int]:
    """Delete those that nothing depends on, such as a match's own weight, and return them."""
    unused = set(ids) - referred_to(model, ids)
    if unused:
        delete_rows(model, unused)
        note_change()
    return unused


def referred_to(model: type[models.Model], ids: Collection[int], apart_from: Any = None) -> set[int]:
    """The ids that other records depend on. History does not."""
    found: set[int] = set()
    for relation in get_candidate_relations_to_delete(model._meta) if ids else ():
        key: Any = relation.remote_field
        if key.remote_field.on_delete is not models.DO_NOTHING and key.model is not apart_from:
            span = {f"{key.attname}__gte": min(ids), f"{key.attname}__lte": max(ids)}
            referrers = key.model._base_manager.filter(**span).order_by()
            found.update(referrers.values_list(key.attname, flat=True).distinct())
    return found.intersection(ids)


def write_names(
    clubs: Clubs, competitions: Sequence[Competition], user: Any, reason: str
) -> list[models.Model]:
    """Create what a plan has named, which gives each its real id. Returns all that was created."""
    leagues = [each.league for each in competitions if each.league and each.league.pk < 0]
    planned: dict[Any, Sequence[Any]] = {
        Country: clubs.new_countries,
        League: leagues,
        Competition: competitions,
        Team: clubs.new,
        Alias: clubs.new_aliases,
    }
    for model, rows in planned.items():
        relations = [field.name for field in model._meta.concrete_fields if field.is_relation]
        for row in rows:
            row.pk = None
            for name in relations:  # take up the id that the related object has been given since
                setattr(row, name, getattr(row, name))
        if rows:
            model.objects.bulk_create(rows)
    change_countries([(c.pk, None, c.country.pk) for c in clubs.given_countries if c.country], user, reason)
    return [row for rows in planned.values() for row in rows]


def change_countries(changes: Sequence[tuple[int, int | None, int | None]], user: Any, reason: str) -> None:
    """Each is a club, its old country and its new one. A club changed since is left alone."""
    with recording(Team, [club for club, _, _ in changes], reason, user):
        for club, old, new in changes:
            Team.objects.filter(pk=club, country=old).update(country=new)
