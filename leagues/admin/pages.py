"""What custom admin views share."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.template.response import TemplateResponse


def admin_page(model_admin: admin.ModelAdmin, request: HttpRequest, template: str, **context: Any) -> Any:
    """A custom page under a model's list, with admin's frame around it."""
    frame = model_admin.admin_site.each_context(request) | {"opts": model_admin.opts}
    return TemplateResponse(request, f"admin/cima/{template}", frame | context)


def require(request: HttpRequest, *permissions: str) -> None:
    if not request.user.has_perms(permissions):
        raise PermissionDenied
