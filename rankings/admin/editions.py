from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from leagues.admin.forms import VersionedForm
from leagues.admin.pages import require
from rankings.admin.forms import CHOICE_ERRORS
from rankings.editions.freezing import freeze, reword
from rankings.editions.publishing import publish, require_free_date, set_withdrawn
from rankings.models import Method, SiteSettings
from rankings.models.editions import Edition, EditionError, EditionSchedule
from rankings.public.views.editions import edition_page

WORDS = ["title", "commentary", "title_es", "commentary_es"]
FIT_FOR_A_FEED = RegexValidator(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]",
    _("This holds an invisible control character. Paste it again as plain text."),
    inverse_match=True,
)


class PublishedMethodForm(VersionedForm):
    """Its field is declared, so that admin offers no links to edit or delete the method beside it."""

    method = forms.ModelChoiceField(
        Method.objects.filter(is_published=True), label=_("Method"), error_messages=CHOICE_ERRORS
    )


class EditionForm(PublishedMethodForm):
    freeze_again = forms.BooleanField(
        label=_("Freeze the table again"),
        required=False,
        help_text=_(
            "To take in results entered since this draft was frozen. Another date or method does too."
        ),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.fields.keys() & WORDS:
            self.fields[name].validators.append(FIT_FOR_A_FEED)

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        edition = self.instance
        for name in ("method", "date", *WORDS):
            setattr(edition, name, self.cleaned_data[name])
        try:
            if not edition.pk or {"method", "date", "freeze_again"} & {*self.changed_data}:
                freeze(edition)
            else:
                reword(edition)
            require_free_date(edition.method_id, edition.date)
        except EditionError as error:
            raise ValidationError({"date": str(error)}) from None
        self.cleaned_data["date"] = edition.date  # no later than the method's last day


@admin.register(Edition)
class EditionAdmin(admin.ModelAdmin):
    """Saving leads to the preview, and only the preview publishes."""

    form = EditionForm
    change_form_template = "admin/rankings/edition_form.html"
    list_display = ["heading", "date", "state", "link"]
    list_filter = ["state", ("method", admin.RelatedOnlyFieldListFilter)]
    search_fields = ["title", "title_es", "series", "issue"]
    actions = ["withdraw", "put_back"]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("<int:pk>/preview/", view(self.preview_view), name="rankings_edition_preview"),
            path("<int:pk>/publish/", view(require_POST(self.publish_view)), name="rankings_edition_publish"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Edition]:
        return super().get_queryset(request).defer("details")

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        if request.method == "POST" and object_id.isdecimal():
            # So that it is not published between the check that it is a draft and the save.
            Edition.objects.select_for_update().filter(pk=object_id).exists()
        return super().get_object(request, object_id, from_field)

    def get_fields(self, request: HttpRequest, obj: Edition | None = None) -> Any:
        if obj and not self.has_change_permission(request, obj):
            return ["date", "state", "published_at", "link", *WORDS]
        return ["method", "date", *WORDS, *["freeze_again"] * bool(obj)]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        front = Method.objects.filter(slug=SiteSettings.load().front_slug).first()
        return {"method": front, "date": timezone.localdate()}

    def has_change_permission(self, request: HttpRequest, obj: Edition | None = None) -> bool:
        return super().has_change_permission(request, obj) and (obj is None or obj.is_draft)

    def has_delete_permission(self, request: HttpRequest, obj: Edition | None = None) -> bool:
        return super().has_delete_permission(request, obj) and (obj is None or obj.is_draft)

    def get_view_on_site_url(self, obj: Edition | None = None) -> str | None:
        return obj.get_absolute_url() if obj and obj.state == Edition.State.PUBLISHED else None

    def response_add(self, request: HttpRequest, obj: Edition, post_url_continue: Any = None) -> HttpResponse:
        return self.response_change(request, obj)

    def response_change(self, request: HttpRequest, obj: Edition) -> HttpResponse:
        return redirect("admin:rankings_edition_preview", obj.pk)

    def preview_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(request, "rankings.view_edition")
        edition = get_object_or_404(Edition, pk=pk)
        may_publish = self.has_change_permission(request, edition)
        return edition_page(request, edition, is_preview=True, may_publish=may_publish)

    @transaction.atomic
    def publish_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(request, "rankings.change_edition")
        edition = get_object_or_404(Edition.objects.select_for_update(), pk=pk)
        if edition.is_draft:
            try:
                if request.POST.get("seen") != edition.updated_at.isoformat():
                    raise EditionError(_("It was changed after you opened the preview. Look at it again."))
                publish(edition)
            except EditionError as error:
                messages.error(request, _("Not published. %(reason)s") % {"reason": error})
                return redirect("admin:rankings_edition_change", pk)
            self.log_change(request, edition, edition.get_state_display())
        return redirect(edition)

    @admin.display(description=_("title"))
    def heading(self, edition: Edition) -> str:
        return str(edition)

    @admin.display(description=_("address"))
    def link(self, edition: Edition) -> str:
        if address := self.get_view_on_site_url(edition):
            return format_html('<a href="{0}">{0}</a>', address)
        preview = reverse("admin:rankings_edition_preview", args=[edition.pk])
        return format_html('<a href="{}">{}</a>', preview, _("Preview"))

    @admin.action(description=_("Withdraw"), permissions=["change"])
    def withdraw(self, request: HttpRequest, editions: QuerySet[Edition]) -> None:
        self.move(request, editions.filter(state=Edition.State.PUBLISHED), withdrawn=True)

    @admin.action(description=_("Put back"), permissions=["change"])
    def put_back(self, request: HttpRequest, editions: QuerySet[Edition]) -> None:
        self.move(request, editions.filter(state=Edition.State.WITHDRAWN), withdrawn=False)

    def move(self, request: HttpRequest, editions: QuerySet[Edition], *, withdrawn: bool) -> None:
        done = _("Withdrawn: %(edition)s.") if withdrawn else _("Put back: %(edition)s.")
        for edition in editions:
            try:
                set_withdrawn(edition, withdrawn)
            except EditionError as error:
                messages.error(request, str(error))
            else:
                self.log_change(request, edition, done % {"edition": edition})
                messages.success(request, done % {"edition": edition})
        if not editions:
            messages.warning(request, str(_("That does not apply to any of the editions that you ticked.")))


@admin.register(EditionSchedule)
class EditionScheduleAdmin(admin.ModelAdmin):
    list_display = ["method", "cadence", "days_to_wait"]
    form = PublishedMethodForm
    change_form_template = "admin/cima/change_form.html"
