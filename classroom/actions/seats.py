"""What the teacher does to one seat. None of it counts against a student."""

from django.utils.translation import gettext as _

from classroom import attendance, plans
from classroom.actions import holders
from classroom.actions.changes import changing, check_on_list, locked, locked_open, mark_changed
from classroom.actions.errors import CannotDo
from classroom.actions.locks import locking, reread
from classroom.attendance import Person
from classroom.models import ClassSession, Cover, Seat, SessionTable, Student, Wish
from classroom.signals import credit_changed
from games import controls
from games.engine.phrases import isolated
from games.models import MadeBy, Table


def end_table(table: SessionTable) -> None:
    with locked(table.class_session):
        controls.end_early(reread(table).table_id)


def skip_turn(table: SessionTable, number: int) -> None:
    with changing(table.class_session):
        if not controls.skip_turn(reread(table).table_id, number, MadeBy.TEACHER):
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
            controls.give_full_time(table.table_id, number)


def give_back(table: SessionTable, number: int) -> None:
    with changing(table.class_session) as session:
        for seat in _in_play(table).seats.filter(number=number, last_move=None).exclude(cover=""):
            set_cover(session, seat, None)


def take_back(session: ClassSession, student: Student) -> None:
    """The student's own `give_back`. With no computer in their seat, nothing changes."""
    with locked_open(session) as current:
        seat = attendance.person(current, student).live_seat
        if seat is not None and seat.cover:
            set_cover(current, seat, None)
            mark_changed(current.pk)


def set_cover(locked_session: ClassSession, seat: Seat, until: Cover | None) -> None:
    Seat.objects.filter(pk=seat.pk).update(cover=until or "")
    holders.update_players(locked_session, seat.table_id)


def swap(table: SessionTable, number: int, student: Student) -> None:
    """Put a student in a seat. Whoever held it takes the student's place, at a table or waiting."""
    with changing(table.class_session) as session:
        if table.is_solo:
            raise CannotDo(_("Nobody can join a student’s own game against the computer."))
        in_play = _in_play(table)
        leaving = _holder(session, in_play, number)
        check_on_list(session, student)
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
        _check_may_sit(coming, in_play, number)
        if leaving is not None:
            # Getting the other seat clears this again.
            holders.set_wish(session, leaving.student, Wish.FIRST_GAME)
        if other_seat is not None:
            if leaving is not None:
                _check_may_sit(leaving, other_seat.table, other_seat.number)
            holders.hand_over(session, other_seat.table_id, other_seat.number, leaving)
            controls.give_full_time(other_seat.table_id, other_seat.number)
        holders.hand_over(session, table.table_id, number, coming)
        controls.give_full_time(table.table_id, number)


def credit(seat: Seat, student: Student | None) -> None:
    """Say whose work the moves in a seat were. None makes them nobody's."""
    with locking(seat.table.in_session.class_session.school_class_id):
        credited = reread(student) if student else None
        Seat.objects.filter(pk=reread(seat).pk).update(credited_to=credited)
        credit_changed.send(Seat, table_id=seat.table_id)


def _in_play(table: SessionTable) -> Table:
    current = controls.locked(reread(table).table_id)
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
