"""What a sync must write: a three-way merge of the sources now, the sources before, and the site.

Whatever differs between a match and what the sources last said of it is an editor's doing, and stays.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from matches.intake.synced import Synced
from matches.intake.values import DETAILS, PARTS, Amendment, Key, MatchValues, is_blank, said_values
from matches.models import Origin
from matches.sources.links import Link, Stored
from matches.sources.reconcile import versions


@dataclass
class Changes:
    add: list[Synced] = field(default_factory=list)  # each needs a new match
    amend: list[Amendment] = field(default_factory=list)
    remember: list[Synced] = field(default_factory=list)
    forget: list[Synced] = field(default_factory=list)
    remove: set[int] = field(default_factory=set)

    def merge(
        self, links: list[Link], lapsed: list[Synced], stored: Stored, is_withdrawn: Callable[[Synced], bool]
    ) -> None:
        followed = {link.match.id for link in links if link.match}
        for record in lapsed:
            if not (match := stored.get(record.match_id)):
                continue
            if match.id in followed:
                self.forget.append(record)
            elif (
                match.id
                and match.origin == Origin.SOURCE
                and not edited(record, match)
                and is_withdrawn(record)
            ):
                self.forget.append(record)
                self.remove.add(match.id)
        taken = {match.key for match in stored.values() if match.id not in self.remove}
        for link in links:
            if not is_at_rest(link):
                self.follow(link, taken)

    def follow(self, link: Link, taken: set[Key]) -> None:
        now, before, match = link.now, link.before, link.match
        said = keeping_details(now.match, before.said) if before else now.match
        record = Synced(said, now.file.source, now.file.address, id=before.id if before else None)
        if match:
            parts = edited(before, match)
            after = merged(said, before, match, parts)
            if after != match and (after.key == match.key or after.key not in taken):
                self.amend.append(Amendment(match, after))
                taken.add(after.key)
                match = after
            record = record._replace(match_id=match.id, edited=" ".join(sorted(parts)))
        if (match or not before) and (now.is_disputed or (match and record.contradicts(match))):
            record = record._replace(disagreement=versions(now))
        if before and before.settled:  # it comes back only if a source says something new
            is_old = set(record.disagreement.splitlines()) <= set(before.settled.splitlines())
            record = record._replace(settled=(is_old and record.disagreement) or before.settled)
        if match or before:
            if record != before:
                self.remember.append(record)
        elif said.key not in taken:
            taken.add(said.key)
            self.add.append(record)


def is_at_rest(link: Link) -> bool:
    """The sources say what they said, and the site has just that. Nearly every match is so."""
    now, before, match = link.now, link.before, link.match
    if not (before and match) or now.is_disputed or said_values(match) != said_values(now.match):
        return False
    as_synced = Synced(now.match, now.file.source, now.file.address, match.id, id=before.id)
    return before == as_synced and match.origin == Origin.SOURCE


def keeping_details(said: MatchValues, before: MatchValues) -> MatchValues:
    """A detail that only a departed source gave is not lost with it."""
    if said == before or {*said.clubs} != {*before.clubs}:
        return said
    before = before.hosted_by(said.home_id)
    lost = [name for name in DETAILS if name != "extra_time" and is_blank(getattr(said, name))]
    return said._replace(**before.pick(lost))


def edited(before: Synced | None, match: MatchValues) -> set[str]:
    """The parts of a match that are not the sources' to change."""
    if before is None or before.match_id != match.id:
        return set(PARTS)
    parts = set(before.edited.split())
    if match._replace(id=None) != before.said:
        parts |= {part for part, columns in PARTS.items() if before.said.pick(columns) != match.pick(columns)}
    # Under other clubs the sources' score would mean something else.
    return set(PARTS) if "clubs" in parts else parts


def merged(said: MatchValues, before: Synced | None, match: MatchValues, parts: set[str]) -> MatchValues:
    base = before.said if before and before.match_id == match.id else None
    if not parts and said == base and match.origin == Origin.SOURCE:
        return match
    # With other clubs, or the sides swapped, an editor's score would be misread.
    other_sides = said.pick(PARTS["clubs"]) != match.pick(PARTS["clubs"])
    if other_sides and ("clubs" in parts or (parts and said.home_id == match.away_id)):
        return match
    # A result is news to a fixture, whoever entered it, unless an editor has struck that result out.
    if said.has_result and match.is_awaited and not (before and before.said.has_result):
        parts = parts - {"result"} - ({"date"} if said.days_from(match) > 1 else set())
    kept = ["id", "origin", *(name for part in parts for name in PARTS[part])]
    for name in DETAILS:  # the sources fill in a blank, and keep current what they filled in
        ours = getattr(match, name)
        if ours != getattr(base, name) if base else not is_blank(ours):
            kept.append(name)
    if "result" in parts and not said.same_score(match):
        kept.append("extra_time")
    return said._replace(**match.pick(kept))
