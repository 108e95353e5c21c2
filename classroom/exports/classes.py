"""The files of a class and of a teacher, each with its path in the zip."""

from collections.abc import Iterator

from django.db.models import Q

from classroom.actions.sessions import SETTINGS
from classroom.exports.parts import fields, heading
from classroom.exports.students import WITHHELD, former_student_file, student_file
from classroom.models import (
    Attendance,
    ClassSession,
    Invitation,
    SchoolClass,
    Seat,
    SessionTable,
    Student,
    Teacher,
)
from classroom.records import record_of
from games.engine.api import JsonObject

Files = Iterator[tuple[str, JsonObject]]


def teacher_files(teacher: Teacher) -> Files:
    """A class that is only shared with them is its owner's, and has an export of its own."""
    owned = teacher.classes.order_by("pk")
    account = {
        "teacher": fields(
            teacher, "id", "username", "language", "sorts_by_last_name", "created_at", "last_login"
        ),
        "classes": list(owned.values("id", "name")),
        "shared_classes": list(teacher.shared_classes.order_by("pk").values("id", "name")),
        "invitations": [_invitation(each) for each in teacher.invitations.order_by("pk")],
    }
    yield "teacher.json", heading("teacher") | account
    for school_class in owned:
        for path, content in class_files(school_class):
            yield f"classes/{school_class.pk}/{path}", content


def class_files(school_class: SchoolClass) -> Files:
    students = list(school_class.students.order_by("pk"))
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
            school_class, "id", "name", "language", "allows_home_practice", "created_at"
        ),
        "owner": school_class.owner.username,
        "co_teachers": sorted(each.username for each in school_class.co_teachers.all()),
        "invitations": [_invitation(each) for each in school_class.invitations.order_by("pk")],
        "students": [
            {
                "id": each.pk,
                "name": each.full_label,
                **fields(each, "given", "family"),
                "kept_apart_from": sorted(each.kept_apart_from.values_list("pk", flat=True)),
            }
            for each in students
        ],
    }


def _invitation(invitation: Invitation) -> JsonObject:
    return {"class": invitation.school_class_id, "expires_at": invitation.expires_at}


def _moved_away(school_class: SchoolClass) -> list[Student]:
    attended = Attendance.objects.filter(class_session__school_class=school_class)
    seats = Seat.objects.filter(table__in_session__class_session__school_class=school_class)
    took_part = Q(pk__in=attended.values("student")) | Q(pk__in=seats.values("credited_to"))
    return list(Student.objects.filter(took_part).exclude(school_class=school_class).order_by("pk"))


def _lesson(session: ClassSession) -> JsonObject:
    tables = session.tables.select_related("table").order_by("number")
    return {
        "lesson": fields(
            session, "id", "is_home_practice", "started_at", "suspended_at", "ended_at"
        ),
        "set_up": fields(session, "game", "options", *SETTINGS),
        "seating_plan": session.plan,
        "attendance": list(session.attendances.order_by("pk").values("student", "plays_with")),
        "knocks": list(session.knocks.exclude(name="").order_by("pk").values("name", "made_at")),
        "games": [_game(each) for each in tables],
    }


def _game(placed: SessionTable) -> JsonObject:
    table = placed.table
    spell = ("number", "student", "partner", "credited_to", "first_move", "last_move")
    return {
        **fields(table, "id", "game", "created_at", "ended_at"),
        "table": placed.number,
        "is_solo": placed.is_solo,
        "seats": list(table.seats.order_by("pk").values(*spell)),
        "record": record_of(table) if table.ended_at else WITHHELD,
    }
