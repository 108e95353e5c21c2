"""Downloading everything that is stored about a student, a class or oneself."""

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET

from classroom import access
from classroom.exports.files import Export, export_of


@require_GET
def export_student(request: HttpRequest, student_id: int) -> HttpResponse:
    return _download(export_of(access.own_student(request, student_id)))


@require_GET
def export_class(request: HttpRequest, class_id: int) -> HttpResponse:
    return _download(export_of(access.school_class(request, class_id)))


@require_GET
def export_account(request: HttpRequest) -> HttpResponse:
    return _download(export_of(access.teacher(request)))


def _download(export: Export) -> HttpResponse:
    content_type = "application/zip" if export.name.endswith(".zip") else "application/json"
    response = HttpResponse(export.content, content_type=content_type)
    response["Content-Disposition"] = content_disposition_header(True, export.name) or ""
    return response
