from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from analytics.exports import files, rows
from analytics.views.scoping import scope_of

CONTENTS = {"summary": rows.summary_rows, "decisions": rows.decision_rows}
FORMATS = {
    "csv": (files.as_csv, "text/csv; charset=utf-8"),
    "xlsx": (files.as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


def export(request: HttpRequest, content: str, extension: str, **ids: int) -> HttpResponse:
    scope = scope_of(request, **ids)
    if content not in CONTENTS or extension not in FORMATS:
        raise Http404
    write, content_type = FORMATS[extension]
    response = HttpResponse(write(CONTENTS[content](scope)), content_type=content_type)
    day = timezone.localdate(scope.session.started_at if scope.session else None)
    owner = slugify(scope.school_class.name, allow_unicode=True) or "class"
    name = f"{owner}-{day}-{content}.{extension}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
