"""Changing who holds a seat. Nothing that the teacher does to one counts against a student."""

from collections.abc import Iterable, Mapping

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.common import attendance
from classroom.common.attendance import Person
from classroom.common.errors import CannotDo
from classroom.common.locks import (
    changing,
    check_on_list,
    locked,
    locked_open,
    locking,
    mark_changed,
    reread,
)
from classroom.lessons import levels
from classroom.lessons.seating import plans
from classroom.models import (
    Attendance,
    ClassSession,
    ComputerStandIn,
    Ending,
    ExtraTime,
    Seat,
    SeatRequest,
    SessionTable,
    Student,
)
from classroom.signals import credit_changed
from games import controls
from games.engine.phrases import isolated
from games.models import MadeBy, Table


def end_table(table: SessionTable) -> None:
    with locked(table.class_session):
        controls.end_early(reread(table).table_id)


def skip_turn(table: SessionTable, number: int) -> None:
    with changing(table.class_session):
        _check_has_turns(table)
        if not controls.skip_turn(reread(table).table_id, number, MadeBy.TEACHER):
            raise CannotDo(_("That turn is already over, so nothing was skipped."))


def let_computer_stand_in(table: SessionTable, number: int) -> None:
    """Let a computer play for a student. One who is offline gets the seat back by returning."""
    with changing(table.class_session) as session:
        _check_has_turns(table)
        holder = _holder(session, _in_play(table), number)
        if holder is not None and holder.seat is not None:
            computers = {number, *holder.seat.table.computer_seats}
            if holder.is_online and len(computers) == holder.seat.table.seat_count:
                raise CannotDo(
                    _("Nobody else plays there, so the game waits for {name}.").format(
                        name=isolated(holder.label)
                    )
                )
            until = ComputerStandIn.UNTIL_ONLINE
            if holder.is_online:
                until = ComputerStandIn.UNTIL_ASKED
            set_stand_in(session, holder.seat, until)
            controls.give_full_time(table.table_id, number)


def give_back(table: SessionTable, number: int) -> None:
    with changing(table.class_session) as session:
        for seat in _in_play(table).seats.filter(number=number, last_move=None).exclude(cover=""):
            set_stand_in(session, seat, None)


def take_back(session: ClassSession, student: Student) -> None:
    """The student's own `give_back`. With no computer in their seat, nothing changes."""
    with locked_open(session) as current:
        seat = attendance.person(current, student).live_seat
        if seat is not None and seat.cover:
            set_stand_in(current, seat, None)
            mark_changed(current.pk)


def set_stand_in(locked_session: ClassSession, seat: Seat, until: ComputerStandIn | None) -> None:
    Seat.objects.filter(pk=seat.pk).update(cover=until or "")
    update_players(locked_session, seat.table_id)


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
        end_solo_games([coming])
        other_seat = None if coming.solo_seat else coming.live_seat
        _check_may_sit(coming, in_play, number)
        if leaving is not None:
            # Getting the other seat clears this again.
            set_seat_request(session, leaving.student, SeatRequest.FIRST_GAME)
        if other_seat is not None:
            if leaving is not None:
                _check_may_sit(leaving, other_seat.table, other_seat.number)
            hand_over(session, other_seat.table_id, other_seat.number, leaving)
            controls.give_full_time(other_seat.table_id, other_seat.number)
        hand_over(session, table.table_id, number, coming)
        controls.give_full_time(table.table_id, number)


def credit(seat: Seat, student: Student | None) -> None:
    """Say whose work the moves in a seat were. None makes them nobody's."""
    with locking(seat.table.in_session.class_session.school_class_id):
        credited = reread(student) if student else None
        Seat.objects.filter(pk=reread(seat).pk).update(credited_to=credited)
        credit_changed.send(Seat, table_id=seat.table_id)
        # The board of a finished game names whoever has the credit.
        mark_changed(seat.table.in_session.class_session_id)


def _in_play(table: SessionTable) -> Table:
    current = controls.locked(reread(table).table_id)
    if current.ended_at is not None:
        raise CannotDo(_("The game at table {number} has ended.").format(number=table.number))
    return current


def _check_has_turns(table: SessionTable) -> None:
    if reread(table).table.is_team:
        raise CannotDo(_("A team waits for nobody, so it has no turn to skip or to play for them."))


def _holder(session: ClassSession, table: Table, number: int) -> Person | None:
    seat = attendance.holders(table)[number]
    return attendance.person(session, seat.student) if seat and seat.student else None


def _check_may_sit(person: Person, table: Table, number: int) -> None:
    if has_seen_other_seat(person, table.pk, number):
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


# The steps below are shared by other actions, which hold the class's lock.


