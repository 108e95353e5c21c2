"""Who is in a class session, and where."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Exists, Max, OuterRef, Q, QuerySet, prefetch_related_objects
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.models import Attendance, ClassSession, Seat, SessionTable, SignIn, Student, Teacher
from games.engine.api import AnyGame
from games.engine.phrases import isolated
from games.models import Table
from games.prepared import prepared

COMPUTER = gettext_lazy("Computer")
# How far ahead a connected device is booked as online.
ONLINE_LEASE = timedelta(seconds=10)
# A reload is no absence.
_BLINK = timedelta(seconds=1)


@dataclass(frozen=True)
class Person:
    """A student of the class, as they are in one session right now."""

    student: Student
    attendance: Attendance | None
    sign_in: SignIn | None
    # Their latest seat, if they still hold it. Its game may have ended.
    seat: Seat | None
    # The classmate who shares this student's device.
    partner: Student | None
    # On their own device, or on their partner's.
    has_joined: bool

    @property
    def label(self) -> str:
        return pair_label(self.student, self.partner)

    @property
    def is_online(self) -> bool:
        return self.sign_in is not None and self.sign_in.online_until > online_after()

    @property
    def live_seat(self) -> Seat | None:
        return self.seat if self.seat and self.seat.table.ended_at is None else None

    @property
    def solo_seat(self) -> Seat | None:
        seat = self.live_seat
        return seat if seat and seat.table.in_session.is_solo else None

    @property
    def is_waiting(self) -> bool:
        """A game against the computer only passes the time."""
        return self.is_online and (self.live_seat is None or self.solo_seat is not None)

    @property
    def is_removed(self) -> bool:
        return self.attendance is not None and self.attendance.is_removed

    @property
    def plays_with(self) -> Student | None:
        return self.attendance.plays_with if self.attendance else None

    @property
    def seat_request(self) -> str:
        return self.attendance.wish if self.attendance else ""

    @property
    def student_ids(self) -> set[int]:
        return {each.pk for each in (self.student, self.partner) if each is not None}


def online_after() -> datetime:
    return timezone.now() - _BLINK


def online_sign_ins(after: datetime) -> QuerySet[SignIn]:
    """`after` is what `online_after` gives."""
    return SignIn.objects.filter(ended_at=None, online_until__gt=after)


def people(session: ClassSession, reader: Teacher | None = None) -> list[Person]:
    """The class's current students, by name."""
    return people_among(session, _current_students([session.school_class_id]), reader)


@prepared
def _current_students(class_ids: Collection[int]) -> QuerySet[Student]:
    return Student.objects.in_classes(class_ids).filter(archived_at=None)


def people_between_games(session: ClassSession) -> list[Person]:
    """Those who are online, and have no game in play."""
    students = _students_between_games(session.pk, online_after())
    return [person for person in people_among(session, students) if person.is_waiting]


@prepared
def _students_between_games(session_id: int, after: datetime) -> QuerySet[Student]:
    online = online_sign_ins(after).filter(class_session=session_id)
    held = Seat.objects.filter(student=OuterRef("pk"), last_move=None, table__ended_at=None)
    is_playing = Exists(held.filter(table__in_session__class_session=session_id))
    return Student.objects.filter(~is_playing, pk__in=online.values("student"))


def person(session: ClassSession, student: Student) -> Person:
    return people_among(session, [student])[0]


def seat_of(session: ClassSession, student: Student) -> Seat | None:
    """As `person(...).seat`, in a third of the queries."""
    return _held_seats(session, [student.pk]).get(student.pk)


def people_among(
    session: ClassSession, students: Iterable[Student], reader: Teacher | None = None
) -> list[Person]:
    in_order = by_name(students, reader)
    ids = [each.pk for each in in_order]
    attendances = {each.student_id: each for each in attendances_of(session.pk, ids)}
    guests = [each for each in attendances.values() if each.plays_with_id]
    prefetch_related_objects(guests, "student", "plays_with")
    partners = {each.plays_with_id: each.student for each in guests}
    hosts = {each.student_id: each.plays_with_id for each in guests if each.plays_with_id}
    on_devices = [*ids, *hosts.values()]
    sign_ins = {each.student_id: each for each in _open_sign_ins(session.pk, on_devices)}
    held = _held_seats(session, ids)
    return [
        Person(
            each,
            attendances.get(each.pk),
            sign_ins.get(each.pk),
            held.get(each.pk),
            partners.get(each.pk),
            has_joined=hosts.get(each.pk, each.pk) in sign_ins,
        )
        for each in in_order
    ]


