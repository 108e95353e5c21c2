import math
from collections.abc import Sequence

from django.db import transaction

from classroom.actions.sessions import lock_open_session, mark_changed
from classroom.attendance import waiting_students
from classroom.models import ClassSession, Seat, Student
from games import store
from games.engine.api import MAX_SEATS, MIN_SEATS


@transaction.atomic
def seat_students(session: ClassSession) -> None:
    """Start games, with seats drawn at random, for all who have joined and are not playing."""
    session = lock_open_session(session)
    students = list(waiting_students(session))
    store.SECURE_RANDOM.shuffle(students)
    for size in table_sizes(len(students)):
        _start_table(session, students[:size])
        students = students[size:]
    mark_changed(session.pk)


def table_sizes(students: int) -> list[int]:
    """As few tables as will do, as evenly filled as can be."""
    tables = math.ceil(students / MAX_SEATS)
    return [len(range(table, students, tables)) for table in range(tables)]


def _start_table(session: ClassSession, students: Sequence[Student]) -> None:
    # None stands for a computer player.
    players: list[Student | None] = [*students, *[None] * (MIN_SEATS - len(students))]
    store.SECURE_RANDOM.shuffle(players)
    computers = [number for number, player in enumerate(players) if player is None]
    table = store.create_table(session.rules, session.options, len(players), computers)
    session.tables.create(table=table, number=session.tables.count() + 1)
    Seat.objects.bulk_create(
        Seat(table=table, number=number, student=player)
        for number, player in enumerate(players)
        if player is not None
    )
