"""A student's practice puzzles. One is open at a time, and it can be answered once."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.actions.errors import CannotDo
from classroom.actions.locks import locking, locking_sign_in, reread
from classroom.models import Exercise, ExerciseKind, SignIn, Student
from classroom.signals import exercise_done
from games.engine.api import JsonObject

MOST_PUZZLES_A_DAY = 300


def puzzles_of(student: Student) -> QuerySet[Exercise]:
    return student.exercises.filter(kind=ExerciseKind.PRACTICE)


def set_puzzle(
    current: SignIn, game: str, snapshot: JsonObject, details: JsonObject, *, is_shared: bool
) -> Exercise:
    """It takes the place of one that was left open."""
    earlier = puzzles_of(current.student)
    today = earlier.filter(done_at__gt=timezone.now() - timedelta(days=1))
    with locking_sign_in(current):
        if today.count() >= MOST_PUZZLES_A_DAY:
            raise CannotDo(_("That is plenty of puzzles for one day. Come back tomorrow!"))
        earlier.filter(done_at=None).delete()
        # Not a count, since the oldest puzzles go with their lessons.
        last = earlier.order_by("pk").values_list("occasion", flat=True).last()
        return current.student.exercises.create(
            class_session=current.class_session,
            kind=ExerciseKind.PRACTICE,
            game=game,
            occasion=str(int(last or 0) + 1),
            is_shared=is_shared,
            snapshot=snapshot,
            details=details,
            done_at=None,
        )


def answer_puzzle(puzzle: Exercise, answer: JsonObject | None, *, is_right: bool) -> None:
    """None gives it up. The first answer stands."""
    found = Exercise.objects.filter(pk=puzzle.pk)
    given = {"answer": answer} if answer else {}
    with locking(*found.values_list("class_session__school_class", flat=True)):
        if reread(puzzle).done_at is None:
            found.update(**given, is_right=is_right, done_at=timezone.now())
            exercise_done.send(Exercise, exercise=puzzle)