def own_attendance(session: ClassSession, student: Student) -> Attendance | None:
    found = attendances_of(session.pk, [student.pk])
    return next((each for each in found if each.student_id == student.pk), None)


@prepared
def attendances_of(session_id: int, student_ids: Collection[int]) -> QuerySet[Attendance]:
    """Theirs, and those of the classmates who share their devices."""
    theirs = Q(student__in=student_ids) | Q(plays_with__in=student_ids)
    return Attendance.objects.filter(theirs, class_session=session_id)


@prepared
def _open_sign_ins(session_id: int, student_ids: Collection[int]) -> QuerySet[SignIn]:
    return SignIn.objects.filter(class_session=session_id, student__in=student_ids, ended_at=None)


def _held_seats(session: ClassSession, student_ids: list[int]) -> dict[int | None, Seat]:
    return {seat.student_id: seat for seat in _latest_seats_held(session.pk, student_ids)}


@prepared
def _latest_seats_held(session_id: int, student_ids: Collection[int]) -> QuerySet[Seat]:
    seats = Seat.objects.filter(table__in_session__class_session=session_id)
    latest = seats.filter(student__in=student_ids).values("student").annotate(last=Max("pk"))
    held = Seat.objects.filter(pk__in=latest.values("last"), last_move=None)
    return held.select_related("table__in_session")


def by_name(students: Iterable[Student], reader: Teacher | None = None) -> list[Student]:
    """By first name, or in the order that the reader chose. Databases differ, so none sorts."""
    last_name_first = reader is not None and reader.sorts_by_last_name

    def place(student: Student) -> tuple[object, ...]:
        return student.name.sort_key(last_name_first=last_name_first), student.namesake, student.pk

    return sorted(students, key=place)


def students_of_session(session: ClassSession) -> QuerySet[Student]:
    """The class as it is, and whoever took part and has left it since."""
    return Student.objects.filter(
        Q(pk__in=Student.objects.in_classes([session.school_class_id]), archived_at=None)
        | Q(pk__in=session.attendances.values("student"))
        | Q(pk__in=seats_in(session).values("credited_to"))
    )


def seats_in(session: ClassSession) -> QuerySet[Seat]:
    return Seat.objects.filter(table__in_session__class_session=session)


def tables_in(session: ClassSession) -> QuerySet[Table]:
    return Table.objects.filter(in_session__class_session=session)


def last_table_number(session: ClassSession, *, is_solo: bool) -> int | None:
    """Not a count, since an erased student's games leave gaps."""
    return _last_table_number.first(session.pk, is_solo)


@prepared
def _last_table_number(session_id: int, is_solo: bool) -> QuerySet[SessionTable, int]:
    tables = SessionTable.objects.filter(class_session=session_id, is_solo=is_solo)
    return tables.order_by("-number").values_list("number", flat=True)[:1]


def live_tables_in(session: ClassSession) -> QuerySet[Table]:
    return tables_in(session).filter(ended_at=None)


def holders(table: Table) -> list[Seat | None]:
    """Who holds each seat now."""
    return holders_at([table])[table.pk]


def holders_at(tables: Collection[Table]) -> dict[int, list[Seat | None]]:
    """By the table's id."""
    found = _seats_held_at([table.pk for table in tables]) if tables else []
    held = {(seat.table_id, seat.number): seat for seat in found}
    return {
        table.pk: [held.get((table.pk, number)) for number in range(table.seat_count)]
        for table in tables
    }


@prepared
def _seats_held_at(table_ids: Collection[int]) -> QuerySet[Seat]:
    held = Seat.objects.filter(table__in=table_ids, last_move=None)
    return held.select_related("student", "partner")


def player_names(table: Table) -> list[str]:
    return names_of(table, holders(table))


def names_of(table: Table, seats: Iterable[Seat | None]) -> list[str]:
    return [seat_label(seat) if seat else unheld_label(table.rules) for seat in seats]


def unheld_label(game: AnyGame) -> str:
    """A computer plays a seat that no student holds. In a team, it stays empty."""
    return "" if game.team_play else str(COMPUTER)


def seat_label(seat: Seat) -> str:
    student, partner = seat.student, seat.partner
    return joint_label(student.label if student else None, partner.label if partner else None)


def pair_label(student: Student, partner: Student | None) -> str:
    return joint_label(student.label, partner.label if partner else None)


def joint_label(student: str | None, partner: str | None) -> str:
    """From the labels of those who share a device. An erased student has none."""
    if student is None:
        student = _("A former student")
    return student if partner is None else f"{isolated(student)} & {isolated(partner)}"
