from django.db import models
from django.utils import timezone

from classroom import codes
from classroom.models.classes import SchoolClass, Student
from games.engine.api import AnyGame
from games.engine.catalog import GAMES
from games.models import Table


class ClassSession(models.Model):
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="sessions")
    join_code = models.CharField(max_length=16)
    # What the next tables will play.
    game = models.CharField(max_length=20)
    options = models.JSONField()
    # Grows whenever a student's place may have changed, so that sockets know to look again.
    revision = models.PositiveIntegerField(default=0)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["join_code"], condition=models.Q(ended_at=None), name="open_join_code"
            ),
            models.UniqueConstraint(
                fields=["school_class"], condition=models.Q(ended_at=None), name="one_open_session"
            ),
        ]

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def spaced_join_code(self) -> str:
        return codes.spaced(self.join_code)


class SignIn(models.Model):
    """One student in one class session, on one device."""

    class_session = models.ForeignKey(ClassSession, models.CASCADE, related_name="sign_ins")
    student = models.ForeignKey(Student, models.CASCADE, related_name="sign_ins")
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)


class SessionTable(models.Model):
    """A table's place in a class session."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="in_session")
    class_session = models.ForeignKey(ClassSession, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["class_session", "number"], name="one_table_per_number")
        ]


class Seat(models.Model):
    """A student at a table for a range of its moves, since seats change hands."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    # Null once the student is erased, which leaves their classmates' games whole.
    student = models.ForeignKey(Student, models.SET_NULL, null=True, related_name="seats")
    first_move = models.PositiveIntegerField(default=1)
    # Null while the student still holds the seat.
    last_move = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["table", "student"],
                condition=models.Q(last_move=None),
                name="one_seat_at_a_time",
            )
        ]

    def covers(self, move_number: int) -> bool:
        has_left = self.last_move is not None and move_number > self.last_move
        return self.first_move <= move_number and not has_left
