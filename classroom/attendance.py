"""Who is in a class session, and where."""

from collections.abc import Iterable

from django.db.models import QuerySet

from classroom.models import ClassSession, Seat, Student
from games.models import Table

COMPUTER = "Computer"
ERASED_STUDENT = "A former student"


def by_name(students: Iterable[Student]) -> list[Student]:
    return sorted(students, key=lambda student: (student.name.sort_key, student.namesake))


def joined_students(session: ClassSession) -> QuerySet[Student]:
    return Student.objects.filter(pk__in=session.sign_ins.filter(ended_at=None).values("student"))


def playing_students(session: ClassSession) -> QuerySet[Student]:
    seats = held_seats(session).filter(table__ended_at=None)
    return Student.objects.filter(pk__in=seats.values("student"))


def waiting_students(session: ClassSession) -> QuerySet[Student]:
    return joined_students(session).exclude(pk__in=playing_students(session))


def held_seats(session: ClassSession) -> QuerySet[Seat]:
    return Seat.objects.filter(table__in_session__class_session=session, last_move=None)


def player_names(table: Table) -> list[str]:
    """Who holds each seat now. Prefetch `seats__student` to spare the queries."""
    names = [COMPUTER] * table.seat_count
    for seat in table.seats.all():
        if seat.last_move is None:
            names[seat.number] = seat.student.label if seat.student else ERASED_STUDENT
    return names
