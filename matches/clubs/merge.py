"""Making one club of two records, and undoing that."""

import datetime
from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import prefetch_related_objects
from django.utils.translation import gettext as _

from leagues.models import Membership, MergedClub, Team
from leagues.tracking.edit_conflicts import digest, version_of
from leagues.tracking.journal import Journal
from matches.intake.identity import Verdict, pair_off
from matches.intake.values import DETAILS, MatchValues, is_blank, stored_values
from matches.models import Match, Origin, Stage
from matches.models.seasons import Deduction

BOTH = "both"
SHOWN = ["score", "status", "stage", "leg", "neutral"]

ById = dict[int | None, MatchValues]


class MergeError(Exception):
    pass


class Double(NamedTuple):
    """A match of each record that the identity rule takes, or may take, for one."""

    kept: Match
    dropped: Match
    collide: bool  # the same date, competition and ground, so only one can stay
    is_likely: bool

    @property
    def name(self) -> str:
        return f"double-{self.kept.pk}-{self.dropped.pk}"

    @property
    def identical(self) -> bool:
        return self.collide and all(getattr(self.kept, name) == getattr(self.dropped, name) for name in SHOWN)

    @property
    def suggestion(self) -> str:
        """The id of the better-informed match, or BOTH if they look like two real meetings."""
        return str(max(self.kept, self.dropped, key=how_informed).pk) if self.is_likely else BOTH

    @property
    def options(self) -> list[str]:
        return [str(self.kept.pk), str(self.dropped.pk), *([] if self.collide else [BOTH])]


def how_informed(match: Match) -> tuple[bool, bool, int]:
    details = [match.home_penalties is not None, bool(match.leg), match.neutral, match.stage != Stage.REGULAR]
    return match.home_goals is not None, match.origin == Origin.EDITOR, sum(details)


