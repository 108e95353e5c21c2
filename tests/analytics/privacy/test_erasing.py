"""Erasing somebody leaves everybody else's games and reports whole."""

import json

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from analytics.tasks import review_backlog
from classroom.classes.actions.lists import add_students, create_class
from classroom.classes.actions.membership import move_students
from classroom.lessons.records import record_of
from classroom.lessons.seating.actions.seats import credit
from classroom.models import ClassSession, SchoolClass, Student, Teacher
from classroom.privacy.actions.erasing import erase_student
from classroom.roster.names import Name
from games.models import Table
from tests.support import games
from tests.support.exercises import Seats
from tests.support.games import call
from tests.support.results import rebuilt, stored_results
from tests.support.room import soup, words
from tests.support.school import logged_in, make_session, students_of
from tests.support.solo import start_solo

pytestmark = pytest.mark.usefixtures("already_migrated")


def summaries_without(student):
    return [each for each in stored_results()[1] if each["student"] != student.pk]


def test_classmates_keep_their_records_replays_and_reports(term):
    ada = term.students[0]
    records = [record_of(table) for table in Table.objects.order_by("pk")]
    summaries = summaries_without(ada)
    url = reverse("erase-student", args=[ada.pk])
    assert "Tick the box" in term.teacher.post(url, {"understood": ""}).text
    page = term.teacher.post(url, {"understood": "on"}, follow=True).text
    assert "has been erased" in page
    assert "Byron" not in page

    without_her = json.loads(json.dumps(records).replace('"Ada"', '"A former student"'))
    assert without_her != records
    assert [record_of(table) for table in Table.objects.order_by("pk")] == without_her
    assert "A former student" in term.page(reverse("replay", args=[Table.objects.first().pk])).text
    assert "Okafor" in term.page(term.report_url(0)).text
    assert stored_results()[1] == summaries
    assert stored_results() == rebuilt()


def test_work_that_was_credited_to_a_classmate_stays_theirs(session):
    _, ben, cleo, *_ = students_of(session)
    seats = Seats(session, games.davinci("B1 W2 B5 W9", "B2 W3 B7 W10", "B0 W4 B8 W11"))
    seats.side_guess(1, call(0, 2, 5))
    seats.side_guess(2, call(0, 2, 5))
    credit(seats.table.seats.get(number=1), cleo)
    erase_student(ben)
    review_backlog()
    assert cleo.summaries.get().counts["side_guesses"] == {"fits": 2}
    assert stored_results() == rebuilt()


def test_games_played_alone_go_and_the_next_ones_still_start(room):
    ada, ben, cleo, *_ = room.students
    devices = room.arrive([ada, ben, cleo])
    assert start_solo(devices[0]) == start_solo(devices[1]) == ""
    erase_student(ada)
    assert start_solo(devices[2]) == ""
    assert [each.seats.get().student for each in Table.objects.order_by("pk")] == [ben, cleo]


def test_plans_knocks_and_labels_forget_a_student_who_has_changed_class(teacher, session):
    ada, ben, *_ = students_of(session)
    ClassSession.objects.update(plan=[{"students": [ada.pk, ben.pk], "game": None}])
    later = make_session(teacher, ["Ada Zorn"])
    move_students([ada], later.school_class)
    for name in ("ada byron", "Ada", "Zed"):
        Client().post(reverse("join", args=[later.join_code]), {"name": name})
    assert later.school_class.students.get(family="Zorn").label == "Ada Z."

    erase_student(ada)
    session.refresh_from_db()
    assert session.plan == [{"students": [ben.pk], "game": None}]
    assert sorted(later.join_requests.values_list("name", flat=True)) == ["Ada", "Zed"]
    assert later.school_class.students.get().label == "Ada"


def test_a_class_goes_but_not_its_students_who_moved_on(term, teacher):
    ada, ben, *_ = term.students
    other = create_class(teacher, "Room 13", [])
    move_students([ada, ben], other)
    ClassSession.objects.filter(pk=term.sessions[2].pk).update(school_class=other)
    levels = ada.summaries.get(class_session=term.sessions[2]).levels
    url = reverse("erase-class", args=[term.school_class.pk])
    assert "not the name of this class" in term.teacher.post(url, {"name": "Room 13"}).text
    term.teacher.post(url, {"name": "room 12 "})

    assert SchoolClass.objects.get() == other
    assert set(Student.objects.all()) == {ada, ben}
    assert {each.in_session.class_session for each in Table.objects.all()} == {term.sessions[2]}
    review_backlog()
    assert ada.summaries.get().levels != levels
    assert stored_results() == rebuilt()


def test_a_teacher_is_told_what_becomes_of_each_class_and_needs_the_password(
    teacher, outsider, session, co_teacher
):
    teacher.set_password("correct horse")
    teacher.save()
    session.school_class.co_teachers.add(outsider)
    alone = create_class(teacher, "Alone", [Name("Zed")])
    create_class(outsider, "Theirs", []).co_teachers.add(teacher)
    client, phone = logged_in(teacher), logged_in(teacher)
    url = reverse("erase-account")
    assert [words(each).partition(".")[0] for each in soup(client.get(url)).select("main li")] == [
        "Alone is erased, with its students, lessons and reports",
        "Room 12 stays, and co-teacher becomes its owner",
        "Theirs stays with its owner",
    ]
    told = {"told_of": str(alone.pk), "password": "correct horse"}
    assert "not your password" in client.post(url, told | {"password": "wrong"}).text
    assert "classes have changed" in client.post(url, told | {"told_of": ""}).text
    assert "account has been erased" in client.post(url, told, follow=True).text

    assert set(Teacher.objects.all()) == {outsider, co_teacher}
    owners = dict(SchoolClass.objects.values_list("name", "owner"))
    assert owners == {"Room 12": co_teacher.pk, "Theirs": outsider.pk}
    assert list(session.school_class.co_teachers.all()) == [outsider]
    assert phone.get(reverse("classes")).url.startswith(reverse("login"))


def test_guessing_the_password_there_is_throttled(teachers_client):
    answers = [teachers_client.post(reverse("erase-account"), {"password": "x"}) for _ in range(6)]
    assert ["Too many" in each.text for each in answers] == [False] * 5 + [True]


def test_the_command_erases_only_when_it_is_sure(session, monkeypatch):
    add_students(session.school_class, [Name("Ada", "Byron")])
    with pytest.raises(CommandError, match="Several match"):
        call_command("erase", "--student", "Ada Byron", "--yes")
    monkeypatch.setattr("builtins.input", lambda prompt: "y")
    with pytest.raises(CommandError, match="Nothing was erased"):
        call_command("erase", "--class", "Room 12")
    assert Student.objects.count() == 6

    monkeypatch.setattr("builtins.input", lambda prompt: "erase")
    call_command("erase", "--student", "Ben Okafor")
    assert Student.objects.count() == 5
    call_command("erase", "--teacher", "owner", "--yes")
    assert Teacher.objects.count() == Student.objects.count() == 0
