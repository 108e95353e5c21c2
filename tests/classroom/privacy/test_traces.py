"""After an erasure, the bytes of the SQLite database no longer hold the person."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.urls import reverse

from classroom.classes.actions.lists import reissue_login_code, rename_student
from classroom.models import JoinRequest, Teacher
from classroom.privacy.actions import traces
from classroom.privacy.actions.erasing import erase_class, erase_student, erase_teacher
from classroom.roster.names import Name
from classroom.tasks import tidy_up
from tests.support.room import Room
from tests.support.school import make_session

pytestmark = pytest.mark.django_db(transaction=True)


def found(secrets):
    database = Path(connection.settings_dict["NAME"])
    stored = b"".join(each.read_bytes() for each in database.parent.glob(f"{database.name}*"))
    # These are compressed, so their bytes would not show a name.
    stored += str([each.get_decoded() for each in Session.objects.all()]).encode()
    return [each for each in secrets if each.encode() in stored]


@pytest.fixture
def room(settings):
    """As an earlier release left it, which did not overwrite what it deleted."""
    settings.MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
    connection.cursor().execute("PRAGMA secure_delete=OFF")
    teacher = Teacher.objects.create(username="ms-featherstone")
    room = Room(make_session(teacher, ["Xanthippe Quillfether", "Benedikta Okafor"]))
    student = room.students[0]
    room.secrets = ["Xanthippe", "Quillfether", "Quillfeather", "ID-90417", student.login_code]
    rename_student(student, Name("Xanthippe", "Quillfeather"), "ID-90417")
    reissue_login_code(student)
    room.secrets.append(student.login_code)
    room.start(room.students[:2])
    Client().post(reverse("join", args=[room.session.join_code]), {"name": "Xanthippe"})
    session_id = room.session.pk
    # Enough to leave whole pages free.
    JoinRequest.objects.bulk_create(
        JoinRequest(class_session_id=session_id, name="Quillfether") for _ in range(2000)
    )
    JoinRequest.objects.filter(name="Quillfether").delete()
    # Its message names her, and waits for a page that is never opened.
    room.teacher.post(reverse("restore-student", args=[student.pk]))
    connection.cursor().execute("PRAGMA secure_delete=ON")
    assert found(room.secrets) == room.secrets
    return room


def test_no_trace_is_left_of_a_student_then_of_their_class_then_of_its_teacher(room):
    erase_student(room.students[0])
    assert found([*room.secrets, "Benedikta"]) == ["Benedikta"]

    school_class = room.session.school_class
    of_class = ["Benedikta", "Room 12", room.students[1].login_code]
    erase_class(school_class)
    assert found([*of_class, "ms-featherstone"]) == ["ms-featherstone"]

    erase_teacher(school_class.owner)
    assert found(["ms-featherstone"]) == []
    assert {key for each in Session.objects.all() for key in each.get_decoded()} == {
        "_session_expiry"
    }


def test_a_large_file_is_rewritten_once_nobody_is_online(room, monkeypatch):
    monkeypatch.setattr(traces, "REWRITTEN_DURING_PLAY_BYTES", 0)
    erase_student(room.students[0])
    tidy_up()
    assert not traces.is_finished()
    room.drop(room.students[1])
    tidy_up()
    assert traces.is_finished()
    assert found(room.secrets) == []


def test_the_job_finishes_what_a_long_reader_held_up(room, monkeypatch):
    monkeypatch.setattr(traces, "WAIT_FOR_READERS_MS", 1)
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as backup:
        backup.executescript("BEGIN; SELECT count(*) FROM classroom_student")
        erase_student(room.students[0])
        assert not traces.is_finished()
    tidy_up()
    assert found(room.secrets) == []
