"""All that is stored about a student, a class or a teacher. docs/privacy.md has the format.

Each part is built from a list of what it may hold, so a new field is never exported by accident.
"""

import io
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import orjson
from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.utils import timezone

from classroom.assignments.progress import progress_in
from classroom.common import insights
from classroom.lessons.forms import SETTINGS
from classroom.lessons.records import class_game_record, record_of
from classroom.models import (
    AssignedWork,
    Assignment,
    Attendance,
    ClassSession,
    Course,
    Deployment,
    Exercise,
    Invitation,
    SchoolClass,
    Seat,
    SentScore,
    SessionTable,
    Student,
    Teacher,
)
from classroom.school import log
from games.engine.api import JsonObject
from games.models import Move

Files = Iterator[tuple[str, JsonObject]]

# In place of whatever would give away cards, tiles or an answer.
WITHHELD = "withheld while still in play"
_SESSION = "table__in_session__class_session"

FORMAT = "sumsleuth-export/1"


@dataclass(frozen=True)
class Export:
    # It holds an id and no name, since lists of downloads outlast the files.
    name: str
    content: bytes


def export_of(subject: Student | SchoolClass | Teacher) -> Export:
    suffix = f"{subject.pk}-{timezone.localdate()}"
    if isinstance(subject, Student):
        return Export(f"sumsleuth-student-{suffix}.json", _as_json(student_file(subject)))
    if isinstance(subject, SchoolClass):
        return Export(f"sumsleuth-class-{suffix}.zip", _as_zip(class_files(subject)))
    return Export(f"sumsleuth-teacher-{suffix}.zip", _as_zip(teacher_files(subject)))


def _as_json(content: JsonObject) -> bytes:
    options = orjson.OPT_INDENT_2 | orjson.OPT_OMIT_MICROSECONDS | orjson.OPT_APPEND_NEWLINE
    return orjson.dumps(content, option=options)


def _as_zip(files: Files) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files:
            archive.writestr(path, _as_json(content))
    return packed.getvalue()


def teacher_files(teacher: Teacher) -> Files:
    """A class that is only shared with them is its owner's, and has an export of its own."""
    owned = teacher.classes.order_by("pk")
    account = {
        "teacher": {
            **fields(teacher, "id", "username", "language", "sorts_by_last_name"),
            **fields(teacher, "created_at", "last_login"),
            **fields(teacher, "is_active", "is_administrator", "is_coach"),
        },
        "school_accounts": _school_accounts(teacher),
        "platform_accounts": _platform_accounts(teacher),
        "platform_invitations": list(teacher.platform_invitations.values("expires_at")),
        "classes": list(owned.values("id", "name")),
        "shared_classes": list(teacher.shared_classes.order_by("pk").values("id", "name")),
        "invitations": [_invitation(each) for each in teacher.invitations.order_by("pk")],
        "log": [
            {**fields(each, "made_at", "action"), "sentence": log.sentence_of(each)}
            for each in log.concerning(teacher).order_by("pk")
        ],
    }
    yield "teacher.json", heading("teacher") | account
    for school_class in owned:
        for path, content in class_files(school_class):
            yield f"classes/{school_class.pk}/{path}", content


def class_files(school_class: SchoolClass) -> Files:
    students = list(school_class.listed_students.order_by("pk"))
    yield "class.json", heading("class") | _class(school_class, students)
    for student in students:
        yield f"students/{student.pk}.json", student_file(student)
    for student in _moved_away(school_class):
        yield f"former-students/{student.pk}.json", former_student_file(student, school_class)
    for session in school_class.sessions.order_by("pk"):
        yield f"lessons/{session.pk}.json", heading("lesson") | _lesson(session)


def _class(school_class: SchoolClass, students: list[Student]) -> JsonObject:
    return {
        "class": fields(
            school_class,
            "id",
            "name",
            "language",
            "decimal_mark",
            "grade",
            "allows_home_practice",
            "created_at",
            "archived_at",
        ),
        "owner": school_class.owner.username,
        "co_teachers": sorted(each.username for each in school_class.co_teachers.all()),
        "invitations": [_invitation(each) for each in school_class.invitations.order_by("pk")],
        "substitutes": list(school_class.substitutes.order_by("pk").values("substitute_on")),
        "students": [
            {
                "id": each.pk,
                "name": each.full_label,
                **fields(each, "given", "family"),
                "kept_apart_from": sorted(each.kept_apart_from.values_list("pk", flat=True)),
            }
            for each in students
        ],
        "assignments": [_assignment(each) for each in school_class.assignments.order_by("pk")],
        "courses": [_course(each) for each in school_class.courses.order_by("pk")],
        "units": [
            fields(each, "topic_key", "lessons", "steps_done", "begun_at")
            for each in school_class.units.order_by("pk")
        ],
    }


