"""Everything about a student, a class or a teacher, and nothing about anybody else."""

import io
import json
import zipfile

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.urls import reverse

from analytics.tasks import review_backlog
from classroom.accounts.actions import invite_teacher
from classroom.classes.actions.lists import create_class
from classroom.classes.actions.membership import move_students
from classroom.classes.actions.preferences import set_lesson_needs
from classroom.models import SchoolClass, Student, Teacher
from classroom.roster.names import Name
from games import controls
from games.engine.record import FORMAT
from tests.support import games
from tests.support.exercises import Practice, Seats
from tests.support.games import call, draw
from tests.support.school import students_of, substitute_for

pytestmark = pytest.mark.usefixtures("already_migrated")
WITHHELD = "withheld while still in play"

# Each field that points at a student, class or teacher, and the key under which it is exported.
EXPORTED = {
    "SchoolClass.owner": "owner",
    "SchoolClass.co_teachers": "co_teachers",
    "Invitation.invited_by": "invitations",
    "Invitation.school_class": "invitations",
    "Student.school_class": "students",
    "Student.other_classes": "other_classes",
    "Student.kept_apart_from": "kept_apart_from",
    "ClassSession.school_class": "lesson",
    "Attendance.student": "attendance",
    "Attendance.plays_with": "plays_with",
    "SignIn.student": "sign_ins",
    "Seat.student": "seats",
    "Seat.partner": "partner",
    "Seat.credited_to": "credited_to",
    "Exercise.student": "exercises",
    "Assignment.school_class": "assignments",
    "AssignedWork.student": "assignments",
    "Unit.school_class": "units",
    "SchoolAccount.student": "school_accounts",
    "SchoolAccount.teacher": "school_accounts",
    "PlatformAccount.student": "platform_accounts",
    "PlatformAccount.teacher": "platform_accounts",
    "PlatformInvitation.invited_by": "platform_invitations",
    "Course.school_class": "courses",
    "Teacher.substitute_for": "substitutes",
    "LogEntry.actor": "log",
    "LogEntry.teacher": "log",
    "LogEntry.receiver": "log",
    "LogEntry.school_class": "log",
    "Review.student": "verdict",
    "ExerciseReview.student": "verdict",
    "Summary.student": "summary",
}
LEFT_OUT = {
    "StaleMark.student": "a note for the worker, gone within seconds",
    "Student.login_code": "it signs the student in",
    "Teacher.password": "a hash can be cracked",
}


@pytest.fixture
def seats(session):
    """Ada has guessed, Ben has made a side guess, and Dev has a puzzle open."""
    game = games.davinci("B1 W2 B5 W9", "B2 W3 B7 W10", "B0 W4 B8 W11", pile="W0")
    seats = Seats(session, game)
    seats.side_guess(1, call(0, 2, 7))
    seats.move(draw("white"), call(2, 3, 0))
    Practice(seats.devices[3]).open(kind="tiles")
    review_backlog()
    return seats


def files_in(response):
    archive = zipfile.ZipFile(io.BytesIO(response.content))
    return {name: json.loads(archive.read(name)) for name in archive.namelist()}


def test_whatever_is_stored_about_people_is_exported_or_listed_as_left_out(
    seats, teacher, teachers_client
):
    people = (Student, SchoolClass, Teacher)
    pointing, own = set(), set()
    for model in apps.get_models():
        for field in (*model._meta.fields, *model._meta.many_to_many):
            if field.related_model in people:
                pointing.add(f"{model.__name__}.{field.name}")
            elif model in people:
                own.add(f"{model.__name__}.{field.name}")
    assert pointing - set(LEFT_OUT) == set(EXPORTED)

    controls.end_early(seats.table.pk)
    substitute_for(teacher.classes.get())
    text = json.dumps(files_in(teachers_client.get(reverse("account-data"))))
    keys = {*EXPORTED.values(), *(each.partition(".")[2] for each in own - set(LEFT_OUT))}
    assert {key for key in keys if f'"{key}":' not in text} == {"external_id"}
    assert '"school_id":' in text


