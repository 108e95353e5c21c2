"""Where a signed-in student is: in the lobby, or at their latest table."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache, partial

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import QuerySet
from django.utils import translation

from classroom import access
from classroom.common import attendance
from classroom.common.attendance import Person
from classroom.lessons import rounds
from classroom.lessons.seating import plans
from classroom.models import AssignedWork, ClassSession, Language, School, Seat, SignIn
from games.engine.catalog import GAMES
from games.prepared import prepared

# By the id of a table.
Holders = dict[int, list[Seat | None]]


@dataclass(frozen=True)
class Seating:
    table_id: int
    table_number: int
    # The table's revision at which this seat was the student's.
    revision: int
    seat: int
    players: list[str]
    is_covered: bool
    is_solo: bool = False
    is_team: bool = False


@dataclass(frozen=True)
class Place:
    session: ClassSession
    sign_in_id: int
    label: str
    is_pair: bool
    seat_request: str
    seating: Seating | None
    language: str = Language.ENGLISH
    # The key of the game at their next table.
    next_game: str = ""
    # That game is for teams, and its round is over.
    waits_for_teacher: bool = False
    # By name, for those at their table who have chosen one.
    avatars: dict[str, str] = field(default_factory=dict)
    # The ids of their parts in the assignments that are open.
    work_ids: list[int] = field(default_factory=list)


def places_of(devices: Sequence[SessionBase]) -> list[Place | None]:
    """None for a device on which nobody is signed in."""
    sign_ins = access.sign_ins_on(devices)
    by_session = defaultdict(list)
    for each in filter(None, sign_ins):
        by_session[each.class_session].append(each)
    found: dict[int, Place] = {}
    for session, of_session in by_session.items():
        found |= _places_in(session, of_session)
    # Asked again, since a seat may have gone to another device between the two looks.
    still_current = set(_still_open(found))
    return [found[each.pk] if each and each.pk in still_current else None for each in sign_ins]


@prepared
def _still_open(sign_in_ids: Collection[int]) -> QuerySet[SignIn, int]:
    return SignIn.objects.filter(pk__in=sign_in_ids, ended_at=None).values_list("pk", flat=True)


def _places_in(session: ClassSession, sign_ins: Sequence[SignIn]) -> dict[int, Place]:
    """By the sign-in's id, in as many queries for a class as for one student."""
    people = attendance.people_among(session, [each.student for each in sign_ins])
    by_student = {person.student.pk: person for person in people}
    holders = attendance.holders_at({person.seat.table for person in people if person.seat})
    takes_newcomers = cache(partial(rounds.takes_newcomers, session))
    places = {
        each.student_id: _place(
            session, each, by_student[each.student_id], holders, takes_newcomers
        )
        for each in sign_ins
    }
    for student_id, work_id in _open_works(session.school_class_id, places, School.current().today):
        places[student_id].work_ids.append(work_id)
    return {each.sign_in_id: each for each in places.values()}


@prepared
def _open_works(
    class_id: int, student_ids: Collection[int], day: date
) -> QuerySet[AssignedWork, tuple[int, int]]:
    theirs = AssignedWork.objects.open_on(day).filter(
        student__in=student_ids, assignment__school_class=class_id
    )
    return theirs.order_by("pk").values_list("student", "pk")


def _place(
    session: ClassSession,
    sign_in: SignIn,
    person: Person,
    holders: Holders,
    takes_newcomers: Callable[[], bool],
) -> Place:
    language = sign_in.student.reading_language
    with translation.override(language):
        seating = _seating(person.seat, holders) if person.seat else None
    at_table = holders[person.seat.table_id] if person.seat else []
    in_sight = [person.student, *(seat.student for seat in at_table if seat)]
    next_game = plans.game_of(session, person)[0]
    is_for_team = GAMES[next_game].team_play is not None and not (seating and seating.is_team)
    return Place(
        session,
        sign_in.pk,
        person.label,
        person.partner is not None,
        person.seat_request,
        seating,
        language,
        next_game,
        is_for_team and not takes_newcomers(),
        {each.label: each.avatar for each in in_sight if each and each.avatar},
    )


def _seating(seat: Seat, holders: Holders) -> Seating:
    table = seat.table
    return Seating(
        table_id=table.pk,
        table_number=table.in_session.number,
        revision=table.revision,
        seat=seat.number,
        players=attendance.names_of(table, holders[table.pk]),
        is_covered=seat.number in table.computer_seats,
        is_solo=table.in_session.is_solo,
        is_team=table.is_team,
    )
