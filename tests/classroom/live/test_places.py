"""A socket follows its student, and nobody else gets one."""

from random import Random
from unittest.mock import AsyncMock

import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from classroom.access import sign_ins_on
from classroom.lessons.actions.clock import end_session
from classroom.lessons.actions.set_up import choose_game
from classroom.lessons.seating.actions.seats import end_table
from classroom.lessons.seating.actions.tables import request_seat, seat_students
from classroom.live.places import places_of
from classroom.live.players import Players
from classroom.models import SeatRequest
from clients.student import PlaySocket
from games.engine.catalog import GAMES
from games.models import Move
from tests.support.games import play
from tests.support.school import students_of


def join(site, session, count):
    return [site.connect(site.sign_in(session, each)) for each in students_of(session)[:count]]


def test_a_socket_goes_from_the_lobby_to_a_table_and_on_to_the_next_game(site, session):
    ada, _ = join(site, session, 2)
    assert (ada.latest["type"], ada.latest["name"]) == ("lobby", "Ada")
    assert ada.ask({"type": "move", "id": "a", "table": 1, "version": 0})["code"] == "not_seated"

    seat_students(session)
    first = ada.wait_for_version(0)
    assert first["players"][first["seat"]] == "Ada"
    end_table(session.tables.get())
    assert ada.wait_for_version(1)["standings"] == [1, 1]

    choose_game(session.school_class, GAMES["davinci"], {})
    seat_students(session)
    assert ada.wait_for(lambda latest: latest["game"] == "davinci")["table_number"] == 2


def test_a_wish_is_shown_to_its_student_without_looking_up_the_classmates(
    site, session, monkeypatch
):
    ada, ben = join(site, session, 2)
    seat_students(session)
    end_table(session.tables.get())
    session.refresh_from_db()
    revision = session.revision + session.tables.get().table.revision
    for each in (ada, ben):
        each.wait_for(lambda latest: latest["revision"] == revision)
    asked = []

    def noting(devices):
        found = sign_ins_on(devices)
        asked.extend(each.student.label for each in found)
        return found

    monkeypatch.setattr("classroom.access.sign_ins_on", noting)
    # The regular catching up could come between the change and the news of it.
    monkeypatch.setattr(Players, "update_places", AsyncMock())
    request_seat(session, students_of(session)[0], SeatRequest.REMATCH)
    ada.wait_for(lambda latest: latest["wish"] == "rematch")
    ben.ask({"type": "ping"})
    assert (ben.latest["revision"], ben.latest["wish"]) == (revision + 1, None)
    assert set(asked) == {"Ada"}


def test_ending_the_session_ends_its_games_and_tells_those_in_the_lobby(site, session):
    ada, _ = join(site, session, 2)
    seat_students(session)
    latecomer = site.connect(site.sign_in(session, students_of(session)[2]))
    end_session(session)
    assert ada.wait_for(lambda latest: latest["session_ended"] and latest["ended_early"])
    assert ada.ask(ada.envelope(play(1)))["code"] == "game_over"
    assert latecomer.wait_for(lambda latest: latest["session_ended"])["type"] == "lobby"


@pytest.mark.parametrize(
    ("game", "options"), [("mystic", {"hand": 6, "colors": 4}), ("davinci", {"dashes": True})]
)
def test_a_lone_student_finishes_a_game_against_the_computer(site, session, game, options):
    choose_game(session.school_class, GAMES[game], options)
    (ada,) = join(site, session, 1)
    seat_students(session)
    end = ada.play_to_the_end(Random(1))
    assert sorted(end["players"]) == ["Ada", "Computer"]
    assert sorted(end["standings"]) == [1, 2]
    makers = set(Move.objects.values_list("seat", "made_by"))
    assert makers == {(end["seat"], "student"), (1 - end["seat"], "computer")}


def test_signing_out_closes_that_devices_sockets_and_no_others(site, session):
    chromebook, tablet = (site.sign_in(session, each) for each in students_of(session)[:2])
    leaving, staying = site.connect(chromebook), site.connect(tablet)
    chromebook.submit("/play/sign-out/", {}, page="/play/")
    with pytest.raises(ConnectionClosedError, match="4401"):
        leaving.receive()
    assert staying.ask({"type": "ping"})["type"] == "pong"


@pytest.mark.parametrize("cookies", ["", "sumsleuth_session=" + "a" * 32])
def test_a_socket_without_a_sign_in_is_closed_and_told_nothing(site, cookies):
    with pytest.raises(ConnectionClosedError, match="4401"):
        PlaySocket(site.url, cookies).receive()


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_a_page_from_another_origin_gets_no_socket(site, origin):
    with pytest.raises(InvalidStatus, match="403"):
        PlaySocket(site.url, "", origin=origin)


def test_a_whole_class_is_placed_in_as_many_queries_as_one_student(room, django_assert_num_queries):
    devices = [each.session for each in room.start(room.students)]
    assert all(places_of(devices))
    for some in (devices[:1], devices):
        with django_assert_num_queries(8):
            assert all(place.seating for place in places_of(some))
