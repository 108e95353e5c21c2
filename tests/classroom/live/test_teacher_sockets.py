"""What is pushed to a teacher's open pages, and to whom."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from analytics.tasks import review_backlog
from classroom.accounts.actions import remove_co_teacher
from classroom.lessons.board import rooms
from classroom.live import teacher_pages, teacher_sockets
from classroom.models import Teacher
from clients.student import PATIENCE_SECONDS
from games.engine.history import Entry
from tests.support.access_matrix import TEACHER_SOCKETS
from tests.support.access_rules import VISITORS
from tests.support.games import match, mystic, play
from tests.support.open_pages import OpenPage, close_code, cookies_of, socket_to
from tests.support.room import Room, let_pass, soup, words
from tests.support.routes import School
from tests.support.school import logged_in, make_session, set_table_in_play, store_moves

GAME = mystic([7, 60, 61, 62], [3, 4, 5, 9, 30, 30, 41])


@pytest.fixture(autouse=True)
def quick_ticks(monkeypatch):
    monkeypatch.setattr(teacher_sockets, "TICK_SECONDS", 0.02)


@pytest.fixture
def room(site, session):
    room = Room(session)
    room.arrive(room.students[:2])
    return room


@pytest.fixture
def table(room):
    return set_table_in_play(room.session, GAME)


@pytest.fixture
def open_page(site, room):
    def opened(route="session", teacher=room.teacher, page=None):
        page = page or soup(teacher.get(reverse(route, args=[room.session.pk])))
        site.sockets.append(OpenPage(site.url, page, cookies_of(teacher)))
        return site.sockets[-1]

    return opened


def test_a_move_comes_as_its_turn_and_pieces_in_the_teachers_language(room, table, open_page):
    Teacher.objects.update(language="es")
    board = open_page()
    assert list(board.first) == ["tables"]
    store_moves(table, [Entry(0, play(7))])
    assert board.table_at(3) == {
        "id": table.pk,
        "version": 3,
        "progress": "3 jugadas",
        "players": [
            {"to_move": False, "state": "3 cartas"},
            {"to_move": True, "state": '<span class="tag turn">le toca</span> 7 cartas'},
        ],
    }
    assert {key for message in board.messages for key in message} == {"tables"}


def test_arrivals_alerts_endings_and_new_games_need_no_fetch(room, table, open_page):
    ada, _, cleo, *_ = room.students
    board = open_page()
    room.arrive([cleo])
    attendance = board.section("attendance")
    assert words(attendance.h2) == "3 of 5 have joined"
    assert [words(each) for each in attendance.select("li")] == ["Cleo"]
    room.drop(ada)
    assert board.new_alerts() == [("Ada", "disconnected")]
    room.reconnect(ada)
    assert board.new_alerts() == []
    store_moves(table, [Entry(0, play(7)), Entry(1, match(3, 5)), Entry(1, match(4, 5))])
    store_moves(table, [Entry(1, play(41)), Entry(0, play(60)), Entry(1, match(30, 9))])
    review_backlog()
    assert board.new_alerts() == [("Ben", "3 wrong sums in a row")]
    room.post("end-table", table.pk)
    assert "ended early" in board.section("tables").text
    rematch = set_table_in_play(room.session, GAME)
    board.wait_for(lambda news: f"table-{rematch.pk}" in news.get("sections", {}).get("tables", ""))
    assert board.fetches == 0


def test_time_alone_calls_the_teacher_to_a_student_who_stalls(table, open_page):
    board = open_page()
    let_pass(60)
    assert board.new_alerts() == [("Ada", "no move for 1 min")]


def test_a_page_that_was_away_is_sent_just_what_it_missed(room, table, open_page):
    page = room.page()
    room.drop(room.students[0])
    assert set(open_page(page=page).first["sections"]) == {"alerts", "attendance"}
    room.press("pause")
    assert open_page(page=page).first["fetch"]


def knock(room):
    Client().post(reverse("join", args=[room.session.join_code]), {"name": "Cleo"})


def test_whatever_changes_a_frame_changes_its_stamp(room):
    changes = [
        knock,
        lambda room: room.arrive([room.students[2]]),
        lambda room: room.press("set-bell", minutes=10),
        lambda room: room.press("seat-students"),
        lambda room: room.press("change-join-code"),
        lambda room: room.press("lock"),
        lambda room: let_pass(500),
        lambda room: room.press("pause"),
        lambda room: room.press("resume"),
        lambda room: room.press("suspend"),
        lambda room: room.press("end-session"),
    ]
    frames = {}
    for change in [lambda room: None, *changes]:
        change(room)
        for route in ("room", "projector-room"):
            url = reverse(route, args=[room.session.pk])
            frame = soup(room.teacher.get(url, headers={"Live-Region": "frame"}))
            assert not frame.select("#tables, #attendance, #arrivals")
            for clock in frame.select("count-down"):
                del clock["seconds"]
            assert frames.setdefault(frame.template["data-stamp"], frame) == frame
    assert len(frames) > len(changes)


def test_the_projector_hears_of_no_move_and_no_alert(room, table, open_page):
    projector, board = open_page("projector"), open_page()
    store_moves(table, [Entry(0, play(7))])
    room.drop(room.students[1])
    assert board.new_alerts() == [("Ben", "disconnected")]
    room.press("pause")
    projector.wait_for(bool)
    assert [each for each in projector.messages if each] == [{"fetch": True}]


def test_a_report_rests_during_play_and_is_told_when_the_games_end(
    room, table, open_page, monkeypatch
):
    monkeypatch.setattr(teacher_pages, "REPORT_SECONDS", 0)
    monkeypatch.setattr(teacher_pages, "REPORT_SECONDS_IN_PLAY", 3600)
    monkeypatch.setattr(teacher_sockets, "HEARTBEAT_SECONDS", 0)
    report = open_page("report")
    store_moves(table, [Entry(0, play(7)), Entry(1, match(3, 4))])
    review_backlog()
    # A heartbeat comes at each tick, so the last of these is from after the analysis.
    report.catch_up()
    for _ in range(3):
        report.wait_for(lambda message: True)
    assert report.fetches == 0
    room.post("end-table", table.pk)
    report.wait_for(bool)
    unanalyzed = open_page("report")
    assert unanalyzed.first == {}
    review_backlog()
    assert unanalyzed.wait_for(bool) == {"fetch": True}


def test_reading_many_rooms_takes_as_many_queries_as_reading_one(teacher):
    def queries_for(count):
        sessions = [make_session(teacher) for _ in range(count)]
        for session in sessions:
            set_table_in_play(session, GAME)
        with CaptureQueriesContext(connection) as queries:
            rooms.refresh([rooms.Room(session) for session in sessions])
        return len(queries)

    assert queries_for(1) == queries_for(4)


def test_the_access_matrix_holds_for_the_sockets(site):
    school = School()
    for path, allowed in TEACHER_SOCKETS.items():
        path = path.format(**school.values)
        for visitor in VISITORS:
            with socket_to(site.url, path, cookies_of(school.device(visitor))) as socket:
                if visitor in allowed:
                    assert socket.recv(PATIENCE_SECONDS).startswith("{")
                else:
                    with pytest.raises(ConnectionClosedError, match="4403"):
                        socket.recv(PATIENCE_SECONDS)
        with pytest.raises(InvalidStatus, match="403"):
            socket_to(site.url, path, cookies_of(school.device("owner")), origin="http://else.test")


def change_password(teacher, client, school_class):
    teacher.set_password("another password")
    teacher.save()


ENDINGS = {
    "logs out": lambda teacher, client, school_class: client.post(reverse("logout")),
    "expires": lambda teacher, client, school_class: Session.objects.filter(
        pk=client.session.session_key
    ).update(expire_date=timezone.now() - timedelta(seconds=1)),
    "changes password": change_password,
    "is erased": lambda teacher, client, school_class: teacher.delete(),
    "is removed": lambda teacher, client, school_class: remove_co_teacher(school_class, teacher),
}


def test_a_teacher_who_loses_the_class_or_the_login_loses_every_socket(room, table, open_page):
    owners, school_class = open_page(), room.session.school_class
    for name, end in ENDINGS.items():
        colleague = school_class.co_teachers.create(username=name)
        client = logged_in(colleague)
        pages = [open_page(route, client) for route in ("session", "projector", "report")]
        end(colleague, client, school_class)
        assert [close_code(page.socket) for page in pages] == [4403] * 3, name
    store_moves(table, [Entry(0, play(7))])
    assert owners.table_at(3)


def test_nonsense_from_a_page_does_no_harm(table, open_page):
    board = open_page()
    for nonsense in ["", "[]", "{}", "7", b"\xff"]:
        board.socket.send(nonsense)
    board.socket.send('{"frame": "an older one"}')
    assert board.wait_for(bool) == {"fetch": True}


def test_a_page_whose_fetch_brings_another_frame_is_not_asked_again_at_once():
    page = teacher_pages.OpenPage("board", ["old"], opened_at=0)
    page.latest_frame = "new"
    assert page.should_fetch(1)
    page.note_fetch(1)
    page.frame = "as another process sees it"
    assert [page.should_fetch(now) for now in (2, 20)] == [False, True]
    page.latest_frame = "newer"
    assert page.should_fetch(2)


def test_after_a_failed_reading_pages_are_told_to_try_again(table, open_page, monkeypatch):
    def fail(all_rooms):
        raise OperationalError

    board = open_page()
    with monkeypatch.context() as patched:
        patched.setattr(rooms, "refresh", fail)
        assert close_code(board.socket) == 1013
    assert open_page().first["tables"]
