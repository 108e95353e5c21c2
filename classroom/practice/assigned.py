"""A student's own assignments: what is to do, and storing each problem and game of it."""

import math

from django.utils import timezone
from django.utils.translation import gettext as _

from classroom import access
from classroom.assignments.progress import Progress, progress_in, progress_of
from classroom.common import attendance
from classroom.common.errors import CannotDo
from classroom.common.locks import locking_sign_in, reread
from classroom.lessons import presets
from classroom.models import AssignedWork, Assignment, Exercise, ExerciseKind, Scoring, SignIn, Task
from classroom.practice.actions import start_solo_game
from classroom.signals import exercise_done
from games.engine.api import AnyGame, JsonObject

SHORTEST_GAME, LONGEST_GAME = 3, 30


def to_do(current: SignIn) -> list[Progress]:
    """What is due soonest comes first. Finished work stays, last, until its due date."""
    found = progress_in(access.own_works(current))
    shown = [each for each in found if not (each.is_finished and each.is_past_due)]
    return sorted(
        shown, key=lambda each: (each.is_finished, not each.assignment.is_check, each.work.due_on)
    )


def is_still_to_do(current: SignIn, work_id: int) -> bool:
    return any(each.work.pk == work_id and not each.is_finished for each in to_do(current))


def open_work(current: SignIn, work_id: int) -> AssignedWork:
    work = access.own_works(current).select_related("assignment").filter(pk=work_id).first()
    if work is None:
        raise CannotDo(_("That assignment is not open now."))
    if attendance.person(current.class_session, current.student).partner:
        raise CannotDo(
            _("An assignment is your own work. Do it when you have a device to yourself.")
        )
    if current.class_session.paused_at is not None:
        raise CannotDo(_("The lesson is paused."))
    return work


def open_problem(work: AssignedWork) -> Exercise | None:
    return work.exercises.filter(done_at=None).first()


def set_problem(
    current: SignIn, work: AssignedWork, game: str, snapshot: JsonObject, details: JsonObject
) -> Exercise:
    """It stays until it is answered, on whichever day and device that is."""
    assignment = work.assignment
    with locking_sign_in(current):
        reread(work)
        problem, _is_new = current.student.exercises.get_or_create(
            kind=ExerciseKind.CHECK if assignment.is_check else ExerciseKind.ASSIGNMENT,
            occasion=f"{assignment.link_code}:{assignment.school_class_id}:{work.answers + 1}",
            defaults={
                "class_session": current.class_session,
                "work": work,
                "game": game,
                "snapshot": snapshot,
                "details": details,
                "done_at": None,
            },
        )
    return problem


def answer_problem(
    current: SignIn, problem: Exercise, answer: JsonObject | None, *, is_right: bool
) -> None:
    """None gives it up. The first answer stands, and belongs to the day on which it was given."""
    with locking_sign_in(current):
        fresh = reread(problem)
        work = fresh.work
        if fresh.done_at is not None or work is None or work.is_on_paper:
            return
        fresh.answer, fresh.is_right, fresh.done_at = answer, is_right, timezone.now()
        fresh.class_session = current.class_session
        fresh.save()
        work.answers += 1
        work.right_answers += is_right
        work.last_answer_at = fresh.done_at
        work.was_at_home |= current.class_session.is_home_practice
        work.save()
        exercise_done.send(Exercise, exercise=fresh)


def start_game(current: SignIn, work: AssignedWork) -> None:
    assignment, so_far = work.assignment, progress_of(work)
    if not assignment.is_played or so_far.is_finished:
        raise CannotDo(_("That assignment has no game left to play."))
    session, game = current.class_session, assignment.rules
    options = options_for(assignment, game)
    if assignment.task == Task.MINUTES:
        left = math.ceil(assignment.amount - so_far.amount_done)
        options["game_minutes"] = min(max(left, SHORTEST_GAME), LONGEST_GAME)
        # Harder levels would cost a strong student marks.
        options["climbs"] = assignment.scoring != Scoring.ACCURACY
    start_solo_game(session, current.student, game, session.computer_level, work, options)


def options_for(assignment: Assignment, game: AnyGame) -> JsonObject:
    school_class, choice = assignment.school_class, assignment.choice
    if choice is None:
        age = presets.age_in(school_class.grade) if school_class.grade else None
        return dict(presets.for_age(game, age).options)
    options = presets.topic_preset(game, choice).options | choice.as_options()
    return presets.in_class(game, options, school_class)
