"""Practice, as an activity on the play page."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from analytics.learning.catalog import SKILLS
from analytics.models import Review
from analytics.practice import mistakes
from analytics.practice.choosing import Choice, choose
from analytics.practice.exercises import marked
from analytics.practice.kinds.api import Kind
from analytics.practice.kinds.catalog import KIND_FOR_SKILL, KINDS
from analytics.practice.kinds.typed import TYPED
from analytics.practice.showing import shown
from classroom import access
from classroom.common import attendance
from classroom.common.errors import CannotDo
from classroom.common.locks import reread
from classroom.models import ClassSession, Exercise, SignIn
from classroom.pages.student_requests import activity, for_student, posted_number
from classroom.practice.actions import answer_puzzle, set_puzzle
from classroom.practice.queries import open_puzzles, puzzles_solved
from classroom.practice.views import posted_move
from games.engine.arithmetic.topics.choice import TopicChoice
from games.engine.position import known_fields
from games.store import SECURE_RANDOM


@for_student
@require_POST
def practice(request: HttpRequest, current: SignIn) -> HttpResponse:
    """The open puzzle if it is what was asked for, so that reloading cannot skip a hard one."""
    skill = SKILLS.get(request.POST.get("skill", ""))
    kind = KIND_FOR_SKILL[skill.key] if skill else KINDS.get(request.POST.get("kind", ""))
    is_shared = _is_shared(current)
    for each in open_puzzles(current.student_id):
        if (each.class_session_id, each.is_shared) != (current.class_session_id, is_shared):
            continue
        is_same_skill = each.details["skill"] == (skill.key if skill else None)
        if is_same_skill and (kind is None or each.details["kind"] == kind.key):
            return _show(request, current, each)
    session = current.class_session
    kind = kind or _usual_kind(session)
    choice = choose(current.student, session, kind, SECURE_RANDOM, skill=skill, is_shared=is_shared)
    return _show(request, current, _set(current, choice))


@for_student
@require_POST
def retry(request: HttpRequest, current: SignIn) -> HttpResponse:
    move = access.own_ended_move(current, posted_number(request, "move"))
    review = mistakes.worth_retrying(Review.objects.filter(move=move)).first() if move else None
    if review is None:
        raise CannotDo(_("That moment cannot be tried again."))
    choice = Choice(*mistakes.as_puzzle(review), "retry", move=review.pk)
    return _show(request, current, _set(current, choice))


@for_student
@require_POST
def answer(request: HttpRequest, current: SignIn, puzzle_id: int) -> HttpResponse:
    exercise = access.own_puzzle(current, puzzle_id)
    if exercise is None:
        raise CannotDo(_("That puzzle is no longer open."))
    if "give_up" in request.POST:
        answer_puzzle(exercise, None, is_right=False)
    else:
        kind, sent = KINDS[exercise.details["kind"]], posted_move(request)
        move = kind.read_answer(sent) if kind.read_answer else known_fields(kind.game, sent)
        answer_puzzle(exercise, move, is_right=marked(exercise, move).is_right)
    return _show(request, current, reread(exercise))


def _usual_kind(session: ClassSession) -> Kind:
    """A game already gives a topic's matches, and only typing shows every error."""
    if TopicChoice.in_options(session.options):
        return TYPED
    return next(each for each in KINDS.values() if each.game == session.rules)


def _is_shared(current: SignIn) -> bool:
    on_device = attendance.attendances_of(current.class_session_id, [current.student_id])
    return any(each.plays_with_id == current.student_id for each in on_device)


def _set(current: SignIn, choice: Choice) -> Exercise:
    game, snapshot = choice.kind.game.key, choice.puzzle.snapshot
    return set_puzzle(current, game, snapshot, choice.details(), is_shared=_is_shared(current))


def _show(request: HttpRequest, current: SignIn, exercise: Exercise) -> HttpResponse:
    context, board = shown(exercise)
    solved = puzzles_solved(current.student_id, current.class_session_id)
    context |= {"kinds": KINDS.values(), "solved": len(solved)}
    return activity(request, "analytics/practice/puzzle.html", context, board)
