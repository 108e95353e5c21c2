from django.db import models

from classroom.models.assignments import AssignedWork
from classroom.models.classes import Student
from classroom.models.sessions import ClassSession
from games.models import Table


class SessionTable(models.Model):
    """A table's place in a class session."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="in_session")
    class_session = models.ForeignKey(ClassSession, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    # The teacher gave it a game of its own, which a rematch keeps.
    has_own_game = models.BooleanField(default=False)
    # A student began it against the computer. It gives way when the teacher seats them.
    is_solo = models.BooleanField(default=False)
    # For a solo game that was begun for an assignment.
    work = models.ForeignKey(AssignedWork, models.SET_NULL, null=True, related_name="tables")
    # The teams that play at one time share a clock and a goal. Null for any other table.
    round = models.PositiveSmallIntegerField(null=True)
    # Null unless its result counts in the lesson's tournament.
    tournament_round = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["class_session", "number"], name="one_table_per_number")
        ]


class ComputerStandIn(models.TextChoices):
    """For how long a computer plays for a student who still holds the seat."""

    UNTIL_ONLINE = "until_online"
    UNTIL_ASKED = "until_asked"


class Seat(models.Model):
    """A student at a table for a range of its moves, since seats change hands."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    # Null once the student is erased, which leaves their classmates' games whole.
    student = models.ForeignKey(Student, models.SET_NULL, null=True, related_name="seats")
    partner = models.ForeignKey(Student, models.SET_NULL, null=True, related_name="shared_seats")
    # Whose work these moves are: nobody's for a pair, and whoever the teacher says.
    credited_to = models.ForeignKey(
        Student, models.SET_NULL, null=True, related_name="credited_seats"
    )
    first_move = models.PositiveIntegerField(default=1)
    # Null while the student still holds the seat.
    last_move = models.PositiveIntegerField(null=True)
    cover = models.CharField(max_length=15, choices=ComputerStandIn, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["table", "student"],
                condition=models.Q(last_move=None),
                name="one_seat_at_a_time",
            ),
            models.UniqueConstraint(
                fields=["table", "number"], condition=models.Q(last_move=None), name="one_holder"
            ),
        ]

    @property
    def is_void(self) -> bool:
        """One student's login, whose moves count for nobody."""
        return self.student_id is not None and not (self.partner_id or self.credited_to_id)

    def includes(self, move_number: int) -> bool:
        has_left = self.last_move is not None and move_number > self.last_move
        return self.first_move <= move_number and not has_left
