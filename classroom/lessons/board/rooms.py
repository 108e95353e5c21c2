"""What is going on in class sessions now, read with the same few queries for one or for all."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

import orjson
from django.db.models import Case, Exists, OuterRef, QuerySet, When
from django.utils import timezone

from classroom.common import attendance, insights
from classroom.common.insights import Struggle
from classroom.common.json_rows import Packed, as_time, by_group, rows_by, students_by_class
from classroom.lessons.board.overview import TableSummary, Turn, board_order, summaries
from classroom.lessons.board.teams import ClassRound
from classroom.models import Attendance, ClassSession, JoinRequest, SessionTable, SignIn, Student
from games.models import MadeBy, Move, Table
from games.prepared import prepared

# A board has room for as many tables as the class can fill, and always for this many finished ones.
FEWEST_FINISHED_SHOWN = 4
# A device that has just gone still counts as online for a moment.
_OFFLINE, _LEAVING, _ONLINE = range(3)
_STUDENT_COLUMNS = ("id", "label", "given", "family", "namesake", "extra_time", "avatar")


class Member(NamedTuple):
    """A student of the class, with what the board says of them."""

    id: int
    label: str
    # The labels of the classmate who shares their device, and of the one whose device they share.
    partner: str | None
    plays_with: str | None
    is_removed: bool
    is_signed_in: bool
    is_online: bool
    # These two go by their partner's device, if that is the one that they use.
    has_joined: bool
    is_here: bool
    extra_time: int
    helped_at: datetime | None
    avatar: str

    @property
    def element_id(self) -> str:
        return f"student-{self.id}"

    @property
    def name(self) -> str:
        return attendance.joint_label(self.label, self.partner)


class Room:
    """One class session. `refresh` fills it in, and later does again only what has changed."""

    def __init__(self, session: ClassSession) -> None:
        self.session = session
        # The class's current students, by name.
        self.members: list[Member] = []
        # Those in play, and then the latest finished ones. Solo games are among them.
        self.tables: list[TableSummary] = []
        self.has_more_finished = False
        self.join_request_ids: list[int] = []
        self.is_anyone_leaving = False
        # By table and seat: when the timer made that seat's last move, and its runs of slips.
        self.timeouts: dict[tuple[int, int], datetime] = {}
        self.struggles: dict[tuple[int, int], list[Struggle]] = {}
        self._students: list[Student] = []
        self._sources: dict[str, object] = {}
        self.note_change()

    def note_change(self) -> None:
        """Work out what follows from the members and the tables."""
        self.class_tables = [table for table in self.tables if not table.is_solo]
        self.has_games_in_play = any(not table.has_ended for table in self.class_tables)
        self.round = ClassRound.among(self.class_tables)
        self.joined = sum(member.has_joined for member in self.members)
        in_play = [table for table in self.tables if not table.has_ended]
        seats = {
            holder.student_id: (table, holder)
            for table in in_play
            for holder in table.holders
            if holder
        }
        self.seated = [(each, *seats[each.id]) for each in self.members if each.id in seats]
        # A game against the computer only passes the time.
        busy = {member.id for member, table, _ in self.seated if not table.is_solo}
        self.waiting = [each for each in self.members if each.is_online and each.id not in busy]

    def is_new(self, name: str, source: object) -> bool:
        """Whether this differs from what was last given under that name."""
        earlier, self._sources[name] = self._sources.get(name), source
        return earlier != source

    def take_members(self, students: str, attendances: str, sign_ins: str) -> None:
        if self.is_new("students", students):
            rows = (dict(zip(_STUDENT_COLUMNS, row, strict=True)) for row in orjson.loads(students))
            self._students = attendance.by_name(Student(**row) for row in rows)
        if not self.is_new("members", (students, attendances, sign_ins)):
            return
        labels = {student.pk: student.label for student in self._students}
        attended = {row[0]: row[1:] for row in orjson.loads(attendances)}
        partners = {row[0]: labels.get(student_id) for student_id, row in attended.items()}
        presence = dict(orjson.loads(sign_ins))
        self.is_anyone_leaving = _LEAVING in presence.values()
        self.members = []
        for student in self._students:
            host_id, is_removed, helped_at = attended.get(student.id, (None, False, None))
            member = Member(
                id=student.id,
                label=student.label,
                partner=partners.get(student.id),
                plays_with=labels.get(host_id),
                is_removed=bool(is_removed),
                is_signed_in=student.id in presence,
                is_online=presence.get(student.id, _OFFLINE) != _OFFLINE,
                has_joined=(host_id or student.id) in presence,
                is_here=presence.get(host_id or student.id, _OFFLINE) != _OFFLINE,
                extra_time=student.extra_time,
                helped_at=helped_at and as_time(helped_at),
                avatar="" if student.id in partners else student.avatar,
            )
            self.members.append(member)
        self.note_change()


def read(session: ClassSession) -> Room:
    room = Room(session)
    refresh([room])
    return room


def refresh(rooms: Collection[Room]) -> None:
    """Each room's `session` must have been read just before."""
    session_ids = [room.session.pk for room in rooms]
    students = by_group(_students([room.session.school_class_id for room in rooms]))
    attendances = by_group(_attendances(session_ids))
    sign_ins = by_group(_sign_ins(session_ids, timezone.now(), attendance.online_after()))
    join_requests = by_group(_join_requests(session_ids))
    turns = by_group(_turns(session_ids))

    reseated = {}
    for room in rooms:
        session = room.session
        own_students = students[session.school_class_id]
        room.take_members(own_students, attendances[session.pk], sign_ins[session.pk])
        room.join_request_ids = sorted(row[0] for row in orjson.loads(join_requests[session.pk]))
        latest = {row[0]: Turn.from_row(row[1:]) for row in orjson.loads(turns[session.pk])}
        if room.is_new("tables", (session.revision, set(latest), own_students)):
            reseated[room] = list(latest)
        for table in room.tables:
            table.turn = latest.get(table.id, table.turn)
    if reseated:
        _read_tables(reseated)
    _read_troubles(rooms)


