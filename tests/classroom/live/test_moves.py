"""A move's way, over real sockets."""

import json
import threading

import pytest
from django.db import OperationalError
from websockets.exceptions import ConnectionClosedError

from classroom.common.locks import mark_changed
from clients.student import PATIENCE_SECONDS
from games import store
from games.engine.history import Entry
from games.live.tables import OpenTable
from tests.support.games import choose, match, mystic, play
from tests.support.school import set_table, set_table_in_play, store_moves

GAME = mystic([7, 1, 2], [3, 4, 9], [5, 6, 8])


@pytest.fixture
def table(site, session):
    return set_table_in_play(session, GAME)


def test_a_move_is_stored_before_it_is_acknowledged_and_every_seat_sees_it(site, table):
    sockets = site.sit_down(table)
    answer = sockets[0].move(play(7) | {"junk": "x"})
    stored = table.moves.get(number=answer["version"])
    assert (stored.seat, stored.body, stored.made_by, stored.aids) == (0, play(7), "student", [])
    for socket in sockets:
        assert socket.wait_for_version(4)["view"]["target"] == 7


def test_a_resent_move_is_acknowledged_again_but_made_once(site, table):
    ada, ben, _ = site.sit_down(table)
    message = ada.envelope(play(7))
    first = ada.ask(message)
    ben.wait_for_version(4)
    ben.move(play(9))
    second_tab = site.sit_down(table)[0]
    assert ada.ask(message) == second_tab.ask(message) == first
    assert table.moves.count() == 5


def test_a_request_id_of_one_seat_does_not_block_another(site, table):
    ada, ben, _ = site.sit_down(table)
    ada.ask(ada.envelope(play(7)) | {"id": "1"})
    ben.wait_for_version(4)
    assert ben.ask(ben.envelope(play(9)) | {"id": "1"})["version"] == 5


def test_of_two_tabs_that_move_at_once_one_is_refused_as_stale(site, table):
    tabs = [site.sit_down(table)[0] for _ in range(2)]
    for tab, card in zip(tabs, [7, 1], strict=True):
        tab.connection.send(json.dumps(tab.envelope(play(card))))
    assert sorted(tab.answer().get("code", "made") for tab in tabs) == ["made", "stale"]
    assert table.moves.count() == 4


def test_codes_chosen_at_the_same_time_are_not_stale(site, session):
    sockets = site.sit_down(set_table(session, GAME))
    messages = [socket.envelope(choose("red red red")) for socket in sockets]
    answers = [socket.ask(message) for socket, message in zip(sockets, messages, strict=True)]
    assert [answer["version"] for answer in answers] == [1, 2, 3]


def test_the_seat_comes_from_the_login_and_never_from_the_message(site, table):
    _, ben, _ = site.sit_down(table)
    forged = ben.envelope(play(7) | {"seat": 0}) | {"seat": 0}
    assert ben.ask(forged)["code"] == "not_your_turn"


def test_every_bad_message_gets_a_reason_and_changes_nothing(site, table):
    ada = site.sit_down(table)[0]
    good = ada.envelope(play(7))
    for message, code in [
        ("not json", "malformed"),
        ("[]", "malformed"),
        ("[" * 2000, "malformed"),
        (b"\x00", "malformed"),
        ({}, "malformed"),
        (good | {"type": "dance"}, "malformed"),
        (good | {"id": ""}, "malformed"),
        (good | {"id": "x" * 65}, "malformed"),
        (good | {"version": "3"}, "malformed"),
        (good | {"padding": "x" * 3000}, "too_large"),
        (good | {"table": table.pk + 1}, "not_seated"),
        (good | {"version": 2}, "stale"),
        (good | {"version": 2**63}, "stale"),
        (good | {"move": None}, "bad_value"),
        (good | {"move": {"do": "end"}}, "bad_move"),
        (good | {"move": {"do": "play"}}, "bad_move"),
        (good | {"move": play(12)}, "not_in_hand"),
        (good | {"move": match(1, 2)}, "wrong_phase"),
    ]:
        answer = ada.ask(message)
        assert (answer["type"], answer["code"]) == ("refused", code), message
        assert answer["message"]
    assert table.moves.count() == 3
    assert ada.ask(good) == {"type": "ack", "id": good["id"], "version": 4}


def test_a_huge_frame_closes_the_socket_as_too_big(site, table):
    ada = site.sit_down(table)[0]
    with pytest.raises(ConnectionClosedError) as closed:
        ada.ask(ada.envelope(play(7)) | {"padding": "x" * 66_000})
    assert closed.value.rcvd.code == 1009
    assert table.moves.count() == 3


def test_a_move_that_cannot_be_stored_is_not_shown_and_can_be_sent_again(site, table, monkeypatch):
    def full_disk(changes):
        raise OperationalError("database or disk is full")

    ada = site.sit_down(table)[0]
    message = ada.envelope(play(7))
    with monkeypatch.context() as patch:
        patch.setattr(store, "commit", full_disk)
        assert ada.ask(message)["code"] == "unavailable"
    assert ada.ask({"type": "ping"})["version"] == 3
    assert ada.ask(message)["version"] == 4


def test_news_of_the_lesson_does_not_keep_a_mover_from_seeing_their_move(
    site, session, table, monkeypatch
):
    ada = site.connect(site.sign_in(session, table.seats.get(number=0).student))
    looked_up = threading.Event()
    commit, catch_up = store.commit, OpenTable.catch_up

    def commit_amid_news(changes):
        mark_changed(session.pk)
        assert looked_up.wait(PATIENCE_SECONDS)
        commit(changes)

    async def noted_catch_up(self, *wanted):
        looked_up.set()
        await catch_up(self, *wanted)

    monkeypatch.setattr(store, "commit", commit_amid_news)
    monkeypatch.setattr(OpenTable, "catch_up", noted_catch_up)
    assert ada.ask(ada.envelope(play(7)))["version"] == 4
    assert ada.latest["version"] == 4


def test_a_move_that_loses_a_race_with_another_process_is_refused_and_the_truth_shown(site, table):
    ada = site.sit_down(table)[0]
    message = ada.envelope(play(7))
    store_moves(table, [Entry(0, play(1))])
    assert ada.ask(message)["code"] == "stale"
    assert ada.latest["view"]["target"] == 1


def test_a_move_of_which_no_news_came_still_reaches_the_table(site, table):
    ben = site.sit_down(table)[1]
    store_moves(table, [Entry(0, play(1))])
    assert ben.wait_for_version(4)["view"]["target"] == 1


def test_a_heartbeat_brings_the_view_only_to_a_client_that_is_behind(site, table):
    ada = site.sit_down(table)[0]
    for version in (3, 2):
        ada.ask({"type": "ping", "table": table.pk, "version": version})
    assert [json.loads(frame)["type"] for frame in ada.frames] == ["view", "pong", "view", "pong"]
