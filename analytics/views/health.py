import threading
from http import HTTPStatus

from django.contrib.auth.decorators import login_not_required
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from analytics.health import Check, check_proxy, check_server

# Anyone may ask, and a check writes to the database, so askers share one.
FRESH_SECONDS = 2
_checking = threading.Lock()


@login_not_required
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    checks = _checks(request)
    status = _status(checks)
    # Without the request, no part of the page can reach for a database that is down.
    html = render_to_string("analytics/health.html", {**checks, "is_ok": status == HTTPStatus.OK})
    return HttpResponse(html, status=status)


@login_not_required
@require_safe
def as_json(request: HttpRequest) -> HttpResponse:
    checks = _checks(request)
    status = _status(checks)
    each = {
        name: {"ok": check.is_ok, "state": check.state, **check.figures}
        for name, check in checks.items()
    }
    return JsonResponse({"ok": status == HTTPStatus.OK, "checks": each}, status=status)


def _checks(request: HttpRequest) -> dict[str, Check]:
    with _checking:
        checks = cache.get_or_set("health", check_server, FRESH_SECONDS) or {}
    return checks | {"proxy": check_proxy(request)}


def _status(checks: dict[str, Check]) -> HTTPStatus:
    is_ok = all(check.is_ok for check in checks.values())
    return HTTPStatus.OK if is_ok else HTTPStatus.SERVICE_UNAVAILABLE
