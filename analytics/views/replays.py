"""Stepping through an ended game, and what the projector shows of ended games."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _

from analytics.models import Review
from analytics.reports import talking_points
from analytics.reports.cut_outs import CutOut, is_about_a_sum
from analytics.reports.decisions import Judged
from analytics.reports.replays import anonymous_names, board_at, moment_of
from analytics.reports.scopes import Scope
from classroom import access
from classroom.lessons.records import names_at, player_name, seat_at, seats_of
from classroom.models import Seat, SessionTable
from classroom.pages.table_views import as_plain_json
from games.engine.api import MAX_SEATS
from games.engine.catalog import GAMES
from games.models import Table


def replay(request: HttpRequest, table_id: int) -> HttpResponse:
    placed = access.session_table(request, table_id)
    table = placed.table
    if table.ended_at is None:
        return _not_yet(request, placed)
    seat = _number(request, "seat", 0, table.seat_count - 1)
    number = _number(request, "move", 1, table.version + 1)
    seats = seats_of(table)
    names = names_at(table, seats, min(number, table.version))
    holder = seat_at(seats, seat, number)
    reviews = Review.objects.filter(move__table=table, move__seat=seat)
    decisions = sorted(reviews.values_list("move__number", flat=True))
    review = reviews.filter(move__number=number).first()
    context = _board(table, seat, number, names)
    move = context["moment"].move
    context |= {
        "scope": Scope(placed.class_session.school_class, placed.class_session),
        "placed": placed,
        "seat": seat,
        "name": names[seat],
        "is_void": holder is not None and holder.is_void,
        "mover": names[move.seat] if move and move.seat is not None else "",
        "viewers": _viewers(seats, number),
        "judged": Judged(review) if review else None,
        "end": table.version + 1,
        "earlier_decision": max((each for each in decisions if each < number), default=None),
        "later_decision": min((each for each in decisions if each > number), default=None),
    }
    return render(request, "analytics/replay.html", context)


def discuss(request: HttpRequest, table_id: int) -> HttpResponse:
    placed = access.session_table(request, table_id)
    table = placed.table
    if table.ended_at is None:
        return _not_yet(request, placed)
    number = _number(request, "move", 1, table.version)
    seat = table.moves.get(number=number).seat or 0
    names = anonymous_names(table.seat_count)
    context = _board(table, seat, number, names)
    moment = context["moment"]
    verdict = moment.verdict
    context |= {"name": names[seat], "session": placed.class_session, "verdict": verdict}
    if verdict and is_about_a_sum(verdict):
        # The other players and their codes would only push the target and the hand off the screen.
        alone = table.rules.exercises.alone(moment.position.view(seat), moment.move.body)
        context |= _cut_out(CutOut(table.game, *alone, verdict))
    return render(request, "analytics/discuss.html", context)


def discuss_exercise(request: HttpRequest, exercise_id: int) -> HttpResponse:
    exercise = access.answered_exercise(request, exercise_id)
    rules, answer = GAMES[exercise.game].exercises, exercise.answer
    assert answer is not None
    view = rules.restore(exercise.snapshot)
    context = _cut_out(CutOut(exercise.game, view, answer, rules.judge(view, answer))) | {
        "name": anonymous_names(MAX_SEATS)[view.seat],
        "session": exercise.class_session,
    }
    return render(request, "analytics/discuss.html", context)


def _cut_out(decision: CutOut) -> dict[str, Any]:
    return {
        "game": decision.kind.game,
        "message": as_plain_json(decision.message),
        "verdict": decision.verdict,
        "question": decision.question,
        "solution": decision.solution,
        "is_alone": is_about_a_sum(decision.verdict),
    }


def talk(request: HttpRequest, session_id: int) -> HttpResponse:
    session = access.lesson(request, session_id)
    # It is the class that reads this page.
    translation.activate(session.school_class.language)
    attempts, mark = talking_points.attempts_in(session), session.school_class.decimal_sign
    context = {
        "session": session,
        "mix_up": talking_points.commonest_mix_up(attempts, mark),
        "ways": talking_points.most_ways(attempts, mark),
    }
    return render(request, "analytics/talk.html", context)


def _viewers(seats: list[Seat], number: int) -> list[tuple[Seat, str]]:
    """Each name once. Of someone who held a seat twice, the latest time up to this move."""
    held: dict[tuple[int, str], Seat] = {}
    for seat in seats:
        key = seat.number, player_name(seat)
        if key not in held or seat.first_move <= number:
            held[key] = seat
    return [(seat, name) for (_seat, name), seat in held.items()]


def _board(table: Table, seat: int, number: int, names: list[str]) -> dict[str, Any]:
    moment = moment_of(table, seat, number, names)
    message = as_plain_json(board_at(moment, seat, names))
    return {"table": table, "game": table.rules, "moment": moment, "message": message}


def _number(request: HttpRequest, name: str, least: int, most: int) -> int:
    text = request.GET.get(name, str(least))
    if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
        raise Http404
    return int(text)


def _not_yet(request: HttpRequest, placed: SessionTable) -> HttpResponse:
    reason = _("Table %(number)s has not ended, so it has no replay yet.")
    messages.error(request, reason % {"number": placed.number})
    return redirect("session", placed.class_session_id)
