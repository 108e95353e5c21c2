import logging
import threading
from collections.abc import Callable
from http import HTTPStatus

from django.contrib.auth.decorators import login_not_required
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.log import log_response
from django.views.decorators.http import require_safe

from analytics.health import Check, check_proxy, check_server

logger = logging.getLogger(__name__)

# Anyone may ask, and a check writes to the database, so askers share one.
FRESH_SECONDS = 2
_checking = threading.Lock()

Checks = dict[str, Check]


@login_not_required
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    def show(checks: Checks, is_ok: bool) -> HttpResponse:
        return render(request, "analytics/health.html", {**checks, "is_ok": is_ok})

    return _answer(request, show)


@login_not_required
@require_safe
def as_json(request: HttpRequest) -> HttpResponse:
    def show(checks: Checks, is_ok: bool) -> HttpResponse:
        each = {
            name: {"ok": check.is_ok, "state": check.state, **check.figures}
            for name, check in checks.items()
        }
        return JsonResponse({"ok": is_ok, "checks": each})

    return _answer(request, show)


def _answer(request: HttpRequest, show: Callable[[Checks, bool], HttpResponse]) -> HttpResponse:
    with _checking:
        checks = cache.get_or_set("health", check_server, FRESH_SECONDS) or {}
    checks = checks | {"proxy": check_proxy(request)}
    failed = [f"{name} {check.state}" for name, check in checks.items() if not check.is_ok]
    response = show(checks, not failed)
    if failed:
        response.status_code = HTTPStatus.SERVICE_UNAVAILABLE
        # In place of Django's own line, which would not say what is wrong.
        what = ", ".join(failed)
        log_response("Not healthy: %s.", what, response=response, logger=logger, level="warning")
    return response
