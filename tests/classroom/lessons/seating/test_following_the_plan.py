"""However a student comes to a table, it plays the game of their group."""

import json
from random import Random

import pytest

from classroom.common import attendance
from classroom.lessons import presets
from classroom.live.messages import StudentMessages
from classroom.live.places import places_of
from tests.support.room import Room, let_pass, soup
from tests.support.school import make_session
from tests.support.solo import start_solo

SUMS, NEGATIVES = "mystic:starter", "mystic:integers"
NAMES = ["Ada", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hal", "Ida"]


@pytest.fixture
def room(teacher):
    """Planned in twos: Ada to Dev play sums, Eli to Hal negatives, and Ida has no group."""
    room = Room(make_session(teacher, NAMES, "davinci", table_size=2))
    start_groups(room, {SUMS: room.students[:4], NEGATIVES: room.students[4:8]})
    return room


def start_groups(room, groups):
    fields = [f"{key}={','.join(str(each.pk) for each in group)}" for key, group in groups.items()]
    room.post("start-groups", room.session.school_class_id, group=fields)


def game_of(room, student):
    table = room.table_of(student)
    if table.game == "davinci":
        return "the lesson's"
    return f"{table.game}:{presets.preset_of(table.rules, table.options).key}"


def finish_and_ask(room, wishes):
    for table in attendance.live_tables_in(room.session):
        room.post("end-table", table.pk)
    for device, wish in wishes:
        assert device.post("/play/again/", {"wish": wish}).status_code == 200
    let_pass(25)


def test_latecomers_get_their_groups_game_at_their_planned_tables(room):
    room.start(room.students[8:])
    room.arrive(room.students[:8])
    let_pass(8)
    assert room.groups() == [
        ["Ada", "Ben"],
        ["Cleo", "Dev"],
        ["Computer", "Ida"],
        ["Eli", "Fay"],
        ["Gus", "Hal"],
    ]
    assert [game_of(room, each) for each in room.students[:8]] == [SUMS] * 4 + [NEGATIVES] * 4


def test_a_latecomer_takes_a_computers_seat_only_in_their_own_game(room):
    ada, _, cleo, _, eli, *_, ida = room.students
    room.start([ada])
    for latecomer in (eli, ida, cleo):
        room.arrive([latecomer])
        let_pass(8)
    assert room.groups() == [["Ada", "Cleo"], ["Computer", "Eli"], ["Computer", "Ida"]]


def test_a_latecomer_joins_their_planned_table_before_a_newer_one(room):
    ada, ben, cleo, *_ = room.students
    room.start([ada])
    room.start([cleo])
    room.arrive([ben])
    let_pass(8)
    assert room.groups() == [["Ada", "Ben"], ["Cleo", "Computer"]]


def test_two_of_a_group_whose_planned_partners_are_absent_play_each_other(room):
    ada, _, cleo, *_ = room.students
    room.start([ada, cleo])
    assert (room.groups(), game_of(room, ada)) == ([["Ada", "Cleo"]], SUMS)


def test_students_who_are_kept_apart_after_the_plan_was_made_keep_their_game(room):
    ada, ben, *_ = room.students
    ada.kept_apart_from.add(ben)
    room.start([ada, ben])
    assert room.table_of(ada) != room.table_of(ben)
    assert game_of(room, ada) == game_of(room, ben) == SUMS


def test_a_student_whom_the_plan_seats_alone_is_left_with_the_computer(room):
    ada, ben, cleo, dev, *_ = room.students
    plan = {"seat-0-0": ada.pk, "seat-1-0": ben.pk, "seat-2-0": cleo.pk, "seat-2-1": dev.pk}
    room.press("plan", **plan)
    room.start([ada])
    for latecomer in (cleo, ben):
        room.arrive([latecomer])
        let_pass(8)
    assert room.groups() == [["Ada", "Computer"], ["Ben", "Computer"], ["Cleo", "Computer"]]


def test_those_who_want_other_players_meet_others_of_their_own_group(room):
    devices = room.start(room.students[:8])
    finish_and_ask(room, [(device, "regroup") for device in devices[::2]])
    assert room.groups() == [["Ada", "Cleo"], ["Eli", "Gus"]]
    assert [game_of(room, each) for each in room.students[:8:4]] == [SUMS, NEGATIVES]


def test_a_rematch_plays_the_groups_that_were_made_during_the_game(room):
    ada, ben, cleo, dev, *_ = room.students
    devices = room.start([ada, ben, cleo, dev])
    start_groups(room, {NEGATIVES: [ada, ben, cleo]})
    finish_and_ask(room, [(device, "rematch") for device in devices])
    assert ["Ada", "Ben"] in room.groups()
    assert [game_of(room, each) for each in (ada, ben, cleo, dev)] == [NEGATIVES] * 3 + [SUMS]


def test_a_solo_game_and_the_table_after_it_play_the_groups_game(room):
    eli, ida = room.students[4], room.students[8]
    room.start([ida])
    (device,) = room.arrive([eli])
    chooser = soup(device.get("/play/solo/"))
    assert chooser.select_one("[name=game][checked]")["value"] == "mystic"
    start_solo(device, "mystic")
    assert game_of(room, eli) == NEGATIVES
    device.post("/play/solo/leave/")
    device.post("/play/again/", {"wish": "regroup"})
    let_pass(25)
    assert not room.person(eli).solo_seat
    assert game_of(room, eli) == NEGATIVES


def test_the_lobby_names_the_groups_game(room):
    devices = room.arrive([room.students[0], room.students[8]])
    places = places_of([device.session for device in devices])
    assert [json.loads(StudentMessages(each).lobby())["lesson_game"] for each in places] == [
        "mystic",
        "davinci",
    ]


def test_the_plan_is_not_followed_once_the_teacher_chooses_another_seating(room):
    room.start(room.students[8:])
    assert "play that instead" in room.page().text
    room.press("session-settings", seating="random")
    assert "play that instead" not in room.page().text
    room.arrive(room.students[:1])
    let_pass(8)
    assert room.groups() == [["Ada", "Ida"]]


@pytest.mark.parametrize("seed", range(3))
def test_whatever_the_order_of_arrivals_and_wishes_everybody_plays_their_own_game(room, seed):
    rng = Random(seed)
    games = dict(zip(room.students, [SUMS] * 4 + [NEGATIVES] * 4 + ["the lesson's"], strict=True))
    first, *latecomers = rng.sample(room.students, len(room.students))
    devices = room.start([first])
    for student in latecomers:
        devices += room.arrive([student])
        let_pass(rng.choice([0, 8]))
    let_pass(8)
    for _ in range(2):
        assert {each: game_of(room, each) for each in room.students} == games
        finish_and_ask(room, [(each, rng.choice(["rematch", "regroup"])) for each in devices])
    assert {each: game_of(room, each) for each in room.students} == games
