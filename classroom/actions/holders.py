"""Steps that actions share when students come, go or change seats. The class must be locked."""

from collections.abc import Iterable

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom import attendance, plans
from classroom.actions.errors import CannotDo
from classroom.attendance import Person
from classroom.models import Attendance, ClassSession, Ending, ExtraTime, Seat, Student, Wish
from games import controls
from games.models import Table


def check_may_enter(session: ClassSession, student: Student) -> None:
    """A lock keeps out newcomers only, so that a student whose device died can come back."""
    known = session.attendances.filter(student=student).first()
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
    """From the next move on the seat is this person's, or else a computer player's.

    False if a last move has just ended the game, whose seats then stay as they were.
    """
    table = controls.locked(table_id)
    if table.ended_at is not None:
        return False
    table.seats.filter(number=number, last_move=None).update(last_move=table.version, cover="")
    if person is not None:
        give_seat(session, table, number, person, cover)
    update_players(session, table_id)
    return True


def give_seat(
    session: ClassSession, table: Table, number: int, person: Person, cover: str = ""
) -> None:
    table.seats.create(
        number=number,
        student=person.student,
        partner=person.partner,
        credited_to=None if person.partner else person.student,
        first_move=table.version + 1,
        cover=cover,
    )
    set_wish(session, person.student, None)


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


def update_players(session: ClassSession, table_id: int) -> None:
    """Tell a table who plays each seat now, and how much time they have."""
    seats = attendance.holders(controls.locked(table_id))
    computers = [number for number, seat in enumerate(seats) if seat is None or seat.cover]
    controls.set_players(table_id, computers, [_turn_seconds(session, seat) for seat in seats])


def has_seen_other_seat(person: Person, table_id: int, number: int) -> bool:
    """Whoever held one seat knows its secrets, and may take no other at that table."""
    ids = person.student_ids
    theirs = Seat.objects.filter(Q(student__in=ids) | Q(partner__in=ids), table=table_id)
    return theirs.exclude(number=number).exists()


def set_wish(session: ClassSession, student: Student, wish: Wish | None) -> None:
    theirs = Attendance.objects.filter(class_session=session, student=student)
    theirs.update(wish=wish or "", wished_at=timezone.now() if wish else None)


def _turn_seconds(session: ClassSession, seat: Seat | None) -> int | None:
    if session.turn_seconds is None or seat is None or seat.table.in_session.is_solo:
        return None
    shares = [each.extra_time for each in (seat.student, seat.partner) if each is not None]
    if not shares or ExtraTime.UNTIMED in shares:
        return None
    return session.turn_seconds * max(shares) // 100
