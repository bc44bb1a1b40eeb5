"""The state of each source and of its files."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from leagues.admin.pages import require
from leagues.tracking.revision import note_change
from matches.models.sources import NEVER_ASKED_FOR, SourceFile, SwitchedOff
from matches.sources.catalogue import all_sources, lacks_key, switched_on
from matches.tasks import queue_sync, sync_jobs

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
        title = capfirst(self.opts.verbose_name_plural)
        return super().changelist_view(request, {"title": title} | (extra_context or {}))


class StateFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[tuple[str, Any]]:
        return [
            ("failing", _("Failing")),
            ("unread", _("With unread lines")),
            ("waiting", _("Still to load")),
            ("absent", _("Not at the source")),
        ]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        """Most absent files are seasons that were never played, so they are listed only when asked for."""
        states = {
            "failing": queryset.failing(),
            "unread": queryset.exclude(unread=[]),
            "waiting": queryset.still_to_load(),
            "absent": queryset.filter(is_absent=True),
        }
        return states.get(self.value() or "", queryset.exclude(is_absent=True, sha256=""))


class SourceFilter(admin.SimpleListFilter):
    title = _("source")
    parameter_name = "source"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[tuple[str, str]]:
        return [(source.slug, source.name) for source in all_sources()]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(source=self.value()) if self.value() else queryset


@admin.register(SourceFile)
class SourceFileAdmin(WrittenBySync):
    list_display = ["name", "state", "rows", "unread_count"]
    list_filter = [StateFilter, SourceFilter]
    search_fields = ["address", "competition"]
    fields = ["link", "author", "state", "rows", "checked_at", "changed_at", "unread_lines"]
    ordering = ["-failures", "-changed_at"]
    list_per_page = 50
    actions = ["ask_again", "accept_shorter"]

    class Media:
        css = {"all": ["admin/sources.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[SourceFile]:
        return SourceFile.objects.light()

    def get_urls(self) -> list[URLPattern]:
        sync, switch = (self.admin_site.admin_view(require_POST(view)) for view in (self.sync, self.switch))
        return [
            path("sync/", sync, name="sync_sources"),
            path("switch/<slug:slug>/", switch, name="switch_source"),
            *super().get_urls(),
        ]

    def sync(self, request: HttpRequest) -> HttpResponse:
        require(request, "matches.sync_sources")
        queue_sync(request.user)
        return redirect("admin:matches_sourcefile_changelist")

    def switch(self, request: HttpRequest, slug: str) -> HttpResponse:
        require(request, "matches.sync_sources")
        if not (source := next((each for each in all_sources() if each.slug == slug), None)):
            raise Http404
        if request.POST.get("to") == "off":
            SwitchedOff.objects.get_or_create(source=slug)
            message = gettext("%(source)s is switched off. The matches that it gave stay.")
        else:
            SwitchedOff.objects.filter(source=slug).delete()
            message = gettext("%(source)s is switched on, and will be asked at the next sync.")
        note_change()  # The data page lists the sources in use.
        messages.success(request, message % {"source": source.name})
        return redirect("admin:matches_sourcefile_changelist")

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"sources": source_states(), "job": sync_jobs().first()})

    def has_sync_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("matches.sync_sources")

    @admin.action(description=_("Ask for these files again"), permissions=["sync"])
    def ask_again(self, request: HttpRequest, files: QuerySet[SourceFile]) -> None:
        files.update(checked_at=None)
        queue_sync(request.user)

    @admin.action(description=_("Accept that these files have lost results"), permissions=["sync"])
    def accept_shorter(self, request: HttpRequest, files: QuerySet[SourceFile]) -> None:
        files.update(results=0, checked_at=None)
        queue_sync(request.user)

    @admin.display(description=_("file"), ordering="address")
    def name(self, file: SourceFile) -> str:
        return str(file)

    @admin.display(description=_("state"), ordering="failures")
    def state(self, file: SourceFile) -> str:
        if file.error:
            fallback = gettext("The last good copy stays in use.") if file.sha256 else ""
            return format_html('<span class="badge bad">{}</span> {} {}', _("Failing"), file.cause, fallback)
        if file.sha256:
            return format_html('<span class="badge good">{}</span>', _("Good"))
        label = _("Not at the source") if file.is_absent else _("Still to load")
        return format_html('<span class="badge">{}</span>', label)

    @admin.display(description=_("address"))
    def link(self, file: SourceFile) -> str:
        return format_html('<a href="{0}" rel="noreferrer">{0}</a>', file.served_from or file.address)

    @admin.display(description=_("unread lines"))
    def unread_count(self, file: SourceFile) -> int | str:
        return len(file.unread) or ""

    @admin.display(description=_("unread lines"))
    def unread_lines(self, file: SourceFile) -> str:
        context = {"lines": file.unread[:MOST_UNREAD_SHOWN], "total": len(file.unread)}
        return render_to_string("admin/matches/sourcefile/unread.html", context)


def source_states() -> list[dict[str, Any]]:
    by_source = SourceFile.objects.order_by().values("source")
    counted = by_source.annotate(
        matches=Sum("rows"),
        failing=Count("pk", filter=~Q(error="")),
        waiting=Count("pk", filter=NEVER_ASKED_FOR),
        loaded=Count("pk", filter=~Q(sha256="")),
    )
    counts, sources = {row["source"]: dict(row) for row in counted}, all_sources()
    on = switched_on(sources)
    return [
        counts.get(source.slug, {})
        | {"source": source, "is_on": source.slug in on, "lacks_key": lacks_key(source)}
        for source in sources
    ]
