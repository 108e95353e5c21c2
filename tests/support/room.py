"""Running a lesson without browsers: arrivals, the teacher's buttons and the passing of time."""

from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.db.models import F
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classroom.common import attendance
from classroom.live.actions import keep_up
from classroom.models import Attendance, ClassSession, Try
from games.models import Table
from tests.support.school import logged_in, make_session, students_of


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def words(tag):
    return " ".join(tag.text.split())


def let_pass(seconds):
    """Move every stored deadline into the past, and let the server notice."""
    moments = {
        ClassSession: ["bell_at", "paused_at", "suspended_at", "ended_at"],
        Table: ["waiting_since", "due_at", "paused_at"],
        Attendance: ["wished_at", "helped_at"],
        Try: ["made_at"],
    }
    for model, fields in moments.items():
        model.objects.update(**{name: F(name) - timedelta(seconds=seconds) for name in fields})
    keep_up()


class Room:
    def __init__(self, session):
        self._session_id = session.pk
        self.students = students_of(session)
        self.teacher = logged_in(session.school_class.owner)
        self.url = reverse("session", args=[session.pk])

    @property
    def session(self):
        return ClassSession.objects.get(pk=self._session_id)

    def try_card(self, student, device=None):
        return (device or Client()).post("/", {"code": student.login_code}, follow=True)

    def arrive(self, students):
        """Each student's device. They stay online until `drop`."""
        devices = [Client() for _ in students]
        for student, device in zip(students, devices, strict=True):
            assert self.try_card(student, device).request["PATH_INFO"] == "/play/"
            self.reconnect(student)
        return devices

    def drop(self, student):
        student.sign_ins.update(online_until=timezone.now() - timedelta(hours=1))

    def reconnect(self, student):
        student.sign_ins.update(online_until=timezone.now() + timedelta(hours=1))

    def start(self, students):
        devices = self.arrive(students)
        self.press("seat-students")
        return devices

    def press(self, route, *arguments, **fields):
        """Press one of the session's buttons. Gives what the teacher is told."""
        return self.post(route, self._session_id, *arguments, **fields)

    def press_at_seat(self, route, student, /, **fields):
        seat = self.person(student).seat
        return self.post(route, seat.table_id, seat.number, **fields)

    def post(self, route, *arguments, **fields):
        url = reverse(route, args=arguments)
        page = soup(self.teacher.post(url, {"next": self.url, **fields}, follow=True))
        shown = page.select("main > .notice[role=status]:not([hidden])")
        return " ".join(map(words, shown))

    def page(self, route="session", *arguments):
        return soup(self.teacher.get(reverse(route, args=[self._session_id, *arguments])))

    def alerts(self):
        return [
            (words(alert.bdi), words(alert.select_one(".tag")))
            for alert in self.page().select("[data-alert]")
        ]

    def person(self, student):
        return attendance.person(self.session, student)

    def table_of(self, student):
        return self.person(student).live_seat.table

    def groups(self):
        """The names at each table in play, in no order."""
        tables = attendance.live_tables_in(self.session)
        return sorted(sorted(attendance.player_names(table)) for table in tables)

    def to_move(self, table):
        table.refresh_from_db()
        return attendance.holders(table)[table.waiting_for[0]].student


@pytest.fixture
def room(teacher):
    return Room(make_session(teacher, game="davinci"))
