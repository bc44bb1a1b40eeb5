"""The matchday grid: a whole round in one save."""

import datetime
from contextlib import nullcontext
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leagues.admin.pages import admin_page, require
from leagues.tracking.revision import Change
from matches.admin.grid_clubs import ClubChoices
from matches.admin.grid_forms import MOST_ROWS, Grid
from matches.admin.grid_rows import MatchdayForm, RowForm
from matches.intake.identity import ROUND_DAYS
from matches.intake.values import MatchValues, stored_values
from matches.intake.warnings import NOT_ON_THAT_DAY
from matches.models import Match, Status

ROUND_REACH = datetime.timedelta(ROUND_DAYS)
FEWEST_ROWS = 10


def grid_view(model_admin: admin.ModelAdmin, request: HttpRequest) -> HttpResponse:
    require(request, "matches.add_match", "matches.change_match")
    picker = MatchdayForm(request.GET if "date" in request.GET else None, initial=request.GET.dict())
    if not picker.is_valid():
        return admin_page(model_admin, request, "grid.html", title=_("Enter a matchday"), picker=picker)

    matchday, posted = picker.cleaned_data, request.method == "POST"
    revision = Change.objects.revision()
    if request.GET.get("clubs-since") == str(revision):  # the open page asks whether a club has been added
        return HttpResponse(status=204)
    clubs = ClubChoices(matchday["competition"], matchday["date"])
    if "clubs-since" in request.GET:
        return JsonResponse({"revision": revision, "clubs": clubs.for_browser()})
    row_options = {"matchday": matchday, "clubs": clubs}
    with transaction.atomic() if posted else nullcontext():
        if posted:
            Match.take_turn_in(matchday["competition"].pk)
            grid = Grid(request.POST, form_kwargs=row_options)
            if grid.is_valid():
                for note in grid.notes:
                    model_admin.message_user(request, str(note))
                return saved(model_admin, request, grid.save(request.user))
        else:
            initial = [RowForm.initial_for(match, clubs) for match in known_matches(matchday)]
            grid = Grid(initial=initial, form_kwargs=row_options)
            grid.extra = max(FEWEST_ROWS - len(initial), 1)
    day_format = _("l j F Y")
    return admin_page(
        model_admin,
        request,
        "grid.html",
        title=f"{matchday['competition']}, {date_format(matchday['date'], day_format)}",
        picker=picker,
        grid=grid,
        clubs=clubs.for_browser(),
        revision=revision,
    )


def known_matches(matchday: dict[str, Any]) -> list[MatchValues]:
    """That day's matches, and the fixtures of the days around it, since a round spans a weekend."""
    date = matchday["date"]
    near = Match.objects.filter(
        competition=matchday["competition"], date__range=(date - ROUND_REACH, date + ROUND_REACH)
    )
    wanted = near.filter(Q(date=date) | Q(status=Status.SCHEDULED))
    matches = stored_values(wanted.order_by("date", "home__name")[:MOST_ROWS])
    return sorted(matches, key=lambda match: match.status in NOT_ON_THAT_DAY)


def saved(model_admin: admin.ModelAdmin, request: HttpRequest, ids: list[int]) -> HttpResponse:
    if not ids:
        model_admin.message_user(request, _("Nothing was new or changed."))
        return redirect(request.get_full_path())
    said = ngettext("Saved %d match.", "Saved %d matches.", len(ids)) % len(ids)
    model_admin.message_user(request, said, messages.SUCCESS)
    query = {"match": ids, "revision": Change.objects.revision()}
    return redirect(reverse("admin:rating_moves", query=query))
