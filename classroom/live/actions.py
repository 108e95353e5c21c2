"""What happens in a lesson with nobody asking. Any web process may do it, at any time."""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from classroom.common import attendance
from classroom.common.attendance import ONLINE_LEASE
from classroom.common.errors import Gone
from classroom.common.locks import locked, mark_changed
from classroom.joining import throttle
from classroom.lessons.actions import clock, home_practice
from classroom.lessons.seating.actions import seats, tables
from classroom.models import Attendance, ClassSession, ComputerStandIn, Seat, SignIn
from games.models import MadeBy, Move
from games.sql import among

# How long a table waits for a student who left before their first move.
NO_SHOW = timedelta(seconds=20)
_SEATS_SESSION = "table__in_session__class_session"


def keep_up() -> None:
    for session in ClassSession.objects.open().filter(bell_at__lte=timezone.now()):
        with suppress(Gone):
            clock.ring_bell(session)
    for seat in _returned():
        _change_stand_in(seat, None)
    for seat in _no_shows():
        _change_stand_in(seat, ComputerStandIn.UNTIL_ONLINE)
    for session in _with_seat_requests():
        if session.offers_tables:
            with suppress(Gone):
                tables.grant_seat_requests(session)
    home_practice.close_those_due()
    throttle.forget_old_tries()


def _is_online(session_field: str) -> Exists:
    online = attendance.online_sign_ins()
    return Exists(online.filter(class_session=OuterRef(session_field), student=OuterRef("student")))


def _with_seat_requests() -> QuerySet[ClassSession]:
    open_sessions = ClassSession.objects.open()
    asking = Attendance.objects.filter(class_session__in=open_sessions).exclude(wished_at=None)
    return open_sessions.filter(
        pk__in=asking.filter(_is_online("class_session")).values("class_session")
    )


def _live_seats() -> QuerySet[Seat]:
    held = Seat.objects.filter(last_move=None, table__ended_at=None)
    in_lessons = held.filter(table__in_session__class_session__in=ClassSession.objects.open())
    return in_lessons.select_related(_SEATS_SESSION)


def _returned() -> QuerySet[Seat]:
    return _live_seats().filter(_is_online(_SEATS_SESSION), cover=ComputerStandIn.UNTIL_ONLINE)


def _no_shows() -> list[Seat]:
    own_moves = Move.objects.filter(
        table=OuterRef("table"),
        seat=OuterRef("number"),
        number__gte=OuterRef("first_move"),
        made_by=MadeBy.STUDENT,
    )
    held_up = _live_seats().filter(
        cover="",
        table__in_session__is_solo=False,
        table__paused_at=None,
        table__waiting_since__lt=timezone.now() - NO_SHOW,
    )
    absent = held_up.filter(~Exists(own_moves), ~_is_online(_SEATS_SESSION))
    return [seat for seat in absent if seat.number in seat.table.waiting_for]


def _change_stand_in(seat: Seat, until: ComputerStandIn | None) -> None:
    with suppress(Gone), locked(seat.table.in_session.class_session) as session:
        if Seat.objects.filter(pk=seat.pk, last_move=None, cover=seat.cover).exists():
            seats.set_stand_in(session, seat, until)
            mark_changed(session.pk)


@transaction.atomic
def note_presence(online: Collection[int], gone: Collection[int]) -> None:
    """Both are ids of sign-ins. One that an action is changing is passed over, not waited for."""
    now = timezone.now()
    for ids, until in ((online, now + ONLINE_LEASE), (gone, now)):
        if not ids:
            continue
        free = SignIn.objects.filter(pk__in=among(ids)).select_for_update(
            no_key=True, skip_locked=True
        )
        SignIn.objects.filter(pk__in=free.values("pk")).update(online_until=until)
