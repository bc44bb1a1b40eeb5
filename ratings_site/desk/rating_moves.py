"""How the results just saved moved the ratings."""

from typing import Any, NamedTuple

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from matches.models import Match
from rankings.publishing.published import published_ranking
from rankings.publishing.ranking import Ranking
from rankings.publishing.status import ranking_statuses

MOST_WAITS = 30  # of a second each


class Move(NamedTuple):
    before: float
    after: float
    rank: int | None

    @property
    def change(self) -> float:
        return self.after - self.before


def moves_of(matches: list[Match], ranking: Ranking) -> dict[int, list[Move]]:
    """Home and away, by match, for those that the method rates."""
    history, moves = ranking.history, {}
    standings = ranking.standings()
    ranks = dict(zip(standings.club.tolist(), standings.rank.tolist(), strict=True))
    for match in matches:
        if (at := history.position_of(match.pk)) is not None:
            sides = zip(history.before[at], history.after[at], history.results.clubs[at], strict=True)
            moves[match.pk] = [Move(float(old), float(new), ranks.get(club)) for old, new, club in sides]
    return moves


def numbers(request: HttpRequest, name: str) -> list[int]:
    return [int(text) for text in request.GET.getlist(name) if text.isdecimal() and len(text) < 19]


@permission_required("matches.change_match", raise_exception=True)
def rating_moves_view(request: HttpRequest, site: admin.AdminSite) -> HttpResponse:
    chosen = Match.objects.filter(pk__in=numbers(request, "match"))
    matches = list(chosen.select_related("competition", "home", "away").order_by("date", "pk"))
    if not matches:
        raise Http404
    revision = max(numbers(request, "revision"), default=0)
    statuses = [status for status in ranking_statuses() if status.state != "draft"]
    asked = [status for status in statuses if status.method.slug == request.GET.get("method")]

    # Unless one is asked for, the first ranking that rates any of these matches.
    shown: Any = None
    moves, is_behind = {}, False
    for shown in asked or statuses:
        is_behind = not shown.publication or shown.publication.revision < revision
        ranking = None if is_behind else published_ranking(shown.method.slug)
        if not ranking or (moves := moves_of(matches, ranking)):
            break
    else:
        shown = next(iter(asked or statuses), None)

    waits = max(numbers(request, "waits"), default=0)
    is_waiting = is_behind and shown.state != "failed" and waits < MOST_WAITS
    context = {
        "title": _("How the ratings moved"),
        "opts": Match._meta,
        "statuses": statuses,
        "shown": shown,
        "is_behind": is_behind,
        "is_waiting": is_waiting,
        "rows": [(match, moves.get(match.pk)) for match in matches],
        "first": matches[0],
    }
    response = TemplateResponse(request, "admin/cima/rating_moves.html", site.each_context(request) | context)
    if is_waiting:
        again = request.GET.copy()
        again["waits"] = str(waits + 1)
        response["Refresh"] = f"1; url=?{again.urlencode()}"
    return response
