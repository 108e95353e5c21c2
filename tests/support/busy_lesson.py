"""Students who play as fast as they can, and teachers who press buttons at random."""

from contextlib import closing, suppress
from random import Random

from django.db import connection
from django.urls import reverse
from websockets.exceptions import ConnectionClosed

from analytics.tasks import review_backlog
from classroom.models import ClassSession, Seat, Student
from clients.players import choose_move
from clients.student import Student as Device
from tests.support.school import logged_in

IDLE_SECONDS = 0.2
REVIEW_SECONDS = 0.5
# Long enough for a pair to make a move before the guest signs in again.
AWAY_SECONDS = 0.5
# So that somebody is left, even if every teacher takes a student out at once.
FEWEST_STUDENTS = 4


def keep_playing(site, student, seed, stop):
    """Gives the table, number and request id of each move that was acknowledged."""
    rng, device, acknowledged = Random(seed), Device(site.url), []
    device.page("/")
    while not stop.is_set():
        code = Student.objects.filter(pk=student.pk).values_list("login_code", flat=True).first()
        # The server's threads share this process's few connections.
        connection.close()
        if code and _post(device, "home", code=code).url.path == "/play/":
            with suppress(ConnectionClosed), closing(device.connect()) as socket:
                while not stop.is_set():
                    if made := _take_a_step(device, socket, rng):
                        acknowledged.append(made)
                    stop.wait(IDLE_SECONDS)
        stop.wait(AWAY_SECONDS)
    return acknowledged


def _take_a_step(device, socket, rng):
    seen = {name: socket.latest.get(name) for name in ("table", "version")}
    socket.ask({"type": "ping", **seen})
    view = socket.latest
    if view.get("type") != "view" or view["paused"]:
        return None
    if view["standings"] is not None:
        _post(device, "play-again", wish="rematch")
    elif view["covered"]:
        _post(device, "take-seat-back")
    elif view["seat"] in view["waiting_for"]:
        if rng.random() < 0.1:
            _post(device, "hint", table=view["table"], version=view["version"], step=1)
        message = socket.envelope(choose_move(view, rng))
        answer = socket.ask(message)
        if answer["type"] == "ack":
            return message["table"], answer["version"], message["id"]
    return None


def _post(device, route, **fields):
    token = next(value for name, value in device.http.cookies.items() if "csrf" in name)
    answer = device.http.post(reverse(route), data=fields, headers={"X-CSRFToken": token})
    assert answer.status_code < 500, route
    return answer


def keep_reviewing(stop):
    with closing(connection):
        while not stop.wait(REVIEW_SECONDS):
            review_backlog()


class RandomTeacher:
    """Each button is chosen from the room as it was a moment ago, as on a real page."""

    def __init__(self, teacher, seed):
        self._client, self._rng = logged_in(teacher), Random(seed)

    def press_buttons(self, count):
        buttons = [self._swap] * 6 + [self._at_seat, self._at_student, self._at_room] * 3
        buttons += [self._seat_students] * 3 + [self._pair_up, self._credit, self._on_list]
        with closing(connection):
            for _ in range(count):
                self._rng.choice(buttons)(self._any(ClassSession.objects.all()))

    def post(self, route, *arguments, **fields):
        answer = self._client.post(reverse(route, args=arguments), fields)
        assert answer.status_code < 500, route

    def _any(self, rows):
        found = list(rows.order_by("pk"))
        return self._rng.choice(found) if found else None

    def _student(self, session):
        return self._any(Student.objects.filter(school_class=session.school_class_id)).pk

    def _live_seat(self, session):
        live = Seat.objects.filter(table__in_session__class_session=session, table__ended_at=None)
        return self._any(live.filter(last_move=None))

    def _seat_students(self, session):
        self.post("seat-students", session.pk)

    def _swap(self, session):
        if seat := self._live_seat(session):
            coming = {f"student-{seat.number}": self._student(session)}
            self.post("swap", seat.table_id, seat.number, **coming)

    def _at_seat(self, session):
        if seat := self._live_seat(session):
            route = self._rng.choice(["skip-turn", "cover", "give-back", "end-table"])
            self.post(route, seat.table_id, *([] if route == "end-table" else [seat.number]))

    def _at_student(self, session):
        student = self._student(session)
        routes = self._rng.choice([["remove", "let-back-in"], ["helped"], ["split-up"]])
        for route in routes:
            self.post(route, session.pk, student)

    def _pair_up(self, session):
        self.post("pair-up", session.pk, self._student(session), partner=self._student(session))

    def _credit(self, session):
        if seat := self._live_seat(session):
            self.post("credit", seat.pk, student=self._student(session))

    def _at_room(self, session):
        choices = [["pause", "resume"]] * 2 + [["session-settings"]] * 2
        choices += [["change-join-code"], ["suspend", "reopen", "resume"]]
        settings = {"turn_seconds": self._rng.choice([60, 120]), "allows_hints": "on"}
        for route in self._rng.choice(choices):
            self.post(route, session.pk, **settings)

    def _on_list(self, session):
        student, own_class = self._student(session), session.school_class_id
        other_class = self._any(ClassSession.objects.exclude(pk=session.pk)).school_class_id
        choices = ["archive", "reissue"]
        if Student.objects.filter(school_class=own_class).count() > FEWEST_STUDENTS:
            choices += ["move", "erase"]
        match self._rng.choice(choices):
            case "archive":
                self.post("archive-students", own_class, student=student)
                self.post("restore-student", student)
            case "move":
                self.post("move-students", own_class, student=student, target=other_class)
            case "reissue":
                self.post("reissue-code", student)
            case "erase":
                self.post("erase-student", student, understood="on")
