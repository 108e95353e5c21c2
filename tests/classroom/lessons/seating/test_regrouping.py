"""Latecomers and finished tables, with the teacher's hands full."""

import pytest

from tests.support.room import Room, let_pass
from tests.support.school import make_session


def finish(room, student):
    room.post("end-table", room.table_of(student).pk)


def ask_for(wish, devices):
    for device in devices:
        assert device.post("/play/again/", {"wish": wish}).status_code == 200


def test_nobody_is_seated_before_the_teacher_starts(room):
    room.arrive(room.students)
    let_pass(60)
    assert room.groups() == []


def test_a_latecomer_gets_a_new_table_and_the_next_takes_its_computers_seat(room):
    ada, ben, cleo, dev, _ = room.students
    room.start([ada, ben])
    room.arrive([cleo])
    let_pass(8)
    assert room.groups() == [["Ada", "Ben"], ["Cleo", "Computer"]]
    room.arrive([dev])
    let_pass(8)
    assert room.groups() == [["Ada", "Ben"], ["Cleo", "Dev"]]
    assert room.table_of(dev).computer_seats == []


def test_latecomers_who_come_together_play_together(room):
    room.start(room.students[:2])
    room.arrive(room.students[2:3])
    let_pass(4)
    room.arrive(room.students[3:])
    let_pass(4)
    assert room.groups() == [["Ada", "Ben"], ["Cleo", "Dev", "Eli"]]


def test_a_latecomer_is_not_put_with_a_student_whom_they_are_kept_apart_from(room):
    ada, ben, *_ = room.students
    ada.kept_apart_from.add(ben)
    room.start([ada])
    room.arrive([ben])
    let_pass(8)
    assert room.groups() == [["Ada", "Computer"], ["Ben", "Computer"]]


@pytest.mark.parametrize("settings", [{"seats_itself": False}, {"minutes": 3}], ids=str)
def test_a_latecomer_waits_if_the_teacher_says_so_or_the_bell_is_near(teacher, settings):
    room = Room(make_session(teacher, **settings))
    room.start(room.students[:2])
    room.arrive(room.students[2:3])
    let_pass(30)
    assert room.groups() == [["Ada", "Ben"]]


def test_a_rematch_starts_as_soon_as_the_whole_table_wants_it(room):
    devices = room.start(room.students[:3])
    finish(room, room.students[0])
    ask_for("rematch", devices[:2])
    let_pass(1)
    assert room.groups() == []
    ask_for("rematch", devices[2:])
    let_pass(0)
    assert room.groups() == [["Ada", "Ben", "Cleo"]]


def test_asking_twice_for_a_rematch_disturbs_nobody(room):
    devices = room.start(room.students[:3])
    finish(room, room.students[0])
    ask_for("rematch", devices[:1])
    revision = room.session.revision
    ask_for("rematch", devices[:1])
    assert room.session.revision == revision


def test_a_rematch_does_not_wait_long_for_one_who_says_nothing(room):
    devices = room.start(room.students[:3])
    finish(room, room.students[0])
    ask_for("rematch", devices[:2])
    let_pass(15)
    assert room.groups() == [["Ada", "Ben"]]


def test_those_who_want_other_players_meet_those_from_other_tables(room):
    ada, ben, cleo, dev, _ = room.students
    first, second = room.start([ada, ben]), room.start([cleo, dev])
    for student in (ada, cleo):
        finish(room, student)
    ask_for("regroup", [first[0], second[0]])
    let_pass(25)
    assert room.groups() == [["Ada", "Cleo"]]


def test_a_wish_in_the_middle_of_a_game_changes_nothing(room):
    devices = room.start(room.students[:2])
    ask_for("rematch", devices)
    finish(room, room.students[0])
    let_pass(30)
    assert room.groups() == []


def test_a_computer_covers_for_one_who_left_before_their_first_move_until_they_return(room):
    room.start(room.students[:2])
    table = room.table_of(room.students[0])
    absent = room.to_move(table)
    room.drop(absent)
    let_pass(19)
    assert room.table_of(absent).computer_seats == []
    let_pass(2)
    assert room.table_of(absent).computer_seats == [0]
    room.reconnect(absent)
    let_pass(0)
    assert room.table_of(absent).computer_seats == []
