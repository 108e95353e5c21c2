"""What the teacher's controls and a change of device do to sockets that are open."""

import pytest
from django.db import transaction
from websockets.exceptions import ConnectionClosedError

from classroom.common.attendance import people, person
from classroom.common.locks import mark_changed
from classroom.lessons.actions import clock, set_up
from classroom.lessons.seating.actions import seats, tables
from classroom.models import Ending
from clients.waiting import wait_until
from games import controls
from games.models import Table
from tests.support.games import mystic, play
from tests.support.room import let_pass
from tests.support.school import set_table, set_table_in_play, students_of
from tests.support.site import closes_as_signed_out

GAME = mystic([7, 1, 2], [3, 4, 9])


@pytest.fixture
def table(site, session):
    return set_table_in_play(session, GAME)


def test_another_device_takes_the_same_seat_and_the_old_one_is_closed(site, session, table):
    old, _ = site.sit_down(table)
    new = site.connect(site.sign_in(session, students_of(session)[0]))
    assert new.latest["view"] == old.latest["view"]
    assert closes_as_signed_out(old)
    assert new.move(play(7))["version"] == 3


def test_a_device_that_was_replaced_cannot_move_even_if_no_news_reached_it(site, session, table):
    old, _ = site.sit_down(table)
    # As on another web process, while Redis is down.
    with transaction.atomic():
        seats.end_sign_in(session, person(session, students_of(session)[0]), Ending.OTHER_DEVICE)
    with pytest.raises(ConnectionClosedError, match="4401"):
        old.ask(old.envelope(play(7)))
    assert table.moves.count() == 2


def test_no_move_is_made_during_a_pause(site, session, table):
    ada, _ = site.sit_down(table)
    message = ada.envelope(play(7))
    clock.pause(session)
    assert ada.ask(message)["code"] == "paused"
    ada.wait_for(lambda latest: latest["paused"])
    clock.resume(session)
    ada.wait_for(lambda latest: not latest["paused"])
    assert ada.ask(message)["type"] == "ack"


def test_a_computer_plays_a_covered_seat_and_the_student_does_not(site, session, table):
    ada, ben = site.sit_down(table)
    seats.let_computer_stand_in(table.in_session, 1)
    assert ben.wait_for(lambda latest: latest["covered"])
    assert ben.ask(ben.envelope(play(3)))["code"] == "covered"
    ada.move(play(7))
    ada.wait_for_version(4)
    assert table.moves.get(number=4).made_by == "computer"


def test_a_student_cannot_skip_their_own_turn(site, table):
    ada, _ = site.sit_down(table)
    assert ada.ask(ada.envelope({"do": "skip"}))["code"] == "bad_move"


def test_a_swapped_out_student_is_sent_nothing_more_of_that_seat(site, session, table):
    ada, _ = site.sit_down(table)
    cleo = site.connect(site.sign_in(session, students_of(session)[2]))
    set_up.change_settings(session, {"seats_itself": False})
    seats.swap(table.in_session, 0, students_of(session)[2])
    cleo.wait_for_version(2)
    cleo.move(play(7))
    assert ada.ask(ada.envelope(play(1)))["code"] == "not_seated"
    assert not any('"version":3' in frame for frame in ada.frames)


def test_the_turn_timer_skips_by_itself_and_only_the_mover_is_told_their_time(site, session, table):
    ada, ben = site.sit_down(table)
    set_up.change_settings(session, {"turn_seconds": 120})
    assert 0 < ada.wait_for(lambda latest: latest["turn_seconds"])["turn_seconds"] <= 120
    assert (
        ben.wait_for(lambda latest: latest["revision"] == ada.latest["revision"])["turn_seconds"]
        is None
    )
    let_pass(120)
    assert ben.wait_for_version(3)["view"]["log"][-1] == {"seat": 0, "kind": "skipped"}


def test_a_teams_moves_made_at_once_are_not_stale_and_its_clock_ends_the_game(site, session):
    set_up.change_settings(session, {"game": "teams", "options": {"game_minutes": 3}})
    ada, ben = (site.connect(site.sign_in(session, each)) for each in students_of(session)[:2])
    wait_until(lambda: sum(each.is_online for each in people(session)) == 2, "both to be online")
    tables.seat_students(session)
    for socket in (ada, ben):
        socket.wait_for(lambda latest: latest["type"] == "view")
    assert ada.ask(ada.envelope({"do": "next"}) | {"version": 0})["type"] == "ack"
    assert ben.ask(ben.envelope({"do": "next"}) | {"version": 0})["type"] == "ack"
    assert ben.ask(ben.envelope({"do": "show"}) | {"version": 0})["code"] == "stale"
    let_pass(180)
    assert ada.wait_for(lambda latest: latest["standings"])["team_seconds"] == 0


def test_time_in_which_the_server_was_down_costs_nobody_a_turn(session):
    table = set_table(session, GAME)
    set_up.change_settings(session, {"turn_seconds": 120})
    let_pass(3600)
    controls.restart_clocks()
    controls.time_out(table.pk)
    assert Table.objects.get().version == 0


def test_a_computers_turn_is_not_put_off_after_an_outage(session):
    table = set_table(session, GAME)
    controls.set_players(table.pk, [0], [None, None])
    let_pass(3600)
    due_at = Table.objects.get().due_at
    controls.restart_clocks()
    assert Table.objects.get().due_at == due_at


def test_a_student_is_online_while_their_socket_is_open(site, session, table):
    ada = students_of(session)[0]
    socket, _ = site.sit_down(table)
    first_lease = person(session, ada).sign_in.online_until
    wait_until(lambda: person(session, ada).sign_in.online_until > first_lease, "a renewal")
    socket.close()
    wait_until(lambda: not person(session, ada).is_online, "her absence")
    site.sit_down(table)
    assert wait_until(lambda: person(session, ada).is_online, "her return")


def test_an_open_page_is_signed_out_soon_after_the_lesson_ends(site, session, table):
    ada, _ = site.sit_down(table)
    clock.end_session(session)
    assert ada.wait_for(lambda latest: latest["session_ended"] and latest["standings"])
    let_pass(61)
    mark_changed(session.pk)
    assert closes_as_signed_out(ada)
