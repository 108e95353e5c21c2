"""What changes when one process serves a whole school."""

import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from bench.student import PATIENCE_SECONDS
from bench.waiting import wait_until
from classroom import attendance, pacing
from classroom.live import presence
from tests.support.games import mystic
from tests.support.school import set_table_in_play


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


def test_a_refresh_that_gets_no_turn_is_told_when_to_come_back(
    site, session, teachers_client, monkeypatch
):
    has_begun, may_finish = threading.Event(), threading.Event()
    people = attendance.people

    def slow_people(session):
        has_begun.set()
        assert may_finish.wait(PATIENCE_SECONDS)
        return people(session)

    def get(path, **headers):
        cookies = {name: each.value for name, each in teachers_client.cookies.items()}
        how = {"headers": headers, "cookies": cookies, "timeout": PATIENCE_SECONDS}
        return httpx.get(site.url + path, trust_env=False, **how)

    def refresh():
        return get(f"/teach/sessions/{session.pk}/room/", **{"Live-Region": "1"})

    monkeypatch.setattr(attendance, "people", slow_people)
    monkeypatch.setattr(pacing, "PATIENCE_SECONDS", 0.05)
    with ThreadPoolExecutor() as threads:
        first = threads.submit(refresh)
        assert has_begun.wait(PATIENCE_SECONDS)
        turned_away, other_page = refresh(), get("/privacy/")
        may_finish.set()
    assert (first.result().status_code, other_page.status_code) == (200, 200)
    assert turned_away.status_code == 429
    assert 5 <= float(turned_away.headers["Refresh-After"]) <= 15
    assert wait_until(lambda: refresh().status_code == 200, "the next turn")
