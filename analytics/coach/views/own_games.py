"""Looking back at an ended game."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from analytics.coach.own_games import LEAST_MERIT_OF_A_DEDUCTION, OwnGame
from analytics.reports.replays import Moment, board_at
from classroom import access
from classroom.common.errors import CannotDo
from classroom.models import SignIn
from classroom.pages.student_requests import activity, for_student
from games.engine.api import JsonObject
from games.models import MadeBy


@for_student
def last_game(request: HttpRequest, current: SignIn) -> HttpResponse:
    last = access.own_ended_seats(current).order_by("table__ended_at", "pk").last()
    if last is None:
        raise CannotDo(_("You have no finished game to look back at yet."))
    return _after(request, OwnGame(access.own_ended_game(current, last.table_id)))


@for_student
def after_game(request: HttpRequest, current: SignIn, table_id: int) -> HttpResponse:
    return _after(request, OwnGame(access.own_ended_game(current, table_id)))


@for_student
def replay(request: HttpRequest, current: SignIn, table_id: int, number: int) -> HttpResponse:
    own = OwnGame(access.own_ended_game(current, table_id))
    if number not in own.numbers:
        raise Http404
    moment = own.moment(number)
    move = moment.move
    context = {
        "own": own,
        "game": own.table.rules,
        "moment": moment,
        "mover": own.names(number)[move.seat] if move and move.seat is not None else "",
        "was_played_for_them": move and move.seat == own.seat and move.made_by != MadeBy.STUDENT,
        "earlier": max((each for each in own.numbers if each < number), default=None),
        "later": min((each for each in own.numbers if each > number), default=None),
        "next_decision": own.next_decision(number),
        "pressed": request.GET.get("pressed"),
    }
    return activity(request, "analytics/coach/replay.html", context, _board(own, moment))


def _after(request: HttpRequest, own: OwnGame) -> HttpResponse:
    context = {"own": own, "game": own.table.rules}
    if not own.is_reviewed:
        return activity(request, "analytics/coach/after_game.html", context | {"is_early": True})
    best = own.best
    moment = own.moment(best.move.number) if best else None
    context |= {
        "moment": moment,
        "is_deduction": best and best.merit >= LEAST_MERIT_OF_A_DEDUCTION,
        "to_retry": [own.moment(each.move.number) for each in own.to_retry],
    }
    board = _board(own, moment) if moment else None
    return activity(request, "analytics/coach/after_game.html", context, board)


def _board(own: OwnGame, moment: Moment) -> JsonObject:
    board = board_at(moment, own.seat, own.names(moment.number))
    return board | {"table": f"replay-{own.table.pk}", "coached": True}
