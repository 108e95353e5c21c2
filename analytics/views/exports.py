from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from analytics.exports import files, rows
from analytics.views.scoping import scope_of

FORMATS = {
    "csv": (files.as_csv, "text/csv; charset=utf-8"),
    "xlsx": (files.as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


def export(request: HttpRequest, content: str, extension: str, **ids: int) -> HttpResponse:
    scope = scope_of(request, **ids)
    # Neither is run until it is read.
    contents = {
        "summary": rows.summary_rows(scope),
        "decisions": rows.decision_rows(scope, translation.get_language()),
    }
    if content not in contents or extension not in FORMATS:
        raise Http404
    write, content_type = FORMATS[extension]
    with translation.override("en"):
        response = HttpResponse(write(contents[content]), content_type=content_type)
    day = timezone.localdate(scope.session.started_at if scope.session else None)
    owner = slugify(scope.school_class.name, allow_unicode=True) or "class"
    name = f"{owner}-{day}-{content}.{extension}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
