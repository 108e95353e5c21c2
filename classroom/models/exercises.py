from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom.models.assignments import AssignedWork
from classroom.models.classes import Student
from classroom.models.seats import Seat
from classroom.models.sessions import ClassSession


class ExerciseKind(models.TextChoices):
    SIDE_GUESS = "side_guess", _("Side guess")
    HINT = "hint", _("Hint")
    PRACTICE = "practice", _("Practice")
    VOTE = "vote", _("Answer in a class game")
    ASSIGNMENT = "assignment", _("Assigned problem")
    CHECK = "check", _("Problem in a check")


class Exercise(models.Model):
    """Thinking that changes no table. With the moves, this log is what reports derive from."""

    student = models.ForeignKey(Student, models.CASCADE, related_name="exercises", db_index=False)
    class_session = models.ForeignKey(ClassSession, models.CASCADE, related_name="exercises")
    kind = models.CharField(max_length=10, choices=ExerciseKind)
    game = models.CharField(max_length=20)
    # Names the turn, the step of a hint or the puzzle, each of which comes only once.
    occasion = models.CharField(max_length=64)
    # For one made at a table. The seat says whose work it is.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="exercises")
    # For a problem of an assignment or a check, unless that has been deleted.
    work = models.ForeignKey(AssignedWork, models.SET_NULL, null=True, related_name="exercises")
    # For a puzzle or a vote: a pair did it together, so it is nobody's own work.
    is_shared = models.BooleanField(default=False)

    # What the student could see, as the game's `Exercises.snapshot` writes it. Empty for a hint.
    snapshot = models.JSONField(default=dict)
    # What else there is to know of its kind: a hint's step, how a puzzle was chosen, or whether a
    # vote was sure.
    details = models.JSONField(default=dict)
    # A move. Null for a hint, a vote to pass, and a puzzle that is still open or was given up.
    answer = models.JSONField(null=True)
    # Null for a hint, a vote to pass, and a puzzle that is still open.
    is_right = models.BooleanField(null=True)
    # Null while a puzzle is open. Nothing changes afterward.
    done_at = models.DateTimeField(null=True, default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["student", "kind", "occasion"], name="one_exercise_per_occasion"
            )
        ]
