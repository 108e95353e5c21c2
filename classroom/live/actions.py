"""What happens in a lesson with nobody asking. Any web process may do it, at any time."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta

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
from games.prepared import prepared
from games.sql import among

# How long a table waits for a student who left before their first move.
NO_SHOW = timedelta(seconds=20)
_SEATS_SESSION = "table__in_session__class_session"


def keep_up() -> None:
    now, online_after = timezone.now(), attendance.online_after()
    for session in _past_bell(now):
        with suppress(Gone):
            clock.ring_bell(session)
    for seat in _returned(online_after):
        _change_stand_in(seat, None)
    for seat in _no_shows(now - NO_SHOW, online_after):
        if seat.number in seat.table.waiting_for:
            _change_stand_in(seat, ComputerStandIn.UNTIL_ONLINE)
    for session in _with_seat_requests(online_after):
        with suppress(Gone):
            tables.grant_seat_requests(session)
    home_practice.close_those_due()
    throttle.forget_old_tries()


@prepared
def _past_bell(now: datetime) -> QuerySet[ClassSession]:
    return ClassSession.objects.open().filter(bell_at__lte=now)


def _is_online(session_field: str, online_after: datetime) -> Exists:
    online = attendance.online_sign_ins(online_after)
    return Exists(online.filter(class_session=OuterRef(session_field), student=OuterRef("student")))


@prepared
def _with_seat_requests(online_after: datetime) -> QuerySet[ClassSession]:
    under_way = ClassSession.objects.open().exclude(first_seated_at=None)
    asking = Attendance.objects.filter(class_session__in=under_way).exclude(wished_at=None)
    online = asking.filter(_is_online("class_session", online_after))
    return under_way.filter(pk__in=online.values("class_session"))


def _live_seats() -> QuerySet[Seat]:
    held = Seat.objects.filter(last_move=None, table__ended_at=None)
    in_lessons = held.filter(table__in_session__class_session__in=ClassSession.objects.open())
    return in_lessons.select_related(_SEATS_SESSION)


@prepared
def _returned(online_after: datetime) -> QuerySet[Seat]:
    is_back = _is_online(_SEATS_SESSION, online_after)
    return _live_seats().filter(is_back, cover=ComputerStandIn.UNTIL_ONLINE)


@prepared
def _no_shows(waiting_before: datetime, online_after: datetime) -> QuerySet[Seat]:
    own_moves = Move.objects.filter(
        table=OuterRef("table"),
        seat=OuterRef("number"),
        number__gte=OuterRef("first_move"),
        made_by=MadeBy.STUDENT,
    )
    held_up = _live_seats().filter(
        cover="",
        table__in_session__is_solo=False,
        table__in_session__round=None,
        table__paused_at=None,
        table__waiting_since__lt=waiting_before,
    )
    return held_up.filter(~Exists(own_moves), ~_is_online(_SEATS_SESSION, online_after))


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
