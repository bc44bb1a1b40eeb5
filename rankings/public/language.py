"""A reader's language: `?lang=`, else the cookie that it left, else the browser's preference."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language_from_request

A_YEAR = 365 * 24 * 3600


def asked_language(request: HttpRequest) -> str | None:
    code = request.GET.get("lang")
    return code if code in dict(settings.LANGUAGES) else None


def language_of(request: HttpRequest) -> str:
    if code := asked_language(request):
        request.COOKIES[settings.LANGUAGE_COOKIE_NAME] = code  # where LocaleMiddleware will look
    return get_language_from_request(request)


def remember_language(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if code := asked_language(request):
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME, code, A_YEAR, secure=request.is_secure(), samesite="Lax"
        )
        response["Cache-Control"] = "private, no-cache"
    return response