def test_a_students_file_holds_back_a_game_until_it_ends(seats, session, teachers_client):
    ada, ben, _, dev, _ = students_of(session)

    def lesson_of(student):
        (lesson,) = teachers_client.get(reverse("student-data", args=[student.pk])).json()[
            "lessons"
        ]
        return lesson

    assert lesson_of(ada)["games"][0]["moves"] == lesson_of(ada)["summary"] == WITHHELD
    for student in (ben, dev):
        (exercise,) = lesson_of(student)["exercises"]
        assert set(exercise) == {"kind", "game", "done_at", "is_shared", "assignment", "answer"}
        assert exercise["answer"] == WITHHELD
    whole_class = files_in(teachers_client.get(reverse("class-data", args=[ada.school_class_id])))
    assert whole_class[f"lessons/{session.pk}.json"]["games"][0]["record"] == WITHHELD

    controls.end_early(seats.table.pk)
    moves = lesson_of(ada)["games"][0]["moves"]
    assert [each["move"] for each in moves] == [draw("white"), call(2, 3, 0)]
    assert moves[1]["verdict"]["sentence"] == str(ada.reviews.last().sentence) != ""
    assert lesson_of(ada)["summary"]["counts"] == ada.summaries.get().counts
    assert len(lesson_of(ada)["sign_ins"]) == 1
    assert lesson_of(ben)["games"][0]["moves"] == []
    assert lesson_of(ben)["exercises"][0]["verdict"]["counts_as"]["side_guesses"] == "ruled_out"


def test_no_export_has_a_code_or_a_hash_and_a_students_names_no_classmate(
    seats, session, teacher, teachers_client
):
    ada, *classmates = students_of(session)
    set_lesson_needs(ada, 150, [classmates[3]])
    invite_teacher(teacher, session.school_class)
    Teacher.objects.update(password="md5$salt$0123")
    teachers_client.force_login(Teacher.objects.get())
    controls.end_early(seats.table.pk)

    own = teachers_client.get(reverse("student-data", args=[ada.pk])).text
    assert "Byron" in own
    assert [each for each in classmates if each.given in own or each.family in own] == []
    everything = json.dumps(files_in(teachers_client.get(reverse("account-data"))))
    secrets = [each.login_code for each in (ada, *classmates)]
    secrets += ["md5$", teacher.invitations.get().token_hash, f'"{session.join_code}"']
    assert [each for each in secrets if each in everything] == []


def test_a_class_keeps_only_its_own_lessons_of_a_student_who_moved(term, outsider):
    ada = term.students[0]
    other = create_class(outsider, "Room 13", [])
    move_students([ada], other)
    term.sessions[2].school_class = other
    term.sessions[2].save()

    files = files_in(term.teacher.get(reverse("class-data", args=[term.school_class.pk])))
    former = files[f"former-students/{ada.pk}.json"]
    assert [each["id"] for each in former["lessons"]] == [each.pk for each in term.sessions[:2]]
    assert f"students/{ada.pk}.json" not in files
    assert files[f"lessons/{term.sessions[0].pk}.json"]["games"][0]["record"]["format"] == FORMAT


def test_the_command_asks_which_of_two_and_replaces_no_file(session, outsider, tmp_path):
    namesake = create_class(outsider, "Room 13", [Name("Ada", "Byron")]).students.get()
    path = tmp_path / "ada.json"
    with pytest.raises(CommandError, match=f"id:{namesake.pk} .* Room 13 of outsider"):
        call_command("export_data", "--student", "ada byron", "--output", path)
    with pytest.raises(CommandError, match="No student matches"):
        call_command("export_data", "--student", "", "--output", path)
    call_command("export_data", "--student", f"id:{namesake.pk}", "--output", path)
    with pytest.raises(CommandError, match="File exists"):
        call_command("export_data", "--class", "Room 12", "--output", path)
    assert json.loads(path.read_text())["student"]["class"] == "Room 13"

    call_command("export_data", "--teacher", "Owner", "--output", tmp_path)
    (written,) = tmp_path.glob("sumsleuth-teacher-*.zip")
    assert "teacher.json" in zipfile.ZipFile(written).namelist()
