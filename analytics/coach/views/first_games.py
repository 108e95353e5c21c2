"""A first game. Nothing is stored: the moves so far travel in its form, and are checked again."""

import orjson
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from classroom.common import attendance
from classroom.common.errors import CannotDo
from classroom.live import protocol
from classroom.models import SignIn
from classroom.pages.student_requests import activity, for_student, posted_number
from classroom.pages.table_views import view_message
from classroom.practice.views import posted_move
from games.engine.api import CHILD, AnyGame
from games.engine.catalog import GAMES
from games.engine.first_game import MOST_MOVES, FirstGame, TryAgain

# After this many wrong tries at one step, the board points to a move that will do.
MISSES_BEFORE_SHOWING = 2


@for_student
def first_game(request: HttpRequest, current: SignIn, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    now, reason, misses, boards = FirstGame.begin(GAMES[game]), None, 0, 0
    if request.method == "POST":
        now, boards = _so_far(request, GAMES[game]), posted_number(request, "boards")
        try:
            now = now.after(posted_move(request))
        except TryAgain as wrong:
            # A fresh board has nothing picked, so the child need not undo their try.
            reason, misses, boards = wrong.reason, posted_number(request, "misses") + 1, boards + 1

    names = [attendance.person(current.class_session, current.student).label, _("Coach")]
    board = view_message(now.position, CHILD, names)
    board |= {"table": f"first-game-{game}-{boards}", "coached": True}
    if now.step and (now.step.is_shown or misses >= MISSES_BEFORE_SHOWING):
        board["suggested"] = now.step.example
    context = {
        "game": GAMES[game],
        "step": now.step,
        "ending": None if now.step else now.ending,
        "reason": reason,
        "so_far": orjson.dumps({"moves": now.moves}).decode(),
        "misses": misses,
        "boards": boards,
    }
    return activity(request, "analytics/coach/first_game.html", context, board)


def _so_far(request: HttpRequest, game: AnyGame) -> FirstGame:
    lost = CannotDo(_("This game has lost its place. Close it, and start it again."))
    moves = protocol.decode(request.POST.get("so_far", "")).get("moves")
    if not isinstance(moves, list) or len(moves) > MOST_MOVES:
        raise lost
    now = FirstGame.begin(game)
    try:
        for move in moves:
            now = now.after(move)
    except TryAgain as wrong:
        raise lost from wrong
    return now
