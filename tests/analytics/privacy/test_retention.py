"""The scheduled job, and the page that says what it does."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from analytics import summarizing
from analytics.tasks import review_backlog, review_tables
from classroom.accounts import login_tries
from classroom.accounts.actions import invite_teacher
from classroom.classes.actions.lists import add_students
from classroom.classes.actions.membership import archive_student, restore_student
from classroom.lessons.actions import clock
from classroom.models import ClassSession, Invitation, JoinRequest, LoginTries, SignIn, Student
from classroom.privacy.actions import retention
from classroom.project.environment import Environment
from classroom.roster.names import Name
from classroom.tasks import tidy_up
from games.models import Table
from tests.support.exercises import Practice
from tests.support.history import Term
from tests.support.results import rebuilt, stored_results
from tests.support.room import Room, soup, words
from tests.support.school import make_session

pytestmark = pytest.mark.usefixtures("already_migrated")


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def age(session, days):
    ClassSession.objects.filter(pk=session.pk).update(started_at=days_ago(days))
    for name in ("ended_at", "suspended_at", "paused_at"):
        happened = ClassSession.objects.filter(pk=session.pk).exclude(**{name: None})
        happened.update(**{name: days_ago(days)})
    SignIn.objects.filter(class_session=session).update(online_until=days_ago(days))


@pytest.fixture
def thirty_days(settings, monkeypatch):
    settings.RETENTION_DAYS = 30
    # The job sends itself on after every erasure, and a worker takes it at once.
    monkeypatch.setattr(retention, "SECONDS_A_RUN", 0)
    monkeypatch.setattr(tidy_up, "delay", tidy_up)


def test_old_lessons_go_only_once_a_period_is_set_and_reports_equal_a_rebuild(term, request):
    for session, days in zip(term.sessions, (4000, 31, 29), strict=True):
        age(session, days)
    Student.objects.update(listed_at=days_ago(4000))
    before = rebuilt()
    tidy_up()
    assert stored_results() == before

    request.getfixturevalue("thirty_days")
    tidy_up()
    tidy_up()
    assert list(ClassSession.objects.all()) == [term.sessions[2]]
    assert {each.in_session.class_session for each in Table.objects.all()} == {term.sessions[2]}
    assert set(Student.objects.all()) == set(term.students[:3])
    review_backlog()
    assert stored_results()[1][-1]["levels"] != before[1][-1]["levels"]
    assert stored_results() == rebuilt()


def test_a_summary_that_was_on_its_way_is_not_left_resting_on_an_erased_lesson(
    teacher, thirty_days, monkeypatch
):
    old, recent = Term(teacher, lessons=["mystic:short"] * 2).sessions
    age(old, 31)
    age(recent, 1)
    review_tables(list(old.tables.values_list("pk", flat=True)))
    store = summarizing._replace

    def store_after_the_job(*results):
        tidy_up()
        store(*results)

    monkeypatch.setattr(summarizing, "_replace", store_after_the_job)
    review_backlog()
    review_backlog()
    assert list(ClassSession.objects.all()) == [recent]
    assert stored_results() == rebuilt()


def test_a_student_goes_when_archived_or_inactive_for_that_long(room, thirty_days):
    playing, long_archived, just_archived, restored, _inactive = room.students
    room.arrive([playing, long_archived, just_archived])
    Student.objects.update(listed_at=days_ago(31))
    for student in (long_archived, just_archived, restored):
        archive_student(student)
    Student.objects.filter(pk=long_archived.pk).update(archived_at=days_ago(31))
    restore_student(restored)
    (new,) = add_students(room.session.school_class, [Name("New")])
    tidy_up()
    assert set(Student.objects.all()) == {playing, just_archived, restored, new}


def test_an_unfinished_lesson_counts_from_its_last_use(teacher, thirty_days):
    left_open, kept, reopened, in_use = rooms = [Room(make_session(teacher)) for _ in range(4)]
    for room in rooms:
        room.start(room.students[:2])
    clock.suspend(kept.session)
    clock.suspend(reopened.session)
    for room in rooms:
        age(room.session, 31)
    clock.reopen(reopened.session, None)
    in_use.reconnect(in_use.students[0])
    tidy_up()
    assert set(ClassSession.objects.all()) == {reopened.session, in_use.session}
    assert Table.objects.count() == 2
    assert Student.objects.filter(school_class=left_open.students[0].school_class).count() == 5


def test_practice_goes_on_after_the_oldest_puzzles_have_gone(room, thirty_days):
    def solve_one(lesson):
        practice = Practice(lesson.arrive(lesson.students[:1])[0])
        assert practice.open(kind="tiles") is None
        practice.answer(practice.solution())

    first = room.session
    solve_one(room)
    clock.end_session(first)
    room.post("repeat", first.school_class_id)
    second = Room(ClassSession.objects.latest("pk"))
    solve_one(second)
    age(first, 31)
    tidy_up()
    solve_one(second)
    assert room.students[0].exercises.count() == 2


def test_the_job_clears_what_has_expired_and_nothing_else(session):
    def leave_one_of_each(name):
        invite_teacher()
        login_tries.count_try(name, "")
        Client().post(reverse("join", args=[session.join_code]), {"name": name})

    times = {
        Session: "expire_date",
        Invitation: "expires_at",
        JoinRequest: "made_at",
        LoginTries: "first_at",
    }
    leave_one_of_each("Old")
    old = {model: model.objects.get().pk for model in times}
    leave_one_of_each("New")
    for model, name in times.items():
        model.objects.filter(pk=old[model]).update(**{name: days_ago(1)})
    tidy_up()
    assert [model.objects.get().pk != old[model] for model in times] == [True] * 4


@pytest.mark.parametrize("days", ["0", "-1", "1.5", "year", "3651", "²"])
def test_a_bad_period_is_refused_by_name(days, monkeypatch):
    monkeypatch.setenv("SUMSLEUTH_RETENTION_DAYS", days)
    with pytest.raises(ImproperlyConfigured, match="SUMSLEUTH_RETENTION_DAYS"):
        Environment.read()


def test_the_privacy_page_says_how_this_server_is_set_up(client, room, settings):
    for page in (
        client.get("/"),
        client.get(f"/join/{room.session.join_code}/"),
        room.teacher.get(room.url),
    ):
        assert soup(page).select_one("footer a")["href"].startswith("/privacy/")
    page = words(soup(client.get("/privacy/")))
    assert "no time limit" in page
    assert "not encrypted" in page
    settings.RETENTION_DAYS, settings.PUBLIC_URL = 400, "https://games.school.example"
    page = words(soup(client.get("/privacy/")))
    assert "erased 400 days after" in page
    assert "not encrypted" not in page
