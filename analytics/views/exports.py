from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone, translation

from analytics.exports import files, rows
from analytics.views.scoping import scope_of

FORMATS = {"csv": files.as_csv, "xlsx": files.as_xlsx}


def export(request: HttpRequest, content: str, extension: str, **ids: int) -> HttpResponse:
    scope = scope_of(request, **ids)
    # Neither is run until it is read.
    contents = {
        "summary": rows.summary_rows(scope),
        "decisions": rows.decision_rows(scope, translation.get_language()),
    }
    if content not in contents or extension not in FORMATS:
        raise Http404
    with translation.override("en"):
        written = FORMATS[extension](contents[content])
    day = timezone.localdate(scope.session.started_at if scope.session else None)
    return files.download(written, scope.school_class.name, f"{day}-{content}", extension)