class Merge:
    """What merging `drop` into `keep` would do. Nothing is written until `apply`."""

    def __init__(self, keep: Team, drop: Team) -> None:
        if keep == drop:
            raise MergeError(_("Choose two different clubs."))
        self.keep, self.drop = keep, drop
        matches = Match.objects.of_clubs([keep.pk, drop.pk]).order_by("date", "pk")
        self.meetings: list[Match] = []
        self.matches: dict[int, ById] = {keep.pk: {}, drop.pk: {}}  # as stored
        for match in stored_values(matches):
            if {*match.clubs} == {keep.pk, drop.pk}:
                self.meetings.append(match.as_match())
            else:
                self.matches[keep.pk if keep.pk in match.clubs else drop.pk][match.id] = match
        self.doubles = self.find_doubles()
        prefetch_related_objects(self.at_stake, "competition", "home", "away")
        stated = list(keep.memberships.all())
        self.lost_memberships: list[Membership] = [
            each for each in drop.memberships.order_by("pk") if any(map(each.overlaps, stated))
        ]

    def find_doubles(self) -> list[Double]:
        """As they would be once merged. Each match is in one pair at most, and collisions pair first."""
        ours, stored = self.matches.values()
        theirs = {pk: self.as_merged(match) for pk, match in stored.items()}
        doubles: list[Double] = []

        def add(kept: int | None, dropped: int | None, *, collide: bool = False, is_likely: bool) -> None:
            doubles.append(Double(ours[kept].as_match(), stored[dropped].as_match(), collide, is_likely))

        def unpaired(matches: ById, **changes: Any) -> ById:
            paired = {match.pk for double in doubles for match in (double.kept, double.dropped)}
            return {pk: match._replace(**changes) for pk, match in matches.items() if pk not in paired}

        by_key = {match.key: pk for pk, match in ours.items()}
        for pk, match in theirs.items():
            if match.key in by_key:
                add(by_key[match.key], pk, collide=True, is_likely=True)
        for kept, dropped, verdict in pair_off(unpaired(ours), unpaired(theirs)):
            one, other = ours[kept], theirs[dropped]
            add(
                kept, dropped, is_likely=verdict == Verdict.SAME or (one.has_result and one.same_score(other))
            )
        # The two records may also have filed one match under different competitions.
        elsewhere = pair_off(unpaired(ours, competition_id=0), unpaired(theirs, competition_id=0))
        for kept, dropped, _verdict in elsewhere:
            if ours[kept].days_from(theirs[dropped]) <= 1:
                add(kept, dropped, is_likely=False)
        return sorted(doubles, key=lambda double: (double.dropped.date, double.dropped.pk))

    def as_merged(self, match: MatchValues) -> MatchValues:
        pk = self.keep.pk
        return match._replace(home_id=pk) if match.home_id in self.matches else match._replace(away_id=pk)

    @property
    def busy_days(self) -> list[datetime.date]:
        """Days on which the two played different opponents, as one club could not have."""
        doubled, (ours, theirs) = {double.dropped.pk for double in self.doubles}, self.matches.values()
        days = {match.date for match in ours.values()}
        return sorted(days & {match.date for pk, match in theirs.items() if pk not in doubled})

    @property
    def at_stake(self) -> list[Match]:
        return [
            *self.meetings,
            *(match for double in self.doubles for match in (double.kept, double.dropped)),
        ]

    @property
    def version(self) -> str:
        """Changes if anything that the merge would remove does."""
        return digest([(row.pk, version_of(row)) for row in [*self.at_stake, *self.lost_memberships]])

    @transaction.atomic
    def apply(
        self, choices: Mapping[str, Any] | None = None, *, delete_meetings: bool = False, user: Any = None
    ) -> MergedClub:
        """`choices` names, for any double, which of its options to keep in place of the suggestion."""
        if self.meetings and not delete_meetings:
            raise MergeError(_("These clubs have played each other, and a club cannot play itself."))
        names = {"drop": self.drop.label, "keep": self.keep.label}
        journal = Journal(_("Merged %(drop)s into %(keep)s") % names, user)
        for row in [*self.meetings, *self.lost_memberships, *self.repeated_deductions()]:
            journal.remove(row)
        for double in self.doubles:
            choice = (choices or {}).get(double.name, double.suggestion)
            if choice not in double.options:
                raise MergeError(_("Choose which to keep of %(kept)s and %(dropped)s.") % double._asdict())
            if choice != BOTH:
                stays, goes = sorted((double.kept, double.dropped), key=lambda match: str(match.pk) != choice)
                self.fill_in(journal, stays, goes)
                journal.absorb(stays, goes)
        if self.drop.country_id:
            stateless = Team.objects.filter(pk=self.keep.pk, country=None)
            journal.change(stateless, "country_id", None, self.drop.country_id)
        journal.absorb(self.keep, self.drop)
        if alias := self.keep.also_answer_to(self.drop.name):
            journal.added(alias)
        return MergedClub.objects.create(
            slug=self.drop.slug,
            name=self.drop.name,
            team=self.keep,
            journal={"into": self.keep.pk, "steps": journal.steps},
        )

    def repeated_deductions(self) -> list[Deduction]:
        """One that both records carry would otherwise be taken twice."""
        kept = set(self.keep.deductions.values_list("competition", "date", "points"))
        return [
            each
            for each in self.drop.deductions.all()
            if (each.competition_id, each.date, each.points) in kept
        ]

    def fill_in(self, journal: Journal, stays: Match, goes: Match) -> None:
        """Details that only the match that goes has."""
        ours, theirs = (self.as_merged(MatchValues.of(match)) for match in (stays, goes))
        for name, value in theirs.hosted_by(ours.home_id).pick(DETAILS).items():
            if is_blank(getattr(ours, name)) and not is_blank(value):
                journal.change(Match.objects.filter(pk=stays.pk), name, getattr(ours, name), value)


def undo_merge(merged: MergedClub, user: Any = None) -> None:
    """Bring the club back with the matches it had. Matches entered since stay with the other."""
    if merged.journal["into"] != merged.team_id:
        raise MergeError(_("First undo the later merge into %s.") % merged.team)
    try:
        with transaction.atomic():
            if MergedClub.objects.filter(pk=merged.pk).delete()[0]:
                Journal(_("Undid the merge of %s") % merged, user).take_back(merged.journal["steps"])
    except IntegrityError as error:
        raise MergeError(
            _(
                "The merge of %s cannot be undone: a match it would put back has been entered again, "
                "or its opponent is gone."
            )
            % merged
        ) from error
