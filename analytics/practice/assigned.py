"""The problems of assignments and checks, as an activity on the play page."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from analytics.learning.catalog import PATTERNS
from analytics.practice.exercises import marked
from analytics.practice.kinds.api import Order, Puzzle
from analytics.practice.kinds.typed import TYPED
from analytics.practice.showing import shown
from classroom.common.errors import CannotDo
from classroom.common.locks import reread
from classroom.lessons import levels
from classroom.models import AssignedWork, Exercise, Scoring, SignIn
from classroom.pages.student_requests import activity, for_student, posted_number
from classroom.practice import assigned
from classroom.practice.views import posted_move
from games.engine.arithmetic.errors import errors_at
from games.engine.arithmetic.topics.checks import check_problems
from games.engine.mystic import questions
from games.engine.mystic.snapshots import EMPTY
from games.store import SECURE_RANDOM

# A level can have fewer different problems than an assignment asks for.
TRIES_FOR_A_NEW_ONE = 6
TESTS_ONE_IN = 2


@for_student
@require_POST
def problem(request: HttpRequest, current: SignIn, work_id: int) -> HttpResponse:
    return _next_step(request, current, assigned.open_work(current, work_id))


@for_student
@require_POST
def answer(request: HttpRequest, current: SignIn, work_id: int) -> HttpResponse:
    work = assigned.open_work(current, work_id)
    exercise = work.exercises.filter(pk=posted_number(request, "problem")).first()
    if exercise is None:
        raise CannotDo(_("That puzzle is no longer open."))
    if "give_up" in request.POST:
        assigned.answer_problem(current, exercise, None, is_right=False)
    else:
        assert TYPED.read_answer is not None
        move = TYPED.read_answer(posted_move(request))
        questions.check_form(questions.restore(exercise.snapshot, EMPTY), move["text"])
        assigned.answer_problem(current, exercise, move, is_right=marked(exercise, move).is_right)
    if work.assignment.is_check:
        return _next_step(request, current, reread(work))
    return _show(request, reread(work), reread(exercise))


def _next_step(request: HttpRequest, current: SignIn, work: AssignedWork) -> HttpResponse:
    assignment = work.assignment
    if assignment.is_played:
        raise CannotDo(_("That assignment is not open now."))
    if work.answers >= assignment.amount:
        return activity(request, "analytics/practice/finished.html", {"work": work})
    exercise = assigned.open_problem(work)
    if exercise is None:
        puzzle = _of_check(work) if assignment.is_check else _at_own_level(current, work)
        details = {"kind": TYPED.key, "source": "assigned", "aim": None, "lure": puzzle.lure}
        exercise = assigned.set_problem(current, work, TYPED.game.key, puzzle.snapshot, details)
    if assignment.is_check and exercise.done_at is not None:
        # Another tab has answered it meanwhile, and a check shows no results.
        return _next_step(request, current, reread(work))
    return _show(request, work, exercise)


def _of_check(work: AssignedWork) -> Puzzle:
    check, choice = work.assignment, work.assignment.choice
    assert choice is not None
    asked, right = check_problems(choice.topic.key, check.form)[work.answers]
    mark, has_negatives = check.school_class.decimal_sign, choice.at().has_negatives
    return Puzzle(questions.snapshot_of(asked.match, right, mark, has_negatives=has_negatives))


def _at_own_level(current: SignIn, work: AssignedWork) -> Puzzle:
    assignment, choice = work.assignment, work.assignment.choice
    assert choice is not None
    needs = levels.needs_of(current.student, choice)
    level = needs.level or choice.level
    if assignment.scoring == Scoring.ACCURACY:
        # A harder level would cost a strong student marks.
        level = min(level, choice.level)
    order = Order(0, assigned.options_for(assignment, TYPED.game), level=level)
    errors = errors_at(choice.at(level), needs.errors) if work.answers % TESTS_ONE_IN else []
    earlier = list(work.exercises.values_list("snapshot__problem", flat=True))
    for _try in range(TRIES_FOR_A_NEW_ONE):
        puzzle = _draw(order, errors)
        if puzzle.snapshot["problem"] not in earlier:
            break
    return puzzle


def _draw(order: Order, errors: Sequence[str]) -> Puzzle:
    """If it can be found, it is one in which one of these errors would show."""
    rng = SECURE_RANDOM
    telling = TYPED.probe(PATTERNS[rng.choice(errors)], order, rng) if errors else None
    return telling or TYPED.make(order, rng)


def _show(request: HttpRequest, work: AssignedWork, exercise: Exercise) -> HttpResponse:
    context, board = shown(exercise)
    context |= {"work": work, "number": work.answers + (exercise.done_at is None)}
    return activity(request, "analytics/practice/assigned.html", context, board)