def check_may_enter(session: ClassSession, student: Student) -> None:
    """A lock keeps out newcomers only, so that a student whose device died can come back."""
    known = attendance.own_attendance(session, student)
    if known is None and session.is_locked:
        raise CannotDo(_("Your teacher has locked this lesson. Ask them to let you in."))
    if known is not None and known.is_removed:
        raise CannotDo(_("Ask your teacher to let you back in."))


def end_sign_in(session: ClassSession, person: Person, ending: Ending) -> None:
    theirs = session.sign_ins.filter(student=person.student, ended_at=None)
    if theirs.update(ended_at=timezone.now(), ending=ending) and person.live_seat:
        # This voids a move that the device has already sent.
        update_players(session, person.live_seat.table_id)


def hand_over(
    session: ClassSession, table_id: int, number: int, person: Person | None, cover: str = ""
) -> bool:
    """From the next move on the seat is this person's, or else a computer player's or empty.

    False if a last move has just ended the game, whose seats then stay as they were.
    """
    table = controls.locked(table_id)
    if table.ended_at is not None:
        return False
    held = table.seats.filter(number=number, last_move=None)
    if table.is_team and not (person and held.filter(student__in=person.student_ids).exists()):
        controls.skip_turn(table_id, number, MadeBy.TEACHER)
        table = controls.locked(table_id)
    held.update(last_move=table.version, cover="")
    if person is not None:
        give_seats(session, table, {number: person}, cover)
    update_players(session, table_id)
    return True


def give_seats(
    session: ClassSession, table: Table, people: Mapping[int, Person], cover: str = ""
) -> None:
    """`people` are by the number of their seat."""
    Seat.objects.bulk_create(
        Seat(
            table=table,
            number=number,
            student=person.student,
            partner=person.partner,
            credited_to=None if person.partner else person.student,
            first_move=table.version + 1,
            cover=cover,
        )
        for number, person in people.items()
    )
    seated = session.attendances.filter(student__in=[each.student for each in people.values()])
    seated.update(wish="", wished_at=None)


def reclaim_seat(session: ClassSession, person: Person) -> bool:
    """A student who is back gets their old seat, if a computer has been playing it since."""
    if person.live_seat or person.partner:
        return False
    in_play = attendance.seats_in(session).filter(student=person.student, table__ended_at=None)
    old = in_play.select_related("table").order_by("pk").last()
    if old is None or attendance.holders(old.table)[old.number] is not None:
        return False
    if plans.clashes_at(person, old.table, old.number):
        return False
    return hand_over(session, old.table_id, old.number, person)


def vacate(session: ClassSession, person: Person) -> None:
    if person.solo_seat:
        end_solo_games([person])
    elif seat := person.live_seat:
        hand_over(session, seat.table_id, seat.number, None)


def end_solo_games(people: Iterable[Person]) -> None:
    """They end as they stand, and keep their moves."""
    for person in people:
        if seat := person.solo_seat:
            controls.end_early(seat.table_id)


def end_all_games(session: ClassSession) -> None:
    for table in attendance.live_tables_in(session):
        controls.end_early(table.pk)


def update_players(session: ClassSession, table_id: int) -> None:
    """Tell a table who plays each seat now, and how much time they have."""
    table = controls.locked(table_id)
    seats = attendance.holders(table)
    unplayed = [number for number, seat in enumerate(seats) if seat is None or seat.cover]
    computers = [] if table.is_team else unplayed
    is_solo = table.in_session.is_solo
    seconds = [
        turn_seconds(session, seat.student, seat.partner) if seat and not is_solo else None
        for seat in seats
    ]
    sharing = [(seat.student, seat.partner) if seat else () for seat in seats]
    controls.set_players(table_id, computers, seconds, levels.needs_by_seat(table.options, sharing))


def has_seen_other_seat(person: Person, table_id: int, number: int) -> bool:
    """Whoever held one seat knows its secrets, and may take no other at that table."""
    ids = person.student_ids
    theirs = Seat.objects.filter(Q(student__in=ids) | Q(partner__in=ids), table=table_id)
    return theirs.exclude(number=number).exists()


def set_seat_request(
    session: ClassSession, student: Student, seat_request: SeatRequest | None
) -> None:
    theirs = Attendance.objects.filter(class_session=session, student=student)
    theirs.update(wish=seat_request or "", wished_at=timezone.now() if seat_request else None)


def turn_seconds(session: ClassSession, *students: Student | None) -> int | None:
    """For those who share a seat."""
    shares = [each.extra_time for each in students if each is not None]
    if session.turn_seconds is None or not shares or ExtraTime.UNTIMED in shares:
        return None
    return session.turn_seconds * max(shares) // 100
