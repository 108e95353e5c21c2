"""The session in which a class's students work alone, on one day between lessons."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from classroom.common import attendance
from classroom.common.locks import locking, save_change
from classroom.lessons import presets
from classroom.lessons.actions import sign_ins
from classroom.lessons.aids import AIDS
from classroom.lessons.seating.actions import seats
from classroom.models import AssignedWork, ClassSession, School, SchoolClass, SessionTable, SignIn
from games.engine.catalog import GAMES
from games.prepared import prepared

GAME_LEFT_AFTER = timedelta(minutes=10)
_AIDS_AT_HOME = [name for name, aid in AIDS.items() if aid.applies_at_home]
FROM_LAST_LESSON = ("game", "options", "age", "computer_level", *_AIDS_AT_HOME)


def close(locked_class: SchoolClass) -> list[SignIn]:
    """Ends it, if it is open. Gives the sign-ins of the students who are online."""
    session = locked_class.sessions.open().filter(is_home_practice=True).first()
    if session is None:
        return []
    people = attendance.people(session)
    seats.end_solo_games(people)
    session.ended_at = timezone.now()
    save_change(session)
    return [person.sign_in for person in people if person.sign_in and person.is_online]


def carry_into(locked_session: ClassSession, online: Sequence[SignIn]) -> None:
    """Each device keeps its sign-in, so its open page simply finds itself in this session."""
    for record in online:
        sign_ins.take_place(locked_session, record.student)
        SignIn.objects.filter(pk=record.pk).update(class_session=locked_session)
        # A page that polls learns of a change only by a revision that it has not seen.
        locked_session.revision = max(locked_session.revision, record.class_session.revision + 1)
    if online:
        save_change(locked_session)


def close_those_due() -> None:
    """Each lasts one of the school's days, so that its work has the date on which it was done."""
    if not _any_open():
        return
    school = School.current()
    today = school.today
    moments = (school.start_of(today), timezone.now() - GAME_LEFT_AFTER)
    for session in _of_earlier_days(*moments):
        with locking(session.school_class_id):
            if session in _of_earlier_days(*moments) and (online := close(session.school_class)):
                carry_into(open_for(session.school_class), online)
    for session in _switched_off(today):
        with locking(session.school_class_id):
            if session in _switched_off(today):
                close(session.school_class)


def _open() -> QuerySet[ClassSession]:
    return ClassSession.objects.open().filter(is_home_practice=True).select_related("school_class")


@prepared
def _any_open() -> QuerySet[ClassSession, int]:
    return _open().values_list("pk", flat=True)[:1]


@prepared
def _of_earlier_days(midnight: datetime, moved_after: datetime) -> QuerySet[ClassSession]:
    """A game that is being played at midnight is waited for."""
    in_play = SessionTable.objects.filter(
        class_session=OuterRef("pk"), table__ended_at=None, table__waiting_since__gt=moved_after
    )
    return _open().filter(~Exists(in_play), started_at__lt=midnight)


@prepared
def _switched_off(today: date) -> QuerySet[ClassSession]:
    homework = AssignedWork.objects.open_on(today).for_home()
    has_homework = Exists(homework.filter(assignment__school_class=OuterRef("school_class")))
    return _open().filter(~has_homework, school_class__allows_home_practice=False)


def open_for(school_class: SchoolClass) -> ClassSession:
    if last := school_class.sessions.lessons().order_by("pk").last():
        set_up = {name: getattr(last, name) for name in FROM_LAST_LESSON}
    else:
        game = next(iter(GAMES.values()))
        set_up = {"game": game.key, "options": presets.for_age(game, None).options}
    return school_class.sessions.create(
        is_home_practice=True,
        # Unique, as an open session's must be, and nothing that anybody types is read as it.
        join_code=f"-{school_class.pk}",
        seats_itself=False,
        **set_up,
    )
