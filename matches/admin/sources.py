"""The state of the public sources, and the two lists that a sync leaves for editors."""

from typing import Any, cast

from django.contrib import admin
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join
from django.views.decorators.http import require_POST

from leagues.admin_pages import require
from leagues.models import DistinctPair, Team
from matches.models.sources import Disagreement, SourceFile, SourceName, SyncedMatch
from matches.sources.catalogue import BY_SLUG, SOURCES
from matches.sources.facts import grouped
from matches.sources.tasks import queue_sync, sync_jobs

MOST_UNREAD_SHOWN = 500


class WrittenBySync(admin.ModelAdmin):
    """Editors act on these rows from the list, and never add, edit or delete one."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj is None and super().has_change_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        title = str(self.opts.verbose_name_plural).capitalize()
        return super().changelist_view(request, {"title": title} | (extra_context or {}))


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[tuple[str, str]]:
        return [("failing", "Failing"), ("unread", "With unread lines")]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return {"failing": queryset.failing(), "unread": queryset.exclude(unread=[])}.get(self.value() or "")


@admin.register(SourceFile)
class SourceFileAdmin(WrittenBySync):
    list_display = ["__str__", "state", "competition", "rows", "unread_count", "changed_at"]
    list_filter = [StateFilter, "source"]
    search_fields = ["address", "competition"]
    fields = ["link", "competition", "state", "rows", "checked_at", "changed_at", "unread_lines"]
    ordering = ["-error", "source", "competition", "address"]
    list_per_page = 50
    actions = ["accept_shorter"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[SourceFile]:
        return super().get_queryset(request).defer("packed")

    def get_urls(self) -> list[URLPattern]:
        sync = self.admin_site.admin_view(require_POST(self.sync_view))
        return [path("sync/", sync, name="sync_sources"), *super().get_urls()]

    def sync_view(self, request: HttpRequest) -> HttpResponse:
        require(request, "matches.sync_sources")
        queue_sync(request.user)
        return redirect("admin:matches_sourcefile_changelist")

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        files = grouped(self.get_queryset(request), lambda file: file.source)
        sources = [
            {
                "source": source,
                "files": len(files[source.slug]),
                "failing": sum(bool(file.error) for file in files[source.slug]),
                "rows": sum(file.rows for file in files[source.slug]),
                "unread": sum(len(file.unread) for file in files[source.slug]),
            }
            for source in SOURCES
        ]
        return super().changelist_view(request, {"sources": sources, "job": sync_jobs().first()})

    def has_sync_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("matches.sync_sources")

    @admin.action(description="Sync, accepting that these files have lost matches", permissions=["sync"])
    def accept_shorter(self, request: HttpRequest, files: QuerySet[SourceFile]) -> None:
        files.update(rows=0)
        queue_sync(request.user)

    @admin.display(ordering="error")
    def state(self, file: SourceFile) -> str:
        if not file.error:
            return format_html('<span class="badge good">{}</span>', "Good")
        fallback = "The last good copy stays in use." if file.sha256 else ""
        return format_html('<span class="badge bad">Failing</span> {} {}', file.error, fallback)

    def link(self, file: SourceFile) -> str:
        return format_html('<a href="https://{}">{} at {}</a>', file.address, file, BY_SLUG[file.source].name)

    @admin.display(description="unread lines")
    def unread_count(self, file: SourceFile) -> int | str:
        return len(file.unread) or ""

    def unread_lines(self, file: SourceFile) -> str:
        context = {"lines": file.unread[:MOST_UNREAD_SHOWN], "total": len(file.unread)}
        return render_to_string("admin/matches/sourcefile/unread.html", context)


@admin.register(SourceName)
class SourceNameAdmin(WrittenBySync):
    list_display = ["club", "suggestions", "country"]
    list_display_links = None
    fields = ["name", "country", "team"]
    actions = ["keep_apart"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[SourceName]:
        waiting = super().get_queryset(request).filter(pk__in=SourceName.objects.to_review())
        return waiting.select_related("team").prefetch_related("resembles")

    @admin.display(description="new club", ordering="name")
    def club(self, name: SourceName) -> str:
        return format_html(
            '<a href="{}">{}</a>', reverse("admin:leagues_team_change", args=[name.team_id]), name.team
        )

    @admin.display(description="if it is the same club")
    def suggestions(self, name: SourceName) -> str:
        links = (
            (reverse("admin:merge_clubs", query={"keep": other.pk, "drop": name.team_id}), other)
            for other in name.resembles.all()
        )
        return format_html_join("", '<a class="line" href="{}">Merge into {}</a>', links)

    @admin.action(description="Keep as clubs of their own", permissions=["change"])
    def keep_apart(self, request: HttpRequest, names: QuerySet[SourceName]) -> None:
        for name in names:
            for other in name.resembles.all():
                DistinctPair.objects.create(first=other, second=cast(Team, name.team))
        queue_sync(request.user)  # It hands back any matches that were counted for the other club.
        self.message_user(request, f"Kept as clubs of their own: {', '.join(map(str, names))}.")


@admin.register(Disagreement)
class DisagreementAdmin(WrittenBySync):
    list_display = ["on_the_site", "versions", "competition"]
    list_display_links = None
    list_select_related = ["match__home", "match__away", "competition"]
    search_fields = ["match__home__name", "match__away__name"]
    fields = ["match", "disagreement"]
    ordering = ["-date"]
    actions = ["settle"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[SyncedMatch]:
        return Disagreement.objects.disagreements()

    @admin.display(ordering="date")
    def on_the_site(self, row: Disagreement) -> str:
        return format_html(
            '<a href="{}">{}</a>', reverse("admin:matches_match_change", args=[row.match_id]), row.match
        )

    @admin.display(description="what the sources say")
    def versions(self, row: Disagreement) -> str:
        return format_html_join("", '<span class="line">{}</span>', zip(row.disagreement.splitlines()))

    @admin.action(description="Settle: the site has these right", permissions=["change"])
    def settle(self, request: HttpRequest, rows: QuerySet[Disagreement]) -> None:
        count = rows.update(settled=F("disagreement"))
        self.message_user(request, f"Settled: {count}. One comes back only if a source says something new.")
