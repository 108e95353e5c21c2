"""Who gets a socket or a poll, how much they may send, and when it is taken away."""

import json
import socket as sockets
from functools import partial
from types import SimpleNamespace

import httpx
import pytest
from django.utils import timezone
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from classroom.classes.actions import lists, membership
from classroom.lessons.actions import sign_ins
from classroom.live import limits, outbox
from classroom.live.routing import POLL_PATH, SOCKET_ROUTES
from classroom.privacy.actions.retention import clear_expired
from clients.student import PlaySocket, shake_hands
from clients.waiting import wait_until
from tests.support.access_matrix import TEACHER_SOCKETS
from tests.support.access_rules import OTHER_STUDENTS, VISITORS
from tests.support.games import mystic, play
from tests.support.routes import School
from tests.support.school import set_table_in_play, students_of

GAME = mystic([7, 1, 2], [3, 4, 9])
PING = {"type": "ping"}
# The first message on the socket, or its close code, and then a poll's status by GET and by POST.
LIVE_MATRIX = dict.fromkeys(VISITORS, (4401, 405, 401)) | {
    "student": ("view", 405, 200),
    **dict.fromkeys(OTHER_STUDENTS, ("lobby", 405, 200)),
}


@pytest.fixture
def table(site, session):
    return set_table_in_play(session, GAME)


@pytest.fixture
def five_a_second(monkeypatch):
    """And the clock stands still."""
    readings = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(limits, "time", readings)
    monkeypatch.setattr(limits, "MOST_MESSAGES_A_SECOND", 5)
    return readings


def close_code(socket):
    with pytest.raises(ConnectionClosedError) as closed:
        socket.wait_for(lambda latest: False)
    return closed.value.rcvd.code


def polls_as_signed_out(device):
    return device.http.post(POLL_PATH, json=PING).status_code == 401


def test_every_socket_is_in_a_matrix():
    play, *teachers, refusal = (route.pattern for route in SOCKET_ROUTES)
    assert (str(play), str(refusal)) == ("ws/play/", "")
    paths = [each.format(session_id=1, class_id=1)[1:] for each in TEACHER_SOCKETS]
    assert all(any(map(pattern.match, paths)) for pattern in teachers)


def test_the_socket_and_the_poll_serve_each_student_their_own_place_and_nobody_else(site):
    school = School()
    table = school.live_table
    move = {"type": "move", "id": "a", "table": table.pk, "version": table.version}
    move["move"] = {"do": "guess", "target": 1, "position": 0, "value": 0}
    for visitor, expected in LIVE_MATRIX.items():
        jar = school.device(visitor).cookies
        cookies = "; ".join(f"{name}={each.value}" for name, each in jar.items())
        site.sockets.append(socket := PlaySocket(site.url, cookies))
        first = close_code(socket) if expected[0] == 4401 else socket.receive()["type"]
        with httpx.Client(headers={"Cookie": cookies}, trust_env=False, verify=False) as http:
            asked = http.get(site.url + POLL_PATH)
            polled = http.post(site.url + POLL_PATH, json={} if visitor == "student" else move)
        assert (first, asked.status_code, polled.status_code) == expected, visitor
        assert ("Ben" in polled.text + "".join(socket.frames)) == (visitor == "student")
        elsewhere = site.url.replace("http", "ws") + "/ws/other/"
        with pytest.raises(InvalidStatus, match="403"):
            connect(elsewhere, additional_headers={"Cookie": cookies}, proxy=None)
    assert table.moves.count() == table.version


def let_half_a_day_pass(student):
    student.sign_ins.update(started_at=timezone.now() - sign_ins.SIGN_IN_LASTS)
    clear_expired()


