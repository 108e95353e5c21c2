"""What changes when one process serves a whole school."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from classroom import pacing
from classroom.common import attendance
from classroom.live import presence
from clients.student import PATIENCE_SECONDS
from clients.waiting import wait_until
from tests.support.games import mystic
from tests.support.school import set_table_in_play

PATIENTLY = {"timeout": PATIENCE_SECONDS, "trust_env": False}


@pytest.fixture
def refresh(site, session, teachers_client):
    url = f"{site.url}/teach/sessions/{session.pk}/room/"
    cookies = {name: each.value for name, each in teachers_client.cookies.items()}
    return lambda: httpx.get(url, headers={"Live-Region": "1"}, cookies=cookies, **PATIENTLY)


@pytest.mark.parametrize(
    ("players", "rest"), [(0, 0), (1500, 0), (2500, 1), (5000, 3.5), (8000, 3.5)]
)
def test_only_a_crowd_is_asked_for_fewer_heartbeats(players, rest):
    assert presence.rest_seconds(players) == rest


def test_a_crowded_server_asks_for_a_rest_in_its_pong(site, session, monkeypatch):
    ada, _ = site.sit_down(set_table_in_play(session, mystic([7, 1, 2], [3, 4, 9])))
    assert "rest_seconds" not in ada.ask({"type": "ping"})
    monkeypatch.setattr(presence, "MOST_HEARTBEATS_A_SECOND", 0.5)
    assert wait_until(lambda: ada.ask({"type": "ping"}).get("rest_seconds"), "a rest") == 2.5


def test_a_refresh_that_gets_no_turn_is_told_when_to_come_back(site, refresh, monkeypatch):
    has_begun, may_finish = threading.Event(), threading.Event()
    people = attendance.people

    def slow_people(session):
        has_begun.set()
        assert may_finish.wait(PATIENCE_SECONDS)
        return people(session)

    monkeypatch.setattr(attendance, "people", slow_people)
    monkeypatch.setattr(pacing, "PATIENCE_SECONDS", 0.05)
    with ThreadPoolExecutor() as threads:
        first = threads.submit(refresh)
        assert has_begun.wait(PATIENCE_SECONDS)
        turned_away, other_page = refresh(), httpx.get(f"{site.url}/privacy/", **PATIENTLY)
        may_finish.set()
    assert (first.result().status_code, other_page.status_code) == (200, 200)
    assert turned_away.status_code == 429
    assert 5 <= float(turned_away.headers["Refresh-After"]) <= 15
    assert wait_until(lambda: refresh().status_code == 200, "the next turn")


def test_a_request_whose_body_never_comes_keeps_no_board_waiting(site, refresh):
    with socket.create_connection(("127.0.0.1", httpx.URL(site.url).port)) as stalled:
        headers = "Host: 127.0.0.1\r\nLive-Region: 1\r\nContent-Length: 9\r\nExpect: 100-continue"
        stalled.sendall(f"GET / HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        assert b"100 Continue" in stalled.recv(100)
        assert refresh().status_code == 200
