"""The class game on the big screen. It shows what the class's seat may know, and no name."""

from typing import Any

import orjson
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from classroom import access
from classroom.class_game import actions, queries
from classroom.class_game.queries import Moment
from classroom.common import attendance
from classroom.common.errors import CannotDo
from classroom.lessons.demo_table import CLASS_SEAT, COMPUTER_SEAT
from classroom.lessons.views.projector import projected_session
from classroom.models import ClassSession, Stage
from classroom.pages.buttons import button, posted_id
from classroom.pages.table_views import as_plain_json, view_message
from classroom.practice.views import posted_move
from classroom.server import addresses
from games.engine.api import JsonObject, Refusal
from games.engine.catalog import TURN_BASED
from games.engine.phrases import Words

MOST_ANSWERS_SHOWN = 6
MOST_HANDS = 999


def page(request: HttpRequest, session_id: int) -> HttpResponse:
    session = projected_session(request, session_id)
    stored = queries.latest_game(session)
    now = Moment(stored) if stored else None
    context: dict[str, Any] = {"session": session, "games": TURN_BASED.values()}
    if now is None or session.class_game_step is None:
        context["unfinished"] = now.stored if now and not now.position.has_ended else None
        context["has_games_in_play"] = attendance.live_tables_in(session).exists()
        return render(request, "classroom/class_game/start.html", context)
    context |= {"now": now, "stage": now.stored.stage, "board": _board(now)}
    if now.is_asking:
        context |= _answers(now)
    elif not now.position.has_ended:
        context["referee"] = _last_verdict(now)
    return render(
        request, "classroom/class_game/projector.html", context | _count(request, session)
    )


def count(request: HttpRequest, session_id: int) -> HttpResponse:
    """The part of the page that keeps itself up to date."""
    session = projected_session(request, session_id)
    return render(request, "classroom/class_game/_count.html", _count(request, session))


@button
def start(request: HttpRequest, session_id: int) -> None:
    session = access.lesson(request, session_id)
    if game := TURN_BASED.get(request.POST.get("game", "")):
        actions.start(session, game)
    else:
        actions.resume(session)


@button
def stop(request: HttpRequest, session_id: int) -> None:
    actions.stop(access.lesson(request, session_id))


@button
def take_step(request: HttpRequest, session_id: int) -> None:
    session, step = access.lesson(request, session_id), posted_id(request, "step")
    if step is None:
        return
    try:
        if request.POST.get("move"):
            actions.enter_move(session, step, posted_move(request), _posted_hands(request))
        else:
            actions.go_on(session, step, _posted_hands(request))
    except Refusal as refusal:
        raise CannotDo(refusal.message) from refusal


def _posted_hands(request: HttpRequest) -> dict[int, int]:
    fields = {number: f"hands-{number}" for number in range(actions.MOST_SUGGESTIONS)}
    hands = {
        number: posted_id(request, name) or 0
        for number, name in fields.items()
        if name in request.POST
    }
    if any(each > MOST_HANDS for each in hands.values()):
        raise Http404
    return hands


def _count(request: HttpRequest, session: ClassSession) -> dict[str, Any]:
    stored = queries.game_in_play(session)
    answered = queries.votes_on(stored).count() if stored else 0
    return {
        "session": session,
        "student_url": addresses.student_url(request),
        "is_thinking": stored is not None and stored.stage == Stage.THINKING,
        "answered": answered,
        "devices": max(queries.devices_in(session), answered),
    }


def _answers(now: Moment) -> dict[str, Any]:
    stage = now.stored.stage
    spread = now.spread(with_votes=stage != Stage.THINKING)
    shown = [
        each
        for place, each in enumerate(spread)
        if place < MOST_ANSWERS_SHOWN or each.suggestion is not None
    ]
    total = sum(each.count for each in spread)
    return {
        "answers": [(each, orjson.dumps(each.move).decode()) for each in shown],
        "total": total,
        "others": total - sum(each.count for each in shown),
        "right": sum(each.count for each in spread if each.is_right),
        "choice": next((each for each in shown if each.is_right or each.is_pass_move), None),
        "reasoning": now.reasoning() if stage == Stage.REVEALED else [],
        "most_hands": MOST_HANDS,
    }


def _last_verdict(now: Moment) -> Words:
    """On the class's move that has just been played."""
    *_earlier, (before, entry, after) = now.stored.history.replay()
    verdict = before.verdict(CLASS_SEAT, entry.move, after)
    return verdict.sentence if verdict else ""


def _board(now: Moment) -> JsonObject:
    message = view_message(now.position, CLASS_SEAT, now.names)
    # The next question is for the class to answer, and not for one tap on the board.
    is_due = not now.is_asking and now.poll is not None
    # At the end the board gets its log back, which tells how the game was won.
    is_bare = not now.position.has_ended
    message |= {"computers": [COMPUTER_SEAT], "watching": is_due, "coached": is_bare}
    return as_plain_json(message)
