"""Games that a student begins alone, against the computer."""

from datetime import timedelta
from random import Random

import pytest
from django.db.models import F
from django.urls import reverse

from classroom.lessons.actions.set_up import change_settings
from classroom.lessons.board import rooms
from classroom.lessons.board.alerts import alerts_in
from classroom.models import AtBell
from classroom.practice import actions as practice_actions
from games.engine.catalog import GAMES
from games.engine.history import Entry
from games.models import Table
from games.store import history_of, moves_of
from tests.support.room import let_pass, soup, words
from tests.support.school import store_moves
from tests.support.solo import start_solo


def set_up(room, **settings):
    change_settings(room.session, settings)


def make_a_move(table):
    position = history_of(table, moves_of(table)).latest()
    seat = position.status.waiting_for[0]
    store_moves(table, [Entry(seat, table.rules.computer_move(position.view(seat), Random(0)))])


@pytest.fixture
def ada(room):
    return room.students[0]


@pytest.fixture
def device(room, ada):
    return room.arrive([ada])[0]


def test_the_chooser_offers_every_game_and_three_levels(device):
    page = soup(device.get(reverse("choose-solo-game")))
    assert [each["value"] for each in page.select("input")] == [*GAMES, "easy", "medium", "expert"]
    assert [each["value"] for each in page.select("input[checked]")] == ["davinci", "medium"]


def test_a_student_plays_the_lessons_options_at_their_chosen_level(room, ada, device):
    set_up(room, options={"top": 8}, turn_seconds=30)
    assert start_solo(device, "davinci", "expert") == ""
    table = room.table_of(ada)
    assert (table.options, table.computer_level) == ({"top": 8}, "expert")
    assert room.groups() == [["Ada", "Computer"]]
    assert table.turn_seconds == [None, None]


def test_the_other_game_comes_with_a_preset_for_the_classs_age(room, ada, device):
    set_up(room, age=8)
    start_solo(device, "mystic")
    assert room.table_of(ada).options["deck"] == "starter"


def test_a_double_click_starts_one_game(room, device):
    assert start_solo(device) == start_solo(device) == ""
    assert room.session.tables.count() == 1


@pytest.mark.parametrize(("game", "level"), [("chess", "easy"), ("mystic", "perfect"), ("", "")])
def test_an_unknown_game_or_level_is_refused(device, game, level):
    assert start_solo(device, game, level) == "First choose a game and a level."


@pytest.mark.parametrize(
    ("hinder", "reason"),
    [
        (lambda room: set_up(room, allows_solo_games=False), "switched off"),
        (lambda room: room.press("pause"), "paused"),
        (lambda room: room.press("set-bell", minutes=2), "no time"),
        (lambda room: room.press("seat-students"), "your table"),
        (lambda room: room.press("end-session"), "not signed in"),
    ],
)
def test_a_game_cannot_begin_at_the_wrong_time(room, device, hinder, reason):
    hinder(room)
    assert reason in start_solo(device)
    assert reason in device.get(reverse("choose-solo-game")).json()["message"]
    assert not room.session.tables.filter(is_solo=True).exists()


def test_a_student_leaves_and_has_a_rematch_at_the_same_level(room, ada, device):
    start_solo(device, "mystic", "expert")
    first = room.table_of(ada)
    device.post(reverse("leave-solo-game"))
    assert room.groups() == []
    device.post(reverse("play-again"), {"wish": "rematch"})
    second = room.person(ada).solo_seat.table
    assert (second.game, second.computer_level) == ("mystic", "expert")
    assert second != first


def test_nobody_can_leave_a_game_that_the_teacher_began(room, device):
    room.start(room.students[1:2])
    device.post(reverse("leave-solo-game"))
    assert room.groups() == [["Ada", "Ben"]]


def test_a_student_begins_only_so_many_in_a_day(device):
    for _ in range(practice_actions.MOST_SOLO_GAMES_A_DAY):
        assert start_solo(device) == ""
        device.post(reverse("leave-solo-game"))
    assert "enough games" in start_solo(device)
    Table.objects.update(created_at=F("created_at") - timedelta(days=1))
    assert start_solo(device) == ""


def test_it_gives_way_to_the_teachers_seating_and_keeps_its_moves(room, ada, device):
    start_solo(device)
    table = room.table_of(ada)
    make_a_move(table)
    room.arrive(room.students[1:2])
    assert words(room.page().select_one("#seat")) == "Seat 2 students"
    assert words(room.page().select_one("#solo-games tbody a")) == "Ada"
    assert room.page("projector").select("#tables li") == []

    room.press("seat-students")
    assert room.groups() == [["Ada", "Ben"]]
    assert room.table_of(ada).in_session.number == 1
    assert [move.body["do"] for move in moves_of(table)] == ["draw", "end"]


def test_a_latecomer_is_never_put_in_its_computers_seat(room, device):
    set_up(room, first_seated_at=room.session.started_at)
    start_solo(device)
    room.arrive(room.students[1:2])
    let_pass(60)
    assert room.groups() == [["Ada", "Computer"], ["Ben", "Computer"]]


def test_the_teacher_can_swap_a_student_out_of_it_but_nobody_into_it(room, ada):
    ben = room.students[1]
    room.start(room.students[1:3])
    start_solo(room.arrive([ada])[0])
    seat = room.person(ada).seat
    field = {f"student-{1 - seat.number}": ben.pk}
    assert "Nobody can join" in room.post("swap", seat.table_id, 1 - seat.number, **field)
    room.press_at_seat("swap", ben, **{f"student-{room.person(ben).seat.number}": ada.pk})
    assert room.groups() == [["Ada", "Cleo"]]


def test_it_never_calls_the_teacher_for_being_slow_or_offline(room, ada, device):
    start_solo(device)
    Table.objects.update(waiting_for=[room.person(ada).seat.number])
    let_pass(600)
    assert alerts_in(rooms.read(room.session)) == []
    room.drop(ada)
    assert alerts_in(rooms.read(room.session)) == []


@pytest.mark.parametrize(
    "stop",
    [
        lambda room: set_up(room, allows_solo_games=False),
        lambda room: room.press("suspend"),
        lambda room: room.press("remove", room.students[0].pk),
    ],
)
def test_it_ends_when_its_student_can_no_longer_play_it(room, device, stop):
    start_solo(device)
    stop(room)
    assert room.session.tables.get().table.ended_early


def test_it_does_not_keep_a_lesson_for_another_day(room, device):
    set_up(room, at_bell=AtBell.SUSPEND)
    room.press("set-bell", minutes=10)
    start_solo(device)
    let_pass(601)
    assert room.session.ended_at is not None


def test_a_lessons_computer_players_have_the_lessons_level(room, ada):
    set_up(room, computer_level="easy")
    room.start([ada])
    assert room.table_of(ada).computer_level == "easy"
