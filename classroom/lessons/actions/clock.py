"""Pausing, the bell, and the ways in which a lesson closes."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.common import attendance
from classroom.common.errors import CannotDo
from classroom.common.locks import changing, locked, save_change
from classroom.lessons.actions import home_practice
from classroom.lessons.actions.set_up import new_join_code, open_lesson_of
from classroom.lessons.seating.actions import pairs, seats
from classroom.models import AtBell, ClassSession, ComputerStandIn, Ending
from games import controls


def pause(session: ClassSession) -> None:
    with changing(session) as current:
        _pause(current)


def resume(session: ClassSession, *, keep_bell: bool = False) -> None:
    """The bell waits for the pause too, unless it is to ring with the school's."""
    with changing(session) as current:
        if current.paused_at and current.bell_at and not (keep_bell and current.can_keep_bell):
            current.bell_at += timezone.now() - current.paused_at
        current.paused_at = None
        controls.resume(attendance.tables_in(current))


def set_bell(session: ClassSession, minutes_from_now: int | None) -> None:
    with changing(session) as current:
        _set_bell(current, minutes_from_now)
        if current.paused_at is not None:
            # The bell's clock stands still from now, and the tables' clocks keep their own time.
            current.paused_at = timezone.now()


def ring_bell(session: ClassSession) -> None:
    """Does nothing if the bell has been moved, or has rung, in the meantime."""
    with locked(session) as current:
        if current.closes_at is None or current.closes_at > timezone.now():
            return
        keeps_games = attendance.live_tables_in(current).filter(in_session__is_solo=False).exists()
        if current.at_bell == AtBell.SUSPEND and keeps_games:
            suspend(current)
        else:
            end_session(current)


def end_session(session: ClassSession) -> None:
    """End the lesson, and with it every game that is still being played or kept."""
    with locked(session) as current:
        if current.ended_at is not None:
            return
        seats.end_all_games(current)
        current.ended_at = timezone.now()
        current.paused_at = None
        _clear_queues(current)
        save_change(current)


def suspend(session: ClassSession) -> None:
    with changing(session) as current:
        _pause(current)
        seats.end_solo_games(attendance.people(current))
        current.suspended_at = timezone.now()
        _clear_queues(current)


def reopen(session: ClassSession, minutes: int | None) -> None:
    """Open it again, paused. A computer covers each seat until its student is back."""
    with locked(session) as current:
        other = open_lesson_of(current.school_class)
        if other == current:
            return
        if not current.is_suspended:
            raise CannotDo(_("This class session has ended."))
        if other is not None:
            raise CannotDo(_("This class has another session open. End that one first."))
        practicing = home_practice.close(current.school_class)
        _begin_new_day(current)
        current.join_code = new_join_code()
        current.is_locked = False
        current.suspended_at = None
        current.paused_at = timezone.now()
        _set_bell(current, minutes)
        home_practice.carry_into(current, practicing)
        save_change(current)


def _begin_new_day(session: ClassSession) -> None:
    """Sign-ins, removals and pairs are for one day."""
    session.sign_ins.filter(ended_at=None).update(ended_at=timezone.now(), ending=Ending.OVER)
    session.attendances.update(is_removed=False)
    pairs.split_all(session)
    for table in attendance.live_tables_in(session):
        if not table.is_team:
            table.seats.filter(last_move=None).update(cover=ComputerStandIn.UNTIL_ONLINE)
        seats.update_players(session, table.pk)


def _pause(session: ClassSession) -> None:
    session.paused_at = session.paused_at or timezone.now()
    controls.pause(attendance.tables_in(session))


def _set_bell(session: ClassSession, minutes: int | None) -> None:
    session.bell_at = None if minutes is None else timezone.now() + timedelta(minutes=minutes)


def _clear_queues(session: ClassSession) -> None:
    session.class_game_step = None
    session.join_requests.all().delete()
    session.attendances.update(wish="", wished_at=None)
