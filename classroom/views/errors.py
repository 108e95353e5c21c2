"""The page for a request that failed. It reads nothing from the database."""

import sys
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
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
