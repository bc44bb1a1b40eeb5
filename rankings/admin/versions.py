from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import URLPattern, path

from rankings.admin.pages.states import RestorePage
from rankings.models import SettingsVersion


@admin.register(SettingsVersion)
class SettingsVersionAdmin(admin.ModelAdmin):
    """A record: nobody adds to it by hand, alters it or deletes from it."""

    change_list_template = "admin/rankings/change_list.html"
    list_display = ["saved_at", "method_name", "author", "reason", "changes"]
    fields = ["saved_at", "method_name", "author", "reason", "is_public", "every_change"]
    list_filter = ["method_name", ("author", admin.RelatedOnlyFieldListFilter)]
    list_per_page = 30
    search_fields = ["reason", "method_name"]

    def get_urls(self) -> list[URLPattern]:
        restore = path(
            "<int:version_id>/restore/", RestorePage.in_admin(), name="rankings_settingsversion_restore"
        )
        return [restore, *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[SettingsVersion]:
        return super().get_queryset(request).select_related("author").defer("state")

    def changes(self, version: SettingsVersion) -> str:
        return render_to_string(
            "admin/rankings/parts/version_changes.html",
            {"version": version, "shown": version.differences[:4]},
        )

    def every_change(self, version: SettingsVersion) -> str:
        return render_to_string(
            "admin/rankings/parts/version_changes.html", {"version": version, "shown": version.differences}
        )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