def test_removal_archiving_a_new_card_and_age_each_close_the_socket_and_the_polls(site, session):
    bystander = site.connect(site.sign_in(session, students_of(session)[-1]))
    endings = [
        lambda student: sign_ins.remove(session, student),
        membership.archive_student,
        lists.reissue_login_code,
        let_half_a_day_pass,
    ]
    for student, end in zip(students_of(session), endings, strict=False):
        device = site.sign_in(session, student)
        socket = site.connect(device)
        assert device.http.post(POLL_PATH, json={}).status_code == 200
        end(student)
        assert close_code(socket) == 4401
        wait_until(partial(polls_as_signed_out, device), "the end of the polls")
    assert bystander.ask(PING)["type"] == "pong"


def test_a_flood_on_a_socket_is_refused_holds_up_nobody_and_loses_no_move(
    site, table, five_a_second
):
    ada, ben = site.sit_down(table)
    assert {ada.ask(PING)["type"] for _ in range(10)} == {"pong"}
    message = ada.envelope(play(7))
    ada.connection.send(json.dumps(message))
    assert ben.ask(PING)["version"] == 2
    refusal = ada.answer()
    assert (refusal["id"], refusal["code"]) == (message["id"], "too_fast")
    assert ada.ask(message)["version"] == 3


def test_a_client_that_never_reads_holds_up_nobody_and_is_cut_off(site, table, monkeypatch):
    monkeypatch.setattr(outbox, "PATIENCE_SECONDS", 0.1)
    ada, ben = site.sit_down(table)
    with sockets.socket() as deaf:
        deaf.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", httpx.URL(site.url).port))
        client = shake_hands(deaf, site.url, next(iter(site.devices.values())).cookies)

        def is_cut_off():
            assert ben.ask(PING)["type"] == "pong"
            for _ in range(5):
                client.send_text(json.dumps(PING).encode())
            try:
                deaf.sendall(b"".join(client.data_to_send()))
            except ConnectionError:
                return True

        wait_until(is_cut_off, "the socket to be cut off")
    assert ada.move(play(7))["version"] == 3


def test_a_flood_of_polls_is_refused_until_the_next_second_or_the_next_move(
    site, table, five_a_second
):
    ada, _ = site.sit_down(table)
    bens = list(site.devices.values())[1].http

    def statuses(count):
        return [bens.post(POLL_PATH, json={}).status_code for _ in range(count)]

    assert statuses(12) == [200] * 10 + [429] * 2
    five_a_second.monotonic = lambda: 1
    assert statuses(6) == [200] * 5 + [429]
    ada.move(play(7))
    assert statuses(6) == [200] * 5 + [429]


def test_a_sign_ins_oldest_socket_makes_room_for_a_new_one(site, session, monkeypatch):
    monkeypatch.setattr(limits, "MOST_SOCKETS_A_SIGN_IN", 2)
    ada, ben = (site.sign_in(session, each) for each in students_of(session)[:2])
    bens, oldest, *others = (site.connect(device) for device in (ben, ada, ada, ada))
    assert close_code(oldest) == 4429
    assert [each.ask(PING)["type"] for each in (bens, *others)] == ["pong"] * 3


def test_while_too_many_cookies_wait_to_be_checked_newcomers_are_told_to_try_again(
    site, session, monkeypatch
):
    device = site.sign_in(session, students_of(session)[0])
    playing = site.connect(device)
    monkeypatch.setattr(limits, "MOST_UNCHECKED", 0)
    assert close_code(device.connect()) == 1013
    assert device.http.post(POLL_PATH, json=PING).status_code == 503
    assert playing.ask(PING)["type"] == "pong"


def test_a_body_past_the_bound_is_refused_with_or_without_a_declared_length(site, monkeypatch):
    monkeypatch.setattr("classroom.server.django_pages.LARGEST_BODY", 1000)
    with httpx.Client(base_url=site.url, trust_env=False, verify=False) as http:
        sent = [b"x" * 1001, iter([b"x" * 600] * 2), b"x" * 1000]
        assert [http.post("/", content=each).status_code for each in sent] == [413, 413, 403]
