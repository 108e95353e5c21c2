"""The session in which a class's students practice alone, between lessons."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from classroom.common import attendance
from classroom.common.locks import locking, save_change
from classroom.lessons import presets
from classroom.lessons.actions import sign_ins
from classroom.lessons.aids import AIDS
from classroom.lessons.seating.actions import seats
from classroom.models import ClassSession, SchoolClass, SignIn
from games.engine.catalog import GAMES
from games.prepared import prepared

# Each has a report of its own, which should not span a whole vacation.
LASTS = timedelta(days=7)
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


def carry_into(locked_lesson: ClassSession, online: Sequence[SignIn]) -> None:
    """Each device keeps its sign-in, so its open page simply finds itself in the lesson."""
    for record in online:
        sign_ins.take_place(locked_lesson, record.student)
        SignIn.objects.filter(pk=record.pk).update(class_session=locked_lesson)
        # A page that polls learns of a change only by a revision that it has not seen.
        locked_lesson.revision = max(locked_lesson.revision, record.class_session.revision + 1)
    if online:
        save_change(locked_lesson)


def close_those_due() -> None:
    moments = (timezone.now() - LASTS, attendance.online_after())
    for session in _due(*moments):
        with locking(session.school_class_id):
            if session in _due(*moments):
                close(session.school_class)


@prepared
def _due(started_before: datetime, online_after: datetime) -> QuerySet[ClassSession]:
    online = attendance.online_sign_ins(online_after).filter(class_session=OuterRef("pk"))
    is_left = Q(started_at__lt=started_before) & ~Exists(online)
    is_switched_off = Q(school_class__allows_home_practice=False)
    due = ClassSession.objects.open().filter(is_left | is_switched_off, is_home_practice=True)
    return due.select_related("school_class")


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
