"""What changes when one process serves a whole school."""

import pytest

from classroom.live import presence
from clients.waiting import wait_until
from tests.support.games import mystic
from tests.support.school import set_table_in_play


@pytest.mark.parametrize(
    ("players", "rest"), [(0, 0), (600, 0), (1000, 1), (2000, 3.5), (8000, 3.5)]
)
def test_only_a_crowd_is_asked_for_fewer_heartbeats(players, rest):
    assert presence.rest_seconds(players) == rest


def test_a_crowded_server_asks_for_a_rest_in_its_pong(site, session, monkeypatch):
    ada, _ = site.sit_down(set_table_in_play(session, mystic([7, 1, 2], [3, 4, 9])))
    assert "rest_seconds" not in ada.ask({"type": "ping"})
    monkeypatch.setattr(presence, "MOST_HEARTBEATS_A_SECOND", 0.5)
    assert wait_until(lambda: ada.ask({"type": "ping"}).get("rest_seconds"), "a rest") == 2.5
