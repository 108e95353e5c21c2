"""A form that arrives twice at once, as on poor Wi-Fi, acts once."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from copy import deepcopy
from datetime import timedelta
from threading import Barrier

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.db.models import F
from django.test import Client
from django.urls import reverse

from classroom.accounts.actions import invite_teacher
from classroom.models import ClassSession, SchoolClass, Student, Teacher
from games.models import Move, Table
from tests.support.room import soup

pytestmark = pytest.mark.usefixtures("transactional_db")
NEW_CLASS = {"name": "Room 9", "names": "Orla Fenwright\nTobias Quennell"}


def post_twice(device, url, fields):
    """Gives where each post led."""
    together = Barrier(2, timeout=30)

    def post(_):
        tab = Client()
        tab.cookies = deepcopy(device.cookies)
        with closing(connection):
            together.wait()
            answer = tab.post(url, fields)
        assert answer.status_code < 500
        return answer.get("Location")

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(post, range(2)))


def saving_form(client):
    """The preview of a new class's file, as its Save button sends it."""
    file = SimpleUploadedFile("list.txt", NEW_CLASS["names"].encode())
    form = soup(client.post("/teach/", {"name": "Room 9", "file": file})).select_one("main form")
    fields = defaultdict(list, save=[""])
    for each in form.select("input[type=hidden], input:not([type]), input[checked]"):
        fields[each["name"]].append(each["value"])
    return form["action"], dict(fields)


def test_make_the_class_makes_one(teachers_client):
    post_twice(teachers_client, "/teach/", NEW_CLASS)
    assert (SchoolClass.objects.count(), Student.objects.count()) == (1, 2)


def test_a_second_class_of_one_name_is_made_once_and_both_posts_lead_to_it(teachers_client):
    teachers_client.post("/teach/", NEW_CLASS)
    pages = post_twice(teachers_client, "/teach/", NEW_CLASS | {"repeats_name": "on"})
    _, second = SchoolClass.objects.order_by("pk")
    assert pages == [reverse("class", args=[second.pk])] * 2


def test_saving_the_preview_of_a_new_class_makes_one(teachers_client):
    action, fields = saving_form(teachers_client)
    pages = post_twice(teachers_client, action, fields)
    assert pages == [reverse("class", args=[SchoolClass.objects.get().pk])] * 2
    assert Student.objects.count() == 2


def test_the_same_list_makes_another_class_later_on(teachers_client):
    action, fields = saving_form(teachers_client)
    teachers_client.post(action, fields)
    SchoolClass.objects.update(created_at=F("created_at") - timedelta(hours=1))
    teachers_client.post(action, fields)
    assert SchoolClass.objects.count() == 2


def test_add_students_adds_them_once(room):
    post_twice(
        room.teacher, reverse("class-students", args=[room.session.school_class_id]), NEW_CLASS
    )
    assert Student.objects.count() == len(room.students) + 2


@pytest.mark.parametrize("route", ["repeat", "start-groups", "choose-game"])
def test_a_lesson_starts_once(room, route):
    room.press("end-session")
    arguments = [room.session.school_class_id, *(["mystic"] if route == "choose-game" else [])]
    fields = {"preset": "starter", "group": f"mystic:starter={room.students[0].pk}"}
    pages = post_twice(room.teacher, reverse(route, args=arguments), fields)
    assert pages == [reverse("session", args=[ClassSession.objects.open().get().pk])] * 2


def test_students_are_seated_once_and_a_turn_is_skipped_once(room):
    room.arrive(room.students[:2])
    post_twice(room.teacher, reverse("seat-students", args=[room.session.pk]), {})
    table = Table.objects.get()
    post_twice(room.teacher, reverse("skip-turn", args=[table.pk, table.waiting_for[0]]), {})
    assert Move.objects.count() == 1


def test_a_new_name_is_admitted_once(room):
    Client().post(reverse("join", args=[room.session.join_code]), {"name": "Zoe"})
    knock = room.session.join_requests.get().pk
    fields = {"admit": knock, f"student-{knock}": "new"}
    post_twice(room.teacher, reverse("answer-join-requests", args=[room.session.pk]), fields)
    assert Student.objects.filter(given="Zoe").count() == 1


def test_a_solo_game_starts_once(room):
    (device,) = room.arrive(room.students[:1])
    post_twice(device, reverse("start-solo-game"), {"game": "mystic", "level": "easy"})
    assert Table.objects.count() == 1


def test_an_invitation_makes_one_account(session):
    url = reverse("welcome", args=[invite_teacher(school_class=session.school_class)])
    password = "a long enough phrase"
    post_twice(Client(), url, {"username": "new", "password1": password, "password2": password})
    assert session.school_class.co_teachers.get() == Teacher.objects.get(username="new")


@pytest.mark.parametrize("route", ["erase-student", "erase-class"])
def test_erasing_twice_fails_neither_request(room, route):
    room.start(room.students)
    subject = room.students[0] if route == "erase-student" else room.session.school_class
    fields = {"understood": "on", "name": "Room 12"}
    post_twice(room.teacher, reverse(route, args=[subject.pk]), fields)
    assert not type(subject).objects.filter(pk=subject.pk).exists()
