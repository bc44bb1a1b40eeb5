"""What needs an editor's attention, for admin's front page."""

import datetime
from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from leagues.models import Competition
from matches.models import Match, Status
from matches.models.sources import HeldSection, SourceFile
from matches.models.synced import SourceName, SyncedMatch
from matches.sample import edited_sample_matches, has_sample, remove_sample
from rankings.publishing.status import ranking_statuses

QUIET_AFTER = datetime.timedelta(days=21)
# An older fixture was most likely never played, or never reported, and is no task for today.
OVERDUE_FOR = datetime.timedelta(days=60)
YEAR = datetime.timedelta(weeks=52)
ROUNDS_SHOWN = 8
REMOVE_SAMPLE_PERMISSIONS = ["matches.delete_match", "leagues.delete_team"]


class Queue(NamedTuple):
    label: str
    size: int
    url: str


def desk(request: HttpRequest) -> dict[str, Any]:
    if not request.user.has_perm("matches.view_match"):
        return {}
    today = timezone.localdate()
    all_overdue = Match.objects.overdue(today)
    overdue = all_overdue.filter(date__gte=today - OVERDUE_FOR)
    future_results = Match.objects.filter(date__gt=today, home_goals__isnull=False)
    return {
        "future_results": future_results.select_related("home", "away").order_by("-date")[:ROUNDS_SHOWN],
        "future_count": future_results.count(),
        "overdue_count": (count := overdue.count()),
        "older_overdue_count": all_overdue.count() - count,
        "overdue_days": OVERDUE_FOR.days,
        "overdue_rounds": rounds_of(overdue),
        "quiet_leagues": quiet_leagues(today),
        "quiet_days": QUIET_AFTER.days,
        "is_loading": SourceFile.objects.still_to_load().exists(),
        "has_sample": has_sample(),
        "may_remove_sample": request.user.has_perms(REMOVE_SAMPLE_PERMISSIONS),
        "queues": review_queues(request),
        "rankings": ranking_statuses(),
    }


def review_queues(request: HttpRequest) -> list[Queue]:
    waiting: list[tuple[str, str, str, QuerySet[Any]]] = [
        (_("Names to review"), "sourcename", "", SourceName.objects.to_review()),
        (_("Disagreements"), "disagreement", "", SyncedMatch.objects.disagreements()),
        (_("Sections held back"), "heldsection", "?state=waiting", HeldSection.objects.to_review()),
        (_("Files that fail"), "sourcefile", "", SourceFile.objects.failing()),
    ]
    if (edited := edited_sample_matches()).exists():
        waiting.append((_("Edited sample matches to keep or delete"), "match", "?when=sample", edited))
    return [
        Queue(label, rows.count(), reverse(f"admin:matches_{model}_changelist") + query)
        for label, model, query, rows in waiting
        if request.user.has_perm(f"matches.view_{model}")
    ]


def rounds_of(fixtures: QuerySet[Match]) -> QuerySet[Any]:
    days = fixtures.values("date", "competition", "competition__name").annotate(fixtures=Count("pk"))
    return days.order_by("-date", "competition")[:ROUNDS_SHOWN]


def quiet_leagues(today: datetime.date) -> list[Competition]:
    """Leagues that should be playing, with no recent result and no coming fixture. The latest come first.

    A league should be playing if it has recent fixtures without results, or if it was playing in these
    weeks of last year: both at their start and at their end, so that a winter break does not count.
    """
    matches = Match.objects.filter(competition=OuterRef("pk"))
    results = matches.filter(status=Status.PLAYED, date__lte=today)
    since, half = today - QUIET_AFTER, QUIET_AFTER / 2
    played_last_year = Exists(results.filter(date__range=(since - YEAR, since + half - YEAR))) & Exists(
        results.filter(date__range=(today - half - YEAR, today - YEAR))
    )
    missed = Exists(matches.filter(status=Status.SCHEDULED, date__range=(since, today)))
    leagues = Competition.objects.filter(
        Q(league__ended_on=None) | Q(league__ended_on__gte=today),
        played_last_year | missed,
        ~Exists(results.filter(date__gte=since)),
        ~Exists(matches.filter(status=Status.SCHEDULED, date__gte=today)),
        league__isnull=False,
    )
    last_result = Subquery(results.order_by("-date").values("date")[:1])
    return list(leagues.annotate(last_result=last_result).order_by(F("last_result").desc(nulls_last=True)))


@require_POST
@permission_required(REMOVE_SAMPLE_PERMISSIONS, raise_exception=True)
def remove_sample_view(request: HttpRequest) -> HttpResponse:
    messages.success(request, _("Removed %(count)s sample matches.") % {"count": f"{remove_sample():,}"})
    return redirect("admin:index")
