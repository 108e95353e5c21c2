from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from classroom import access
from classroom.actions import sessions
from classroom.records import record_of


@require_POST
def end_table(request: HttpRequest, table_id: int) -> HttpResponse:
    table = access.session_table(request, table_id)
    sessions.end_table(table)
    return redirect("session", table.class_session_id)


def record(request: HttpRequest, table_id: int) -> HttpResponse:
    placed = access.session_table(request, table_id)
    table = placed.table
    content = record_of(table)
    if content is None:
        reason = "ended before play began" if table.ended_at else "is still playing"
        messages.error(request, f"Table {placed.number} {reason}, so it has no record.")
        return redirect("session", placed.class_session_id)
    name = f"{table.game}-{table.created_at:%Y-%m-%d}-table-{placed.number}.json"
    response = JsonResponse(content, json_dumps_params={"ensure_ascii": False})
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
