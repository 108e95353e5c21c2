"""Every route that names something of a class is for its teachers alone."""

import pytest
from django.test import Client
from django.urls import get_resolver, reverse

from classroom.models import Teacher
from tests.support.games import mystic
from tests.support.school import logged_in, make_session, set_table, students_of

OPEN_TO_ALL = {"healthz", "home", "join", "play", "sign-out", "login", "welcome"}
OPEN_TO_ALL |= {"reset-password", "device-check", "enter-demo", "switch-language"}
OPEN_TO_ALL |= {"knocking", "knock-status", "play-again", "take-seat-back", "add-partner"}
OPEN_TO_ALL |= {"first-game", "last-game", "after-game", "my-replay", "my-progress"}
OPEN_TO_ALL |= {"choose-solo-game", "start-solo-game", "leave-solo-game"}
OPEN_TO_ALL |= {"side-guess", "hint", "practice", "practice-answer", "practice-retry"}
ROUTES = {
    name: patterns[0][1]
    for name, (patterns, *_) in get_resolver().reverse_dict.items()
    if isinstance(name, str) and name not in OPEN_TO_ALL
}
# A route with a token is for any teacher who was given that link.
OWNED = [name for name, parameters in ROUTES.items() if parameters and "token" not in parameters]
OWNER_ONLY = {"add-co-teacher", "remove-co-teacher", "invite-co-teacher", "cancel-co-teacher-links"}


@pytest.fixture
def url_of(session):
    colleague = Teacher.objects.create(username="colleague")
    session.school_class.co_teachers.add(colleague)
    table = set_table(session, mystic([1], [2]))
    values = {
        "class_id": session.school_class_id,
        "session_id": session.pk,
        "student_id": students_of(session)[0].pk,
        "table_id": table.pk,
        "seat_id": table.seats.first().pk,
        "number": 0,
        "content": "summary",
        "extension": "csv",
        "game": "mystic",
        "teacher_id": colleague.pk,
        "token": "no-such-token",
    }
    return lambda name: reverse(name, kwargs={key: values[key] for key in ROUTES[name]})


def statuses(client, url):
    return {client.get(url).status_code, client.post(url).status_code} - {405}


@pytest.mark.parametrize("name", OWNED)
def test_the_owner_but_no_outsider_reaches(name, url_of, teachers_client, outsider):
    assert statuses(logged_in(outsider), url_of(name)) == {404}
    assert statuses(teachers_client, url_of(name)) <= {200, 302}


@pytest.mark.parametrize("name", [name for name in OWNED if name not in OWNER_ONLY])
def test_a_co_teacher_reaches(name, url_of, co_teacher):
    assert statuses(logged_in(co_teacher), url_of(name)) <= {200, 302}


@pytest.mark.parametrize("name", sorted(OWNER_ONLY))
def test_a_co_teacher_does_not_decide_who_teaches_through(name, url_of, co_teacher):
    assert statuses(logged_in(co_teacher), url_of(name)) == {404}


@pytest.mark.parametrize("name", ROUTES)
def test_students_and_strangers_are_sent_to_the_login_from(name, url_of, session):
    student = Client()
    student.post(f"/join/{session.join_code}/", {"code": students_of(session)[0].login_code})
    for client in (student, Client()):
        assert client.get(url_of(name)).url.startswith("/teach/login/")
        assert client.post(url_of(name)).url.startswith("/teach/login/")


def test_a_teachers_list_and_reports_hold_nothing_of_anothers(session, outsider):
    own = make_session(outsider, ["Zed"])
    client = logged_in(outsider)
    assert f"/classes/{session.school_class_id}/" not in client.get("/teach/").text
    url = reverse("student-moves", args=[own.pk, students_of(session)[0].pk])
    assert client.get(url).status_code == 404
