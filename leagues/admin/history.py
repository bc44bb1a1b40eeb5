"""History in admin: a row's versions, going back to one, and the deleted rows."""

from collections.abc import Container
from itertools import pairwise
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied, ValidationError
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Exists, Model, OuterRef, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from leagues.admin.pages import admin_page
from leagues.tracking.deletions import missing_targets, restore_dependants
from leagues.tracking.edit_conflicts import shown, version_of
from leagues.tracking.history import DELETED

RECORDS_PER_PAGE = 50
DELETED_PER_PAGE = 200


class HistoryAdmin(admin.ModelAdmin):
    """In place of SimpleHistoryAdmin, whose revert form saves for anyone who may view."""

    def get_urls(self) -> list[URLPattern]:
        view, name = self.admin_site.admin_view, f"{self.opts.app_label}_{self.opts.model_name}"
        return [
            path("deleted/", view(self.deleted_view), name=f"{name}_deleted"),
            path("revert/<int:record_id>/", view(require_POST(self.revert_view)), name=f"{name}_revert"),
            path("restore/", view(require_POST(self.restore_view)), name=f"{name}_restore"),
            *super().get_urls(),
        ]

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if not object_id.isdecimal():
            raise Http404
        row = self.get_object(request, object_id)
        records = self.model.history.filter(id=object_id).select_related("history_user")
        if not row and not records.exists():
            raise Http404
        page = Paginator(records, RECORDS_PER_PAGE).get_page(request.GET.get("p"))
        with_one_older = [*records[max(page.start_index() - 1, 0) : page.end_index() + 1], None]
        versions = [(new, changes(old, new)) for new, old in pairwise(with_one_older)][:RECORDS_PER_PAGE]
        return admin_page(
            self,
            request,
            "history.html",
            title=_("History of %s") % (row or as_it_was(records[0])),
            row=row,
            version=version_of(row) if row else "",
            page=page,
            versions=versions,
            may_revert=self.has_change_permission(request) if row else self.has_add_permission(request),
        )

    def deleted_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        records = self.deletions()
        related = [field.name for field in self.opts.concrete_fields if field.is_relation]
        records = records.prefetch_related("history_user", *related)
        page = Paginator(records, DELETED_PER_PAGE).get_page(request.GET.get("p"))
        return admin_page(
            self,
            request,
            "deleted.html",
            title=_("Deleted: %s") % self.opts.verbose_name_plural,
            page=page,
            deleted=[(record, as_it_was(record)) for record in page],
            may_restore=self.has_add_permission(request),
        )

    def deletions(self) -> QuerySet[Any]:
        """The last record of each row that is deleted now."""
        later = self.model.history.filter(id=OuterRef("id"), pk__gt=OuterRef("pk"))
        return self.model.history.filter(~Exists(later), history_type=DELETED)

    @transaction.atomic
    def revert_view(self, request: HttpRequest, record_id: int) -> HttpResponse:
        record = get_object_or_404(self.model.history, pk=record_id)
        current = self.model.objects.select_for_update(no_key=True).filter(pk=record.id).first()
        if not (self.has_change_permission(request) if current else self.has_add_permission(request)):
            raise PermissionDenied
        if request.POST.get("version", "") != (version_of(current) if current else ""):
            stale = _("Someone changed it after you opened the page. Look again first.")
            self.message_user(request, _("Not reverted. %s") % stale, messages.ERROR)
        elif row := self.go_back(request, record, current, undo="undo" in request.POST):
            done = _("Reverted: %s.") if current else _("Restored: %s.")
            self.message_user(request, done % row, messages.SUCCESS)
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_history", record.id)

    @transaction.atomic
    def restore_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        ticked = " ".join(request.POST.getlist("all" if "all" in request.POST else "record")).split()
        ids = [pk for pk in ticked[:DELETED_PER_PAGE] if pk.isdecimal()]
        records = self.deletions().filter(pk__in=ids).exclude(id__in=self.model.objects.all())
        together = {record.id for record in records}
        restored = sum(bool(self.go_back(request, record, None, together=together)) for record in records)
        counts = {"restored": restored, "chosen": len(ids)}
        level = messages.SUCCESS if restored else messages.WARNING
        self.message_user(request, _("Restored %(restored)s of %(chosen)s.") % counts, level)
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_deleted")

    def check_return(self, request: HttpRequest, row: Any, together: Container[int]) -> None:
        """Raise ValidationError if a row may not come back so. `together` has the ids restored with it."""
        row.full_clean()

    def go_back(
        self,
        request: HttpRequest,
        record: Any,
        current: Any,
        undo: bool = False,
        together: Container[int] = (),
    ) -> Model | None:
        """Save a row as a record has it or, to undo, with just that record's changes taken back."""
        fields = [field.name for field in (*self.opts.concrete_fields, *self.opts.many_to_many)]
        row, when = record.instance, f"{record.history_date:%Y-%m-%d %H:%M} UTC"
        reason = _("Reverted to the version of %s") % when
        if undo and current and (before := record.prev_record):
            row, fields, record = current, record.diff_against(before).changed_fields, before
            reason = _("Undid the change of %s") % when
            for field in self.opts.concrete_fields:
                if field.name in fields:
                    setattr(row, field.attname, getattr(record, field.attname))
        row._state.adding, row._change_reason = current is None, reason
        try:
            if gone := missing_targets(row):
                name = getattr(as_it_was(record), gone[0].name)
                raise ValidationError(_("%s has been deleted or merged. Restore that first.") % name)
            self.check_return(request, row, together)
        except ValidationError as error:
            why = f"{as_it_was(record)}: {' '.join(error.messages)}"
            self.message_user(request, _("Not reverted. %s") % why, messages.ERROR)
            return None
        if not current and (lost := restore_dependants(row)):
            words = {"row": row, "kinds": ", ".join(sorted(set(lost)))}
            left_out = _("Some of what went with %(row)s no longer fits, and was left out: %(kinds)s.")
            self.message_user(request, left_out % words, messages.WARNING)
        self.save_model(request, row, None, change=current is not None)
        # The record of a deletion is made when the row's links are already gone.
        linking = record.prev_record if record.history_type == DELETED else record
        for field in self.opts.many_to_many:
            if field.name in fields and linking:
                linked = getattr(linking, field.name).values(field.m2m_reverse_field_name())
                getattr(row, field.name).set(field.related_model._base_manager.filter(pk__in=linked))
        self.log_change(request, row, reason)
        return row


def as_it_was(record: Any) -> Model:
    """A version of a row, able to name the rows it pointed to even if they are gone."""
    row = record.instance
    for field in row._meta.concrete_fields:
        if field.is_relation and (pk := field.value_from_object(row)):
            try:
                related = getattr(record, field.name)
            except ObjectDoesNotExist:
                related = None
            if related is None:
                history = getattr(field.related_model, "history", None)
                last = history and history.filter(id=pk).first()
                related = last.instance if last else field.related_model(pk=pk, name=_("(deleted)"))
            setattr(row, field.name, related)
    return row


def changes(old: Any, new: Any) -> list[tuple[str, str, str]]:
    """Each field that differs between two records, with its former and its new value."""
    if old is None:
        return []
    fields = map(new.instance_type._meta.get_field, new.diff_against(old).changed_fields)
    return [(capfirst(field.verbose_name), value_in(old, field), value_in(new, field)) for field in fields]


def value_in(record: Any, field: Any) -> str:
    if field.many_to_many:
        names = getattr(record, field.name).values_list(f"{field.m2m_reverse_field_name()}__name", flat=True)
        return ", ".join(sorted(filter(None, names))) or _("empty")
    return shown(getattr(as_it_was(record) if field.is_relation else record, field.name), field)
