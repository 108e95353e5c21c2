"""Pages that show whether the server answers, and whether students can reach it."""

import platform
from typing import Any
from urllib.parse import urlsplit

from django import db
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from classroom.common.qr_codes import qr_code
from classroom.server.diagnosis import diagnose


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with db.connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except db.Error:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@login_not_required
def device_check(request: HttpRequest) -> HttpResponse:
    """The test page that a teacher opens on a student's device."""
    return render(request, "classroom/server/device_check.html")


def connection_check(request: HttpRequest) -> HttpResponse:
    return render(request, "classroom/server/connection/check.html", _findings(request))


def findings(request: HttpRequest) -> HttpResponse:
    """The part of the check that keeps itself up to date."""
    return render(request, "classroom/server/connection/_findings.html", _findings(request))


def _findings(request: HttpRequest) -> dict[str, Any]:
    diagnosis = diagnose(request)
    site = diagnosis.student_url
    chosen = request.GET.get("site", "")
    if chosen in [way.url for way in diagnosis.ways_in]:
        site = chosen
    test_url = site + reverse("device-check")
    return {
        "diagnosis": diagnosis,
        "chosen": chosen,
        "site": site,
        "port": urlsplit(site).port or 80,
        "test_url": test_url,
        "qr_code": qr_code(test_url, _("QR code of the test")),
        "system": platform.system(),
    }
