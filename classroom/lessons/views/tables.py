"""One table: watching it, its seats and its record."""

from typing import Any

import orjson
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from classroom import access
from classroom.common import attendance
from classroom.common.errors import CannotDo
from classroom.lessons.board.overview import summaries
from classroom.lessons.records import latest_names, record_of
from classroom.lessons.seating.actions import seats
from classroom.models import SessionTable
from classroom.pages.buttons import button, posted_id
from classroom.pages.downloads import as_download
from classroom.pages.table_views import view_message
from games import store


def watch(request: HttpRequest, table_id: int) -> HttpResponse:
    return render(request, "classroom/lessons/watch.html", _seats(request, table_id))


def seat_list(request: HttpRequest, table_id: int) -> HttpResponse:
    return render(request, "classroom/lessons/_seats.html", _seats(request, table_id))


def view(request: HttpRequest, table_id: int) -> HttpResponse:
    """The public's view. Only a post, which no link or bookmark makes, gives a seat's secrets."""
    placed = access.session_table(request, table_id)
    number = posted_id(request, "seat")
    if number is not None:
        _check_seat(placed, number)
    table = placed.table
    position = store.history_of(table, store.moves_of(table)).latest()
    message = view_message(position, number, latest_names(table))
    return HttpResponse(orjson.dumps(message), content_type="application/json")


@button
def end_table(request: HttpRequest, table_id: int) -> None:
    seats.end_table(access.session_table(request, table_id))


@button
def skip_turn(request: HttpRequest, table_id: int, number: int) -> None:
    seats.skip_turn(_table_with_seat(request, table_id, number), number)


@button
def cover(request: HttpRequest, table_id: int, number: int) -> None:
    seats.let_computer_stand_in(_table_with_seat(request, table_id, number), number)


@button
def give_back(request: HttpRequest, table_id: int, number: int) -> None:
    seats.give_back(_table_with_seat(request, table_id, number), number)


@button
def swap(request: HttpRequest, table_id: int, number: int) -> None:
    placed = _table_with_seat(request, table_id, number)
    student_id = posted_id(request, f"student-{number}")
    if student_id is None:
        raise CannotDo(_("First choose a student for that seat."))
    seats.swap(placed, number, access.current_student(request, placed.class_session, student_id))


def record(request: HttpRequest, table_id: int) -> HttpResponse:
    placed = access.session_table(request, table_id)
    table = placed.table
    content = record_of(table)
    if content is None:
        reason = _("Table {number} is still playing, so it has no record.")
        if table.ended_at:
            reason = _("Table {number} ended before play began, so it has no record.")
        messages.error(request, reason.format(number=placed.number))
        return redirect("session", placed.class_session_id)
    name = f"{table.game}-{table.created_at:%Y-%m-%d}-table-{placed.number}.json"
    return as_download(JsonResponse(content, json_dumps_params={"ensure_ascii": False}), name)


def _table_with_seat(request: HttpRequest, table_id: int, number: int) -> SessionTable:
    placed = access.session_table(request, table_id)
    _check_seat(placed, number)
    return placed


def _check_seat(placed: SessionTable, number: int) -> None:
    if number >= placed.table.seat_count:
        raise Http404


def _seats(request: HttpRequest, table_id: int) -> dict[str, Any]:
    placed = access.session_table(request, table_id)
    summary = summaries([table_id]).get(table_id)
    if summary is None:
        raise Http404
    reader = access.teacher(request)
    people = [] if placed.is_solo else attendance.people(placed.class_session, reader)
    signed_in = [each for each in people if each.sign_in]
    return {
        "session": placed.class_session,
        "table": placed.table,
        "summary": summary,
        "others": [
            each for each in signed_in if not each.live_seat or each.live_seat.table_id != table_id
        ],
    }
