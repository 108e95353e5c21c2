"""A tournament within one lesson."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.common import attendance
from classroom.lessons.tournament.standings import pair_off
from games.models import Table
from tests.support.room import Room, let_pass, words
from tests.support.school import make_session

NAMES = ["Ada", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hal"]


@pytest.fixture
def room(teacher):
    room = Room(make_session(teacher, NAMES))
    room.arrive(room.students)
    return room


def start_round(room, number):
    return room.press("start-round", round=number, game="davinci")


def end_round(room):
    """Whoever comes first in the alphabet wins. Gives the winners."""
    winners = []
    for table in attendance.live_tables_in(room.session):
        names = attendance.player_names(table)
        room.post("end-table", table.pk)
        places = [sorted(names).index(name) + 1 for name in names]
        Table.objects.filter(pk=table.pk).update(standings=places)
        winners.append(min(names))
    return set(winners)


def podium(room):
    return [words(each) for each in room.page("projector").select("#podium li")]


def test_winners_meet_winners_and_only_the_teacher_starts_a_round(room):
    start_round(room, 1)
    start_round(room, 1)
    assert Table.objects.count() == 4
    assert Table.objects.first().options == {"top": 7}
    winners = end_round(room)
    let_pass(60)
    assert room.groups() == []
    start_round(room, 2)
    assert sorted(len(winners & set(names)) for names in room.groups()) == [0, 0, 2, 2]


def test_a_latecomer_plays_in_the_next_round_and_an_odd_number_makes_a_table_of_three(room):
    for student in room.students[4:]:
        room.drop(student)
    start_round(room, 1)
    room.reconnect(room.students[4])
    let_pass(60)
    assert sorted(map(len, room.groups())) == [2, 2]
    start_round(room, 2)
    assert sorted(map(len, room.groups())) == [2, 3]


def test_the_class_sees_no_ranking_unless_the_teacher_shows_the_podium_even_after_the_bell(room):
    for student in room.students[4:]:
        room.drop(student)
    room.press("session-settings", shows_standings="True")
    for number in (1, 2):
        start_round(room, number)
        end_round(room)
    assert not any(name in words(room.page("projector")) for name in NAMES)
    rows = [words(each) for each in room.page("tournament").select("tbody td:last-child")]
    assert rows == ["4", "2", "2", "0"]

    room.press("end-session")
    room.press("finish-tournament", podium="")
    assert podium(room)[0] == "Ada 1"
    assert "Dev" not in " ".join(podium(room))
    room.press("finish-tournament")
    assert podium(room) == []


def test_a_round_with_nobody_online_is_refused(teacher):
    assert "Nobody is online" in start_round(Room(make_session(teacher)), 1)


@given(st.integers(2, 31), st.randoms())
def test_everyone_plays_once_and_never_with_somebody_they_are_kept_apart_from(size, rng):
    pairs = [set(pair) for pair in combinations(range(size), 2)]
    met, apart = rng.sample(pairs, size // 2), rng.sample(pairs, size // 5)
    tables = pair_off(range(size), lambda *two: set(two) in met, lambda *two: set(two) in apart)
    assert sorted(player for table in tables for player in table) == list(range(size))
    assert all(len(table) > 1 for table in tables)
    assert not any(set(two) in apart for table in tables for two in combinations(table, 2))


def test_two_who_have_met_are_paired_with_others():
    tables = pair_off("abcd", lambda *two: set(two) == {"a", "b"}, lambda *two: False)
    assert tables == [["a", "c"], ["b", "d"]]
