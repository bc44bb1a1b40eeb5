from collections.abc import Container
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path, reverse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from leagues.admin.base import EditorAdmin
from leagues.tracking.edit_conflicts import version_of
from matches.admin.filters import ClubFilter, CompetitionFilter, WhenFilter
from matches.admin.grid import grid_view
from matches.admin.match_form import MatchForm
from matches.admin.match_search import search_matches
from matches.admin.typed import held_twin
from matches.intake.identity import Verdict
from matches.intake.values import stored_values
from matches.intake.write import save_edits
from matches.models import Match, Origin, Stage, Status

MOST_IN_ONE_ACTION = 2000
TOO_MANY = _("Select at most 2,000 matches, or undo their import.")


@admin.register(Match)
class MatchAdmin(EditorAdmin):
    form = MatchForm
    fieldsets = [
        (None, {"fields": ["competition", "date", "home", "away", ("home_goals", "away_goals"), "status"]}),
        (_("Details"), {"fields": [("home_penalties", "away_penalties"), "extra_time", "neutral", "origin"]}),
        (_("Season and round"), {"fields": ["season", "stage", "round", "group", "leg"]}),
        (_("Expected goals"), {"fields": [("home_xg", "away_xg")]}),
    ]
    readonly_fields = ["origin"]
    autocomplete_fields = ["competition", "home", "away"]

    change_form_template = "admin/cima/match_form.html"
    change_list_template = "admin/cima/match_list.html"
    list_display = ["day", "home", "score", "away", "competition", "notes"]
    list_display_links = ["day", "score"]
    list_filter = [ClubFilter, WhenFilter, CompetitionFilter, "status", "stage", "origin"]
    search_fields = ["home__name", "away__name"]
    search_help_text = _("Any of: one or two clubs, a competition, and a year or a date such as 2024-05-18.")
    actions = ["postpone", "cancel", "set_neutral", "set_playoff"]
    # The order of the unique index, so that no page needs a sort. Joins would make the database sort too.
    ordering = ["-date", "-competition_id", "-home_id", "-away_id"]
    list_select_related = []
    sortable_by = ["day"]
    show_facets = admin.ShowFacets.NEVER

    def get_urls(self) -> list[URLPattern]:
        grid = self.admin_site.admin_view(lambda request: grid_view(self, request))
        return [path("grid/", grid, name="matches_match_grid"), *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).prefetch_related("competition", "home", "away")

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return search_matches(queryset, search_term), False

    def view_on_site(self, match: Match) -> str:
        return reverse("public:match", args=[match.pk])

    @admin.display(description=_("date"), ordering="date")
    def day(self, match: Match) -> str:
        return match.date.isoformat()

    @admin.display(description=_("score"))
    def score(self, match: Match) -> str:
        return match.score

    @admin.display(description=_("notes"))
    def notes(self, match: Match) -> str:
        unusual = [
            match.status != Status.PLAYED and match.get_status_display(),
            match.stage != Stage.unstated(match.competition) and match.get_stage_display(),
            match.leg and match.get_leg_display(),
            match.neutral and _("Neutral ground"),
        ]
        return ", ".join(str(note) for note in unusual if note)

    def save_model(self, request: HttpRequest, obj: Match, form: Any, change: bool) -> None:
        obj.origin, obj.stage = Origin.EDITOR, obj.stage or Stage.unstated(obj.competition)
        if not form:  # history brings a version back, and a deleted match under its old id
            obj.save()
            return
        if form.stored and not change:  # an addition that fills in a held fixture
            if not self.has_change_permission(request, obj):
                raise PermissionDenied
            for note in form.notes:
                self.message_user(request, capfirst(note.text))
        if not (form.stored and version_of(form.stored) == version_of(obj)):
            [obj.pk] = save_edits([form.edit], request.user, "")

    def check_return(self, request: HttpRequest, row: Match, together: Container[int]) -> None:
        Match.take_turn_in(row.competition_id)
        super().check_return(request, row, together)
        if found := held_twin(row, together):
            held, verdict = found
            words = {"match": row, "held": held}
            if verdict == Verdict.SAME:
                raise ValidationError(
                    _("This is the match already held as %(held)s. Correct or delete that one.") % words
                )
            doubt = _("%(match)s may be the match already held as %(held)s. If so, delete one.")
            self.message_user(request, doubt % words, messages.WARNING)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        if isinstance(objs, QuerySet) and objs.count() > MOST_IN_ONE_ACTION:
            return [], {}, set(), [TOO_MANY]
        return super().get_deleted_objects(objs, request)

    @admin.action(description=_("Mark selected fixtures as postponed"), permissions=["change"])
    def postpone(self, request: HttpRequest, queryset: QuerySet[Match]) -> None:
        self.change_all(
            request,
            queryset,
            gettext_noop("Marked as postponed"),
            Q(home_goals=None),
            status=Status.POSTPONED,
        )

    @admin.action(description=_("Mark selected fixtures as cancelled"), permissions=["change"])
    def cancel(self, request: HttpRequest, queryset: QuerySet[Match]) -> None:
        self.change_all(
            request,
            queryset,
            gettext_noop("Marked as cancelled"),
            Q(home_goals=None),
            status=Status.CANCELLED,
        )

    @admin.action(description=_("Mark selected matches as on neutral ground"), permissions=["change"])
    def set_neutral(self, request: HttpRequest, queryset: QuerySet[Match]) -> None:
        self.change_all(request, queryset, gettext_noop("Marked as on neutral ground"), Q(), neutral=True)

    @admin.action(description=_("Mark selected regular-season matches as play-offs"), permissions=["change"])
    def set_playoff(self, request: HttpRequest, queryset: QuerySet[Match]) -> None:
        self.change_all(
            request,
            queryset,
            gettext_noop("Marked as play-offs"),
            Q(stage=Stage.REGULAR),
            stage=Stage.KNOCKOUT,
        )

    def change_all(
        self, request: HttpRequest, selected: QuerySet[Match], reason: str, applies: Q, **values: Any
    ) -> None:
        count = selected.count()
        if count > MOST_IN_ONE_ACTION:
            self.message_user(request, TOO_MANY, messages.ERROR)
            return
        with transaction.atomic():
            due = stored_values(selected.filter(applies).exclude(**values).select_for_update(of=["self"]))
            edits = [(match, match._replace(origin=Origin.EDITOR, **values)) for match in due]
            changed = len(save_edits(edits, request.user, reason))
        said = _("%(action)s: %(changed)d of %(count)d.") % {
            "action": _(reason),
            "changed": changed,
            "count": count,
        }
        left = _("The rest were so already, or it does not apply to them.") if changed < count else ""
        self.message_user(request, f"{said} {left}".strip())
