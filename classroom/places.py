"""Where a signed-in student is: in the lobby, or at their latest table."""

from dataclasses import dataclass

from django.db.models import prefetch_related_objects
from django.utils import translation

from classroom import attendance
from classroom.models import ClassSession, Language, Seat, SignIn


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


@dataclass(frozen=True)
class Place:
    session: ClassSession
    sign_in_id: int
    label: str
    is_pair: bool
    wish: str
    seating: Seating | None
    language: str = Language.ENGLISH


def place_of(sign_in: SignIn) -> Place:
    session = sign_in.class_session
    person = attendance.person(session, sign_in.student)
    language = sign_in.student.reading_language
    with translation.override(language):
        seating = _seating(person.seat) if person.seat else None
    return Place(
        session,
        sign_in.pk,
        person.label,
        person.partner is not None,
        person.wish,
        seating,
        language,
    )


def _seating(seat: Seat) -> Seating:
    table = seat.table
    prefetch_related_objects([table], "seats__student", "seats__partner")
    return Seating(
        table_id=table.pk,
        table_number=table.in_session.number,
        revision=table.revision,
        seat=seat.number,
        players=attendance.player_names(table),
        is_covered=seat.number in table.computer_seats,
        is_solo=table.in_session.is_solo,
    )
