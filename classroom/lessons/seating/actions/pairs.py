"""Two students on one device and in one seat. Their moves count for neither."""

from dataclasses import replace

from django.utils.translation import gettext as _

from classroom.common import attendance
from classroom.common.attendance import Person
from classroom.common.errors import CannotDo
from classroom.common.locks import changing, check_on_list
from classroom.lessons.seating import plans
from classroom.lessons.seating.actions import seats
from classroom.models import ClassSession, Ending, Student
from games import controls
from games.engine.phrases import isolated


def pair_up(session: ClassSession, host: Student, guest: Student, *, by_card: bool = False) -> None:
    """The guest joins the host, on the host's device."""
    with changing(session) as current:
        if current.is_home_practice:
            raise CannotDo(_("At home, each student practices alone."))
        check_on_list(current, guest)
        if by_card:
            seats.check_may_enter(current, guest)
        hosting, coming = (attendance.person(current, each) for each in (host, guest))
        if hosting.partner == guest:
            return
        _check(hosting, coming)
        seats.end_sign_in(current, coming, Ending.PAIRED)
        seats.vacate(current, coming)
        seats.set_seat_request(current, guest, None)
        defaults = {"plays_with": host, "is_removed": False}
        current.attendances.update_or_create(student=guest, defaults=defaults)
        _reseat(current, replace(hosting, partner=guest))


def split_up(session: ClassSession, host: Student) -> None:
    with changing(session) as current:
        seat = attendance.person(current, host).live_seat
        split(current, host)
        if seat is not None and seat.partner_id is not None:
            # The guest's extra time has gone with them.
            controls.give_full_time(seat.table_id, seat.number)


def split(locked_session: ClassSession, host: Student) -> None:
    """The host keeps the seat."""
    if locked_session.attendances.filter(plays_with=host).update(plays_with=None):
        _reseat(locked_session, attendance.person(locked_session, host))


def split_all(locked_session: ClassSession) -> None:
    for guest in locked_session.attendances.exclude(plays_with=None).select_related("plays_with"):
        assert guest.plays_with is not None
        split(locked_session, guest.plays_with)


def give_device_to_guest(locked_session: ClassSession, guest: Student, host: Student) -> None:
    """If the pair's device is gone, they go on at the guest's. If not, the two part."""
    session = locked_session
    hosting = attendance.person(session, host)
    if hosting.is_online:
        split(session, host)
        return
    seats.end_sign_in(session, hosting, Ending.PAIRED)
    seats.set_seat_request(session, host, None)
    session.attendances.filter(student=guest).update(plays_with=None)
    session.attendances.filter(student=host).update(plays_with=guest)
    if seat := hosting.live_seat:
        seats.hand_over(session, seat.table_id, seat.number, attendance.person(session, guest))


def _check(host: Person, guest: Person) -> None:
    if host.student == guest.student:
        raise CannotDo(_("A pair needs two different students."))
    for person in (host, guest):
        if person.partner or person.plays_with:
            raise CannotDo(
                _("{name} already has a partner.").format(name=isolated(person.student.label))
            )
    if host.sign_in is None:
        raise CannotDo(_("{name} is not signed in.").format(name=isolated(host.label)))
    seat = host.live_seat
    if seat and seats.has_seen_other_seat(guest, seat.table_id, seat.number):
        raise CannotDo(
            _("{name} has held another seat at that table, and knows its secrets.").format(
                name=isolated(guest.label)
            )
        )
    is_kept_apart = host.student.kept_apart_from.contains(guest.student)
    if is_kept_apart or (seat and plans.clashes_at(guest, seat.table, seat.number)):
        # Children read this too, so it does not say why.
        raise CannotDo(
            _("The seating rules do not let {guest} join {name}.").format(
                guest=isolated(guest.label), name=isolated(host.label)
            )
        )


def _reseat(session: ClassSession, person: Person) -> None:
    if seat := person.live_seat:
        seats.hand_over(session, seat.table_id, seat.number, person, seat.cover)
