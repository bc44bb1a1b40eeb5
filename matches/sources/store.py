"""Reading what a plan is made from, and writing the plan."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Q

from leagues.changes import note_change
from matches.importer.bulk import batches, insert_rows
from matches.importer.values import Amendment, Values
from matches.importer.write import apply_amendments, last_match_id
from matches.models import Match, Origin
from matches.models.sources import SyncedMatch
from matches.sources.catalogue import FIRST_DAY
from matches.sources.facts import Facts
from matches.sources.plan import Memory, Plan, Stored

COLUMNS = (*Facts._fields, "match_id", "source", "edited", "disagreement")
WIDTH = len(Facts._fields)
REASON = "Sync of the public sources"


def memories() -> list[Memory]:
    rows = SyncedMatch.objects.order_by("pk").values_list(*COLUMNS, "pk")
    return [Memory(Facts._make(row[:WIDTH]), *row[WIDTH:]) for row in rows.iterator(10_000)]


def locked_matches(competition_ids: Collection[int]) -> list[Stored]:
    """The matches that the sources may be speaking of, safe from other writers until the commit."""
    within_reach = Q(competition__in=competition_ids, date__gte=FIRST_DAY - timedelta(days=7))
    matches = Match.objects.filter(within_reach | Q(pk__in=SyncedMatch.objects.values("match")))
    rows = matches.select_for_update().order_by("pk").values_list(*Facts._fields, "pk", "origin")
    return [
        Stored(Facts._make(row[:WIDTH]), row[WIDTH], row[-1] == Origin.SOURCE)
        for row in rows.iterator(10_000)
    ]


def write(plan: Plan) -> None:
    for ids in batches([memory.id for memory in plan.forget if memory.id]):
        SyncedMatch.objects.filter(pk__in=ids).delete()
    _remove(sorted(plan.remove))
    # The origin is the same on both sides, so it stays as it is.
    amendments = [
        Amendment(match.id, Values(*match.facts, ""), Values(*facts, "")) for match, facts in plan.update
    ]
    apply_amendments(amendments, None, REASON)

    new = _add(plan.add) + [memory for memory in plan.remember if memory.id is None]
    insert_rows(SyncedMatch, COLUMNS, map(_row, new))
    for memory in plan.remember:
        if memory.id is not None:
            SyncedMatch.objects.filter(pk=memory.id).update(**dict(zip(COLUMNS, _row(memory), strict=True)))


def _row(memory: Memory) -> tuple[object, ...]:
    return (*memory.facts, memory.match_id, memory.source, memory.edited, memory.disagreement)


def _remove(match_ids: list[int]) -> None:
    """A match that staff have attached something to, such as its own K, is no longer the sources' to take."""
    unattached = {
        relation.name: None
        for relation in Match._meta.related_objects
        if relation.related_model is not SyncedMatch
    }
    for ids in batches(match_ids):
        Match.objects.filter(pk__in=ids, **unattached).delete()


def _add(additions: list[Memory]) -> list[Memory]:
    if not additions:
        return []
    added = Match.objects.filter(pk__gt=last_match_id())
    insert_rows(Match, Values._fields, ((*memory.facts, Origin.SOURCE.value) for memory in additions))
    note_change()
    ids = {row[1:]: row[0] for row in added.values_list("pk", *Facts._fields[:4]).iterator(10_000)}
    return [memory._replace(match_id=ids[memory.facts.key]) for memory in additions]
