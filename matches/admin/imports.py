import datetime
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from leagues.admin.pages import require
from matches.admin.uploads import steps
from matches.admin.uploads.choices import ChoicesForm
from matches.admin.uploads.forms import UploadForm
from matches.admin.uploads.preview import span
from matches.intake import Overtaken
from matches.models.imports import Import

DRAFTS_KEPT = datetime.timedelta(days=30)
TO_UNDO = ["matches.change_import", "matches.change_match", "matches.delete_match"]


@admin.register(Import)
class ImportAdmin(admin.ModelAdmin):
    list_display = [
        "name",
        "competition",
        "dates",
        "state",
        "added",
        "changed",
        "unchanged",
        "user",
        "created_at",
    ]
    list_filter = ["state"]
    list_select_related = ["user"]
    search_fields = ["name", "competitions"]
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Import]:
        return super().get_queryset(request).defer("content", "text", "ledger", "preview")

    @admin.display(description=gettext_lazy("Competition"), ordering="competitions")
    def competition(self, record: Import) -> str:
        return Truncator(record.competitions).chars(60)

    @admin.display(description=gettext_lazy("Dates"), ordering="last_date")
    def dates(self, record: Import) -> str:
        return span(record.first_date, record.last_date) if record.first_date else ""

    def get_urls(self) -> list[URLPattern]:
        undo = path("<int:pk>/undo/", self.admin_site.admin_view(self.undo_view), name="matches_import_undo")
        warm_up = path(
            "warm-up/", self.admin_site.admin_view(self.warm_up_view), name="matches_import_warm_up"
        )
        return [undo, warm_up, *super().get_urls()]

    def has_delete_permission(self, request: HttpRequest, obj: Import | None = None) -> bool:
        """Only a draft can be discarded: the rest are the record of what was written."""
        is_draft = obj is not None and obj.state == Import.State.DRAFT and not obj.is_busy
        return is_draft and super().has_delete_permission(request, obj)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        require(request, "matches.add_import")
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if not form.is_valid():
            return self.page(request, "upload", title=_("Upload or paste results"), form=form)
        Import.objects.filter(state=Import.State.DRAFT, created_at__lt=timezone.now() - DRAFTS_KEPT).delete()
        record = form.save(request.user)
        steps.start(steps.preview, record, request.user)
        return redirect("admin:matches_import_change", record.pk)

    def warm_up_view(self, request: HttpRequest) -> HttpResponse:
        """The upload form asks for this while the editor is still choosing a file."""
        require(request, "matches.add_import")
        steps.warm_up()
        return HttpResponse(status=204)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            require(request, "matches.add_import")
        record = self.get_object(request, object_id)
        if record is None:
            messages.warning(request, _("There is no such import. Perhaps it was discarded."))
            return redirect("admin:index")
        is_draft = record.state == Import.State.DRAFT
        if request.method == "POST":
            require(request, "matches.add_import")
            form = ChoicesForm(record, request.POST)
            if is_draft and not record.is_busy:
                if not form.is_valid():
                    messages.error(request, _("One of your choices cannot be used. Please choose again."))
                    return self.record_page(request, record, form)
                self.advance(request, record, form)
            return redirect("admin:matches_import_change", record.pk)
        if record.is_busy:
            response = self.page(request, "progress", title=record.name, record=record)
            response["Refresh"] = "2"
            return response
        return self.record_page(request, record, ChoicesForm(record))

    def record_page(self, request: HttpRequest, record: Import, form: ChoicesForm) -> HttpResponse:
        is_draft = record.state == Import.State.DRAFT
        return self.page(
            request,
            "preview" if is_draft else "outcome",
            title=_("Preview of %s") % record.name if is_draft else record.name,
            record=record,
            preview=record.preview,
            form=form,
            may_import=self.has_add_permission(request),
            may_discard=self.has_delete_permission(request, record),
            may_undo=request.user.has_perms(TO_UNDO),
        )

    def advance(self, request: HttpRequest, record: Import, form: ChoicesForm) -> None:
        """Import what the editor has seen and approved. On any new choice, preview again."""
        seen, text = record.preview, form.edited_text()
        if text:
            record.content = text.encode()
            steps.draft(record.pk).update(content=record.content, text=text)
        if text or "confirm" not in request.POST or form.choices() != record.choices:
            steps.draft(record.pk).update(choices=form.choices())
            steps.start(steps.preview, record, request.user)
            if "confirm" in request.POST:
                messages.warning(
                    request, _("Nothing is imported yet: check the preview of your new choices.")
                )
        elif not seen.get("is_ready") or request.POST["confirm"] != seen["digest"]:
            messages.warning(request, _("Nothing is imported yet: the preview has changed. Check it again."))
        elif seen["warnings"]["count"] and "despite_warnings" not in request.POST:
            messages.error(request, _("Nothing is imported yet: tick the box to accept the warnings."))
        else:
            require(request, *seen["permissions"])
            try:
                steps.start(steps.confirm, record, request.user, approved=seen["digest"])
            except Overtaken as error:
                messages.error(request, str(error))

    def undo_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(request, *TO_UNDO)
        record = get_object_or_404(self.get_queryset(request), pk=pk)
        if record.state == Import.State.DONE and not record.is_busy:
            if request.method != "POST":
                return self.page(
                    request, "undo", title=_("Undo the import of %s?") % record.name, record=record
                )
            steps.start(steps.undo, record, request.user)
        return redirect("admin:matches_import_change", record.pk)

    def page(self, request: HttpRequest, name: str, **context: Any) -> HttpResponse:
        context = {**self.admin_site.each_context(request), "opts": self.opts, **context}
        return TemplateResponse(request, f"admin/matches/import/{name}.html", context)
