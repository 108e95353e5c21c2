"""The class game on a student's device, as an activity on the play page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from classroom.class_game import actions, queries
from classroom.class_game.queries import Moment
from classroom.common.errors import CannotDo
from classroom.common.locks import reread
from classroom.models import SignIn, Stage
from classroom.pages.student_requests import activity, for_student, posted_number
from classroom.practice.views import posted_move
from games.engine.api import JsonObject


@for_student
@require_GET
def question(request: HttpRequest, current: SignIn) -> HttpResponse:
    return _show(request, current)


@for_student
@require_POST
def vote(request: HttpRequest, current: SignIn) -> HttpResponse:
    """A move from the board comes back with the question whether they are sure, and is not kept."""
    step = posted_number(request, "step")
    if "pass" in request.POST:
        actions.vote(current, step, None, is_sure=False)
    elif "sure" in request.POST:
        actions.vote(current, step, posted_move(request), is_sure=request.POST["sure"] == "yes")
    elif step == current.class_session.class_game_step:
        return _show(request, current, posted_move(request))
    return _show(request, current)


def _show(request: HttpRequest, current: SignIn, draft: JsonObject | None = None) -> HttpResponse:
    session = reread(current.class_session)
    stored = queries.game_in_play(session)
    if stored is None:
        raise CannotDo(_("The class is not playing the computer now."))
    now = Moment(stored)
    own = now.votes.filter(student=current.student_id).first() if now.is_asking else None
    context: dict[str, Any] = {"now": now, "stage": stored.stage, "step": session.class_game_step}
    board = None
    if own is not None:
        context["own"] = now.answer_for(own.answer)
    elif stored.stage == Stage.THINKING and draft is not None:
        context["draft"] = now.name_of(now.read_answer(draft)[0])
    elif stored.stage == Stage.THINKING:
        board = _board(now)
    return activity(request, "classroom/class_game/question.html", context, board)


def _board(now: Moment) -> JsonObject:
    assert now.poll is not None
    view = now.exercises.restore(now.exercises.snapshot(now.view, now.poll.aim))
    return {
        "type": "view",
        "table": f"vote-{now.stored.occasion}",
        "version": 0,
        "game": now.stored.game,
        "task": "vote",
        "seat": view.seat,
        "players": now.names,
        "computers": [1 - view.seat],
        "waiting_for": [view.seat],
        "standings": None,
        "ended_early": False,
        "view": view,
    }
