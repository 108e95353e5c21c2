"""What the teacher does to one seat. None of it counts against a student."""

from django.db import transaction
from django.utils.translation import gettext as _

from classroom import attendance, plans
from classroom.actions import holders
from classroom.actions.changes import changing
from classroom.actions.errors import CannotDo
from classroom.attendance import Person
from classroom.models import ClassSession, Cover, Seat, SessionTable, Student, Wish
from classroom.signals import credit_changed
from games import controls
from games.engine.phrases import isolated
from games.models import MadeBy, Table


def end_table(table: SessionTable) -> None:
    controls.end_early(table.table_id)


def skip_turn(table: SessionTable, number: int) -> None:
    with changing(table.class_session):
        if not controls.skip_turn(table.table_id, number, MadeBy.TEACHER):
            raise CannotDo(_("That turn is already over, so nothing was skipped."))


def cover(table: SessionTable, number: int) -> None:
    """Let a computer play for a student. One who is offline gets the seat back by returning."""
    with changing(table.class_session) as session:
        holder = _holder(session, _in_play(table), number)
        if holder is not None and holder.seat is not None:
            computers = {number, *holder.seat.table.computer_seats}
            if holder.is_online and len(computers) == holder.seat.table.seat_count:
                raise CannotDo(
                    _("Nobody else plays there, so the game waits for {name}.").format(
                        name=isolated(holder.label)
                    )
                )
            until = Cover.UNTIL_ASKED if holder.is_online else Cover.UNTIL_ONLINE
            set_cover(session, holder.seat, until)


def give_back(table: SessionTable, number: int) -> None:
    with changing(table.class_session) as session:
        for seat in _in_play(table).seats.filter(number=number, last_move=None):
            set_cover(session, seat, None)


def set_cover(locked_session: ClassSession, seat: Seat, until: Cover | None) -> None:
    Seat.objects.filter(pk=seat.pk).update(cover=until or "")
    holders.update_players(locked_session, seat.table_id)


def swap(table: SessionTable, number: int, student: Student) -> None:
    """Put a student in a seat. Whoever held it takes the student's place, at a table or waiting."""
    with changing(table.class_session) as session:
        if table.is_solo:
            raise CannotDo(_("Nobody can join a student’s own game against the computer."))
        leaving = _holder(session, _in_play(table), number)
        coming = attendance.person(session, student)
        if coming.sign_in is None:
            raise CannotDo(
                _("{name} is not signed in on a device of their own.").format(
                    name=isolated(student.label)
                )
            )
        if leaving is not None and leaving.student == student:
            return
        holders.end_solo_games([coming])
        other_seat = None if coming.solo_seat else coming.live_seat
        _check_may_sit(coming, table.table, number)
        if other_seat is not None:
            if leaving is not None:
                _check_may_sit(leaving, other_seat.table, other_seat.number)
            holders.hand_over(session, other_seat.table_id, other_seat.number, leaving)
        elif leaving is not None:
            holders.set_wish(session, leaving.student, Wish.FIRST_GAME)
        holders.hand_over(session, table.table_id, number, coming)


@transaction.atomic
def credit(seat: Seat, student: Student | None) -> None:
    """Say whose work the moves in a seat were. None makes them nobody's."""
    Seat.objects.filter(pk=seat.pk).update(credited_to=student)
    credit_changed.send(Seat, table_id=seat.table_id)


def _in_play(table: SessionTable) -> Table:
    current = Table.objects.get(pk=table.table_id)
    if current.ended_at is not None:
        raise CannotDo(_("The game at table {number} has ended.").format(number=table.number))
    return current


def _holder(session: ClassSession, table: Table, number: int) -> Person | None:
    seat = attendance.holders(table)[number]
    return attendance.person(session, seat.student) if seat and seat.student else None


def _check_may_sit(person: Person, table: Table, number: int) -> None:
    if holders.has_seen_other_seat(person, table.pk, number):
        raise CannotDo(
            _("{name} has held another seat at that table, and knows its secrets.").format(
                name=isolated(person.label)
            )
        )
    if plans.clashes_at(person, table, number):
        raise CannotDo(
            _("{name} is kept apart from somebody at that table.").format(
                name=isolated(person.label)
            )
        )
