"""The pages for a request that failed. They read nothing from the database."""

import sys
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import translation
from django.views import defaults

from games.live import outage

RETRY_SECONDS = 5


def server_error(request: HttpRequest) -> HttpResponse:
    if not isinstance(sys.exception(), outage.ERRORS):
        return defaults.server_error(request)
    with translation.override(translation.get_language_from_request(request)):
        page = render_to_string("503.html", {"reloads": request.method == "GET"})
    response = HttpResponse(page, status=HTTPStatus.SERVICE_UNAVAILABLE)
    if request.method == "GET":
        response["Refresh"] = RETRY_SECONDS
    return response


def form_refused(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Django's check against forged forms also fails when a proxy hides the real address."""
    fault = _address_fault(request)
    template = "403_address.html" if fault else "403_csrf.html"
    context = {"fault": fault, "public_url": settings.PUBLIC_URL}
    return render(request, template, context, status=HTTPStatus.FORBIDDEN)


def _address_fault(request: HttpRequest) -> str:
    """How the address that the browser used differs from the one that the server sees."""
    origin, host = request.headers.get("Origin", "null"), request.get_host()
    if origin in ("null", f"{request.scheme}://{host}", settings.PUBLIC_URL):
        return ""
    if settings.PUBLIC_URL:
        return "not_public_url"
    return "scheme" if origin == f"https://{host}" else "host"
