from itertools import islice
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.widgets import AutocompleteSelect
from django.db import transaction
from django.db.models import Count, Max, Min, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from leagues.admin.pages import admin_page, require
from leagues.models import DistinctPair, MergedClub, Team
from matches.clubs.likely_duplicates import likely_duplicates
from matches.clubs.merge import Merge, MergeError, undo_merge
from matches.models import Match

MERGE_PERMISSIONS = [
    "leagues.change_team",
    "leagues.delete_team",
    "matches.change_match",
    "matches.delete_match",
]
DUPLICATES_SHOWN = 20


class ClubField(forms.ModelChoiceField):
    def __init__(self, label: Any) -> None:
        widget = AutocompleteSelect(Match.home.field, admin.site)
        super().__init__(Team.objects.select_related("country"), label=label, widget=widget)
        self.error_messages["invalid_choice"] = _("This has just been deleted or merged. Choose another.")

    def label_from_instance(self, obj: Any) -> str:
        return obj.label


class PairForm(forms.Form):
    drop = ClubField(_("Merge this club"))
    keep = ClubField(_("into this one"))

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["keep"] == self.cleaned_data["drop"]:
            raise forms.ValidationError(_("Choose two different clubs."))


def summary(club: Team) -> dict[str, Any]:
    span = Match.objects.of_clubs([club.pk]).aggregate(
        matches=Count("pk"), first=Min("date"), last=Max("date")
    )
    return {"club": club, **span}


@admin.register(MergedClub)
class MergedClubAdmin(admin.ModelAdmin):
    """Here and not in `leagues`, because a merge moves matches."""

    list_display = ["name", "slug", "team", "merged_at"]
    search_fields = ["name", "team__name"]
    actions = ["undo"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: MergedClub | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: MergedClub | None = None) -> bool:
        return False

    def has_merge_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(MERGE_PERMISSIONS)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("merge/", view(self.merge_view), name="merge_clubs"),
            path("duplicates/", view(self.duplicates_view), name="likely_duplicates"),
            *super().get_urls(),
        ]

    def merge_view(self, request: HttpRequest) -> HttpResponse:
        require(request, *MERGE_PERMISSIONS)
        form = PairForm(request.GET if "keep" in request.GET else None, initial=request.GET.dict())
        page = {"title": _("Merge two clubs"), "opts": Team._meta, "form": form}
        if not form.is_valid():
            return admin_page(self, request, "merge.html", **page)
        keep, drop = form.cleaned_data["keep"], form.cleaned_data["drop"]
        if request.method == "POST":
            try:
                self.merge(request, keep, drop)
                return redirect("admin:leagues_team_change", keep.pk)
            except MergeError as error:
                self.message_user(request, _("Not merged. %s") % error, messages.ERROR)
        merge = Merge(keep, drop)
        return admin_page(
            self,
            request,
            "merge.html",
            **page,
            merge=merge,
            sides=[summary(drop), summary(keep)],
            identical=[double for double in merge.doubles if double.identical],
            questions=[
                (double, request.POST.get(double.name, double.suggestion))
                for double in merge.doubles
                if not double.identical
            ],
        )

    @transaction.atomic
    def merge(self, request: HttpRequest, keep: Team, drop: Team) -> None:
        locked = Team.objects.filter(pk__in=[keep.pk, drop.pk]).order_by("pk").select_for_update()
        both_exist, merge = len(locked) == 2, Merge(keep, drop)
        if not both_exist or request.POST.get("version") != merge.version:
            raise MergeError(_("Their matches changed after this preview was made. Look again first."))
        merge.apply(request.POST, delete_meetings="delete_meetings" in request.POST, user=request.user)
        self.log_change(request, keep, f"Merged {drop} into it")
        said = _("Merged %(drop)s into %(keep)s. Merged clubs can undo this.") % {"drop": drop, "keep": keep}
        self.message_user(request, said, messages.SUCCESS)

    @admin.action(description=_("Undo the selected merges"), permissions=["merge"])
    def undo(self, request: HttpRequest, queryset: QuerySet[MergedClub]) -> None:
        for merged in queryset.order_by("-pk"):
            try:
                merged.refresh_from_db()
                undo_merge(merged, request.user)
                self.message_user(request, _("%s is a club of its own again.") % merged, messages.SUCCESS)
            except MergeError as error:
                self.message_user(request, str(error), messages.ERROR)

    def duplicates_view(self, request: HttpRequest) -> HttpResponse:
        require(request, "leagues.change_team")
        if request.method == "POST":
            if (form := PairForm(request.POST)).is_valid():
                DistinctPair.objects.create(first=form.cleaned_data["keep"], second=form.cleaned_data["drop"])
            return redirect(request.path)
        found = list(islice(likely_duplicates(), DUPLICATES_SHOWN))
        clubs = Team.objects.select_related("country").in_bulk([pk for pair in found for pk in pair[:2]])
        pairs = [
            sorted((summary(clubs[pk]) for pk in pair[:2]), key=lambda side: -side["matches"])
            for pair in found
        ]
        return admin_page(
            self,
            request,
            "duplicates.html",
            title=_("Likely duplicates"),
            opts=Team._meta,
            pairs=pairs,
            may_merge=self.has_merge_permission(request),
        )
