import logging
from functools import partial, wraps
from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.admin.views.autocomplete import AutocompleteJsonView
from django.db import IntegrityError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import path, reverse
from django.utils.translation import gettext_lazy

from leagues.models import Team
from ratings_site.desk.front_page import desk, remove_sample_view
from ratings_site.desk.rating_moves import rating_moves_view
from ratings_site.desk.repeated_posts import once
from ratings_site.desk.unsaved_forms import SIGN_IN_FIELD, database_failed, typed_in, unsaved_page

logger = logging.getLogger(__name__)

SIGNED_OUT = gettext_lazy("Your sign-in ended before this was saved. Sign in to go on.")
APP_ORDER = ["matches", "leagues", "rankings", "auth", "axes"]


class Autocomplete(AutocompleteJsonView):
    def serialize_result(self, obj: Any, to_field_name: str) -> dict[str, str]:
        result = super().serialize_result(obj, to_field_name)
        return result | {"text": obj.label} if isinstance(obj, Team) else result


class CimaAdminSite(admin.AdminSite):
    site_header = site_title = "Cima"
    index_title = gettext_lazy("Desk")
    index_template = "admin/cima/desk.html"

    def get_urls(self) -> list[Any]:
        return [
            path(
                "rating-moves/", self.admin_view(partial(rating_moves_view, site=self)), name="rating_moves"
            ),
            path("remove-sample/", self.admin_view(remove_sample_view), name="remove_sample"),
            *super().get_urls(),
        ]

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        """Every admin view: a form is saved once, and is kept if it cannot be saved."""
        protected = super().admin_view(view, cacheable)

        @wraps(protected)
        def careful(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            respond = partial(protected, request, *args, **kwargs)
            if request.method != "POST":
                return respond()
            try:
                if self.has_permission(request):
                    return once(request, respond)
            except (IntegrityError, InterfaceError, OperationalError) as error:
                logger.exception("A form could not be saved")
                return database_failed(request, error)
            if typed_in(request):
                return unsaved_page(request, SIGNED_OUT, 403, sign_in=AdminAuthenticationForm(request))
            return respond()

        return careful

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        response: Any = super().login(request, extra_context)
        address = request.POST.get("next", "")
        if SIGN_IN_FIELD not in request.POST or not address.startswith(reverse("admin:index")):
            return response
        typed = QueryDict(request.POST[SIGN_IN_FIELD])
        if self.has_permission(request):
            return unsaved_page(request, gettext_lazy("You are signed in again."), 200, address, typed)
        return unsaved_page(request, SIGNED_OUT, 403, address, typed, sign_in=response.context_data["form"])

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return super().index(request, desk(request) | (extra_context or {}))

    def autocomplete_view(self, request: HttpRequest) -> Any:
        return Autocomplete.as_view(admin_site=self)(request)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        place = {label: position for position, label in enumerate(APP_ORDER)}
        apps = super().get_app_list(request, app_label)
        return sorted(apps, key=lambda app: place.get(app["app_label"], len(place)))