def _assignment(assignment: Assignment) -> JsonObject:
    what = ("title", "task", "amount", "game", "options", "form", "scoring")
    when = ("starts_on", "due_on", "created_at")
    return fields(assignment, "id", *what, "is_for_whole_class", *when)


def _assigned_work(works: QuerySet[AssignedWork]) -> list[JsonObject]:
    stored = ("due_on", "closes_on", "is_excused", "answers", "right_answers", "last_answer_at")
    sent = defaultdict(list)
    for score in SentScore.objects.filter(work__in=works).order_by("pk"):
        sent[score.work_id].append(fields(score, "value", "sent_at", "fault", "fault_detail"))
    return [
        {
            "assignment": _assignment(each.assignment),
            **{name: getattr(each.work, name) for name in (*stored, "is_on_paper", "was_at_home")},
            "status": each.status.value,
            "score": each.score,
            "sent_scores": sent[each.work.pk],
        }
        for each in progress_in(works)
    ]


def _school_accounts(person: Student | Teacher) -> list[JsonObject]:
    accounts = person.school_accounts.order_by("pk")
    return [fields(each, "issuer", "subject", "linked_at") for each in accounts]


def _platform_accounts(person: Student | Teacher) -> list[JsonObject]:
    accounts = person.platform_accounts.select_related("deployment__platform").order_by("pk")
    return [_install(each.deployment) | fields(each, "subject", "linked_at") for each in accounts]


def _install(deployment: Deployment) -> JsonObject:
    return fields(deployment.platform, "issuer", "client_id") | {"deployment": deployment.lti_id}


def _course(course: Course) -> JsonObject:
    unmatched = course.unmatched.order_by("pk").values("subject", "given", "family", "made_at")
    return {
        **_install(course.deployment),
        **fields(course, "lti_id", "title", "roster_read_at"),
        "links": list(course.links.order_by("pk").values("lti_id", "assignment")),
        "unmatched": list(unmatched),
    }


def _invitation(invitation: Invitation) -> JsonObject:
    return {"class": invitation.school_class_id, **fields(invitation, "expires_at", "places")}


def _moved_away(school_class: SchoolClass) -> list[Student]:
    attended = Attendance.objects.filter(class_session__school_class=school_class)
    seats = Seat.objects.filter(table__in_session__class_session__school_class=school_class)
    works = AssignedWork.objects.filter(assignment__school_class=school_class)
    took_part = Q(pk__in=attended.values("student")) | Q(pk__in=seats.values("credited_to"))
    took_part |= Q(pk__in=works.values("student"))
    gone = Student.objects.filter(took_part).exclude(pk__in=school_class.listed_students)
    return list(gone.order_by("pk"))


def _lesson(session: ClassSession) -> JsonObject:
    tables = session.tables.select_related("table", "work").order_by("number")
    return {
        "lesson": fields(
            session, "id", "is_home_practice", "started_at", "suspended_at", "ended_at"
        ),
        "set_up": fields(session, "game", "options", *SETTINGS),
        "seating_plan": session.plan,
        "attendance": list(session.attendances.order_by("pk").values("student", "plays_with")),
        "knocks": list(
            session.join_requests.exclude(name="")
            .order_by("pk")
            .values("name", "made_at", "account_issuer", "account_subject")
        ),
        "games": [_game(each) for each in tables],
        "tournament": fields(session, "tournament", "tournament_round"),
        "class_games": [
            class_game_record(each) if session.ended_at else WITHHELD
            for each in session.class_games.order_by("pk")
        ],
    }


def _game(placed: SessionTable) -> JsonObject:
    table = placed.table
    spell = ("number", "student", "partner", "credited_to", "first_move", "last_move")
    return {
        **fields(table, "id", "game", "created_at", "ended_at"),
        "table": placed.number,
        **fields(placed, "is_solo", "round", "tournament_round"),
        "assignment": placed.work.assignment_id if placed.work else None,
        "seats": list(table.seats.order_by("pk").values(*spell)),
        "record": record_of(table) if table.ended_at else WITHHELD,
    }


def student_file(student: Student) -> JsonObject:
    """It can go to their family, so it names no classmate."""
    details = {
        **fields(student, "id", "given", "family", "label", "namesake"),
        "school_id": student.external_id,
        "class": student.school_class.name,
        "other_classes": [each.name for each in student.classes[1:]],
        **fields(student, "language", "avatar", "extra_time", "level_shift"),
        **fields(student, "listed_at", "archived_at"),
        "school_accounts": _school_accounts(student),
        "platform_accounts": _platform_accounts(student),
        "classmates_kept_apart": student.kept_apart_from.count(),
    }
    lessons = _Work(student, ClassSession.objects.all()).by_lesson()
    assigned = _assigned_work(student.assigned_work.all())
    return heading("student") | {"student": details, "lessons": lessons, "assignments": assigned}


