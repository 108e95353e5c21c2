"""The play protocol over plain HTTP."""

import httpx
import pytest

from tests.support.games import mystic, play
from tests.support.school import set_table_in_play, students_of

GAME = mystic([7, 1, 2], [3, 4, 9])
URL = "/play/poll/"


@pytest.fixture
def table(site, session):
    return set_table_in_play(session, GAME)


@pytest.fixture
def ada(site, session):
    return site.sign_in(session, students_of(session)[0]).http


def move(table, card):
    return {"type": "move", "id": "a", "table": table.pk, "version": 2, "move": play(card)}


def test_a_poll_brings_the_view_that_a_socket_gets_but_only_to_a_client_that_is_behind(site, table):
    socket = site.sit_down(table)[0]
    device = next(iter(site.devices.values())).http
    view, pong = device.post(URL, json={"type": "ping"}).json()
    assert view == socket.latest
    assert device.post(URL, json=view | {"type": "ping", "view": None}).json() == [pong]


def test_a_move_sent_by_both_ways_is_made_once(site, table):
    ada, ben = site.sit_down(table)
    device = next(iter(site.devices.values())).http
    view, answer = device.post(URL, json=move(table, 7)).json()
    assert view["view"]["target"] == ben.wait_for_version(3)["view"]["target"] == 7
    assert answer == ada.ask(move(table, 7)) == {"type": "ack", "id": "a", "version": 3}


@pytest.mark.parametrize(
    ("body", "code"),
    [(b"", "malformed"), (b"\xff{", "malformed"), (b" " * 60_000, "too_large")],
    ids=range(3),
)
def test_a_bad_message_gets_a_reason(table, ada, body, code):
    assert ada.post(URL, content=body).json()[-1]["code"] == code


def test_a_page_from_another_origin_cannot_poll_or_move(table, ada):
    headers = {"Origin": "http://elsewhere.example"}
    assert ada.post(URL, json=move(table, 7), headers=headers).status_code == 403
    assert ada.get(URL).status_code == 405
    assert table.moves.count() == 2


def test_a_device_that_is_not_signed_in_or_was_replaced_is_told_nothing(site, session, table, ada):
    assert ada.post(URL, json={"type": "ping"}).status_code == 200
    site.sign_in(session, students_of(session)[0])
    with httpx.Client(base_url=site.url, trust_env=False) as stranger:
        for device in (ada, stranger):
            answer = device.post(URL, json=move(table, 7))
            assert (answer.status_code, answer.json()) == (401, [])
    assert table.moves.count() == 2