def _read_tables(in_play: dict[Room, list[int]]) -> None:
    finished = by_group(_finished([room.session.pk for room in in_play]))
    shown = {}
    for room, table_ids in in_play.items():
        latest_first = sorted(orjson.loads(finished[room.session.pk]), reverse=True)
        most = max(FEWEST_FINISHED_SHOWN, (len(room.members) + 1) // 2 - len(table_ids))
        kept = {*[pk for _, pk, is_solo, _ in latest_first if not is_solo][:most]}
        # The projector adds up the whole of a round.
        last_round = max((number or 0 for *_, number in latest_first), default=0)
        kept.update(pk for _, pk, _, number in latest_first if number == last_round)
        if room.session.closed_at:
            kept.update([pk for _, pk, is_solo, _ in latest_first if is_solo][:most])
        room.has_more_finished = len(kept) < len(latest_first)
        shown[room] = {*table_ids, *kept}
    found = summaries([pk for table_ids in shown.values() for pk in table_ids])
    for room, wanted in shown.items():
        room.tables = sorted((found[pk] for pk in wanted if pk in found), key=board_order)
        room.note_change()


def _read_troubles(rooms: Collection[Room]) -> None:
    table_ids = [table.id for room in rooms for table in room.tables if not table.has_ended]
    timeouts = {
        (table_id, seat): at for table_id, seat, at in _timeouts(table_ids) if seat is not None
    }
    struggles = defaultdict(list)
    for struggle in insights.provider.struggles(table_ids):
        struggles[struggle.table_id, struggle.seat].append(struggle)
    for room in rooms:
        room.timeouts, room.struggles = timeouts, struggles


@prepared
def _students(class_ids: Collection[int]) -> Packed:
    current = Student.objects.filter(archived_at=None)
    return students_by_class(current, class_ids, *_STUDENT_COLUMNS)


@prepared
def _attendances(session_ids: Collection[int]) -> Packed:
    attended = Attendance.objects.filter(class_session__in=session_ids)
    return rows_by(attended, "class_session", "student", "plays_with", "is_removed", "helped_at")


@prepared
def _sign_ins(session_ids: Collection[int], now: datetime, online_after: datetime) -> Packed:
    presence = Case(
        When(online_until__gt=now, then=_ONLINE),
        When(online_until__gt=online_after, then=_LEAVING),
        default=_OFFLINE,
    )
    signed_in = SignIn.objects.filter(class_session__in=session_ids, ended_at=None)
    return rows_by(signed_in, "class_session", "student", presence)


@prepared
def _join_requests(session_ids: Collection[int]) -> Packed:
    unanswered = JoinRequest.objects.filter(class_session__in=session_ids, sign_in=None)
    return rows_by(unanswered, "class_session", "pk")


@prepared
def _turns(session_ids: Collection[int]) -> Packed:
    in_play = Table.objects.filter(in_session__class_session__in=session_ids, ended_at=None)
    return rows_by(in_play, "in_session__class_session", "pk", *Turn._fields)


@prepared
def _finished(session_ids: Collection[int]) -> Packed:
    ended = SessionTable.objects.filter(class_session__in=session_ids).exclude(table__ended_at=None)
    return rows_by(ended, "class_session", "table__ended_at", "table", "is_solo", "round")


@prepared
def _timeouts(table_ids: Collection[int]) -> QuerySet[Move, tuple[int, int | None, datetime]]:
    """Those that are still their seat's last move."""
    later = Move.objects.filter(
        table=OuterRef("table"), seat=OuterRef("seat"), number__gt=OuterRef("number")
    )
    timed_out = Move.objects.filter(~Exists(later), table__in=table_ids, made_by=MadeBy.TIMEOUT)
    return timed_out.values_list("table", "seat", "made_at")