def former_student_file(student: Student, school_class: SchoolClass) -> JsonObject:
    """All else about them belongs to the teachers of the class that they are in now."""
    details = fields(student, "id", "given", "family")
    lessons = _Work(student, school_class.sessions.all(), has_left=True).by_lesson()
    assigned = _assigned_work(student.assigned_work.filter(assignment__school_class=school_class))
    parts = {"student": details, "lessons": lessons, "assignments": assigned}
    return heading("former student") | parts


class _Work:
    def __init__(
        self, student: Student, sessions: QuerySet[ClassSession], *, has_left: bool = False
    ) -> None:
        self._student = student
        self._sessions = sessions
        self._seats = student.every_seat.filter(**{f"{_SESSION}__in": sessions})
        theirs = Q(student=student) | Q(seat__in=self._seats.values("pk"))
        self._exercises = Exercise.objects.filter(theirs, class_session__in=sessions)
        # Seats before moves: a game that ends between the two is withheld, and not shown empty.
        self._held = list(self._seats.select_related("table__in_session").order_by("pk"))
        moves = _moves_in(self._seats.exclude(table__ended_at=None))
        self._moves: dict[int, list[Move]] = defaultdict(list)
        for move in moves.order_by("number"):
            self._moves[move.table_id].append(move)
        self._conclusions = insights.provider.conclusions(student, moves, self._exercises)
        found = self._conclusions
        self._summaries = found.former_summaries if has_left else found.summaries

    def by_lesson(self) -> list[JsonObject]:
        student = self._student
        parts: dict[int, JsonObject] = defaultdict(
            lambda: {"attendance": None, "sign_ins": [], "games": [], "exercises": []}
        )
        for attended in student.attendances.all():
            parts[attended.class_session_id]["attendance"] = {
                **fields(attended, "is_removed", "wish", "wished_at", "helped_at"),
                "on_a_partners_device": attended.plays_with_id is not None,
            }
        for sign_in in student.sign_ins.order_by("pk"):
            times = fields(sign_in, "started_at", "online_until", "ended_at", "ending")
            parts[sign_in.class_session_id]["sign_ins"].append(times)
        for seat in self._held:
            parts[seat.table.in_session.class_session_id]["games"].append(self._game(seat))
        for exercise in self._exercises.select_related("seat__table", "work").order_by("pk"):
            parts[exercise.class_session_id]["exercises"].append(self._exercise(exercise))
        lessons = self._sessions.filter(pk__in=parts).select_related("school_class")
        return [self._lesson(each, parts[each.pk]) for each in lessons.order_by("started_at", "pk")]

    def _lesson(self, session: ClassSession, parts: JsonObject) -> JsonObject:
        is_in_play = any(game["ended_at"] is None for game in parts["games"])
        return {
            **fields(session, "id", "started_at", "ended_at", "is_home_practice"),
            "class": session.school_class.name,
            **parts,
            "summary": WITHHELD if is_in_play else self._summaries.get(session.pk),
        }

    def _game(self, seat: Seat) -> JsonObject:
        table = seat.table
        game = {
            **fields(table, "id", "game", "options", "seat_count", "ended_at"),
            "seat": seat.number,
            **fields(seat, "first_move", "last_move"),
            "in_a_pair": seat.partner_id is not None,
            "counts_as_their_work": seat.credited_to_id == self._student.pk,
        }
        if table.ended_at is None:
            return game | {"moves": WITHHELD}
        moves = [
            {
                **fields(move, "number", "made_at", "made_by", "aids"),
                "move": move.body,
                "verdict": self._conclusions.moves.get(move.pk),
            }
            for move in self._moves[table.pk]
            if move.seat == seat.number and seat.includes(move.number)
        ]
        return game | {"place": table.standings[seat.number], "moves": moves}

    def _exercise(self, exercise: Exercise) -> JsonObject:
        known = fields(exercise, "kind", "game", "done_at", "is_shared")
        known["assignment"] = exercise.work.assignment_id if exercise.work else None
        if exercise.done_at is None or (exercise.seat and exercise.seat.table.ended_at is None):
            return known | {"answer": WITHHELD}
        return {
            **known,
            "shown": exercise.snapshot,
            **fields(exercise, "details", "answer", "is_right"),
            "verdict": self._conclusions.exercises.get(exercise.pk),
        }


def _moves_in(seats: QuerySet[Seat]) -> QuerySet[Move]:
    same_seat = seats.filter(table=OuterRef("table"), number=OuterRef("seat"))
    return Move.objects.filter(Exists(same_seat), table__in=seats.values("table"))


def heading(about: str) -> JsonObject:
    return {"format": FORMAT, "about": about, "exported_at": timezone.now()}


def fields(row: Model, *names: str) -> JsonObject:
    return {name: getattr(row, name) for name in names}
