"""The play page comes with the hints and the side guess's answer that its student had."""

import json

import pytest

from classroom.models import Exercise
from tests.support.exercises import Seats
from tests.support.games import call, davinci, draw, mystic, play, then
from tests.support.room import soup
from tests.support.school import make_session

TILES = then(davinci("B1 W3 B6 W9", "B0 W0 W1 B2", pile="B4 W8"), draw("black"))


@pytest.fixture
def lesson(teacher):
    return make_session(teacher, allows_hints=True)


def after_reload(seats, seat):
    given = soup(seats.devices[seat].get("/play/")).select_one("#help-given")
    return json.loads(given.text)


def test_hints_come_back_as_far_as_they_were_taken_and_for_their_student_alone(lesson):
    seats = Seats(lesson, TILES)
    others_before = after_reload(seats, 1)
    seats.hints(0, step=1)
    taken = seats.hints(0, step=2)
    assert after_reload(seats, 0)["hints"] == [taken]
    assert after_reload(seats, 1) == others_before
    assert Exercise.objects.count() == 2

    seats.table.refresh_from_db()
    seats.move(call(1, 0, 0))
    assert after_reload(seats, 0)["hints"] == []


def test_each_code_keeps_its_own_hints(lesson):
    seats = Seats(lesson, then(mystic([5], [3], [4]), play(5)))
    taken = [seats.hints(0, step=3, target=1), seats.hints(0, step=1, target=2)]
    assert after_reload(seats, 0)["hints"] == taken


def test_hints_come_back_in_the_language_that_the_student_has_switched_to(lesson):
    seats = Seats(lesson, then(mystic([4, 5], [6, -2, 9]), play(4)))
    in_english = seats.hints(1)
    seats.devices[1].post("/play/language/", {"language": "es"})
    assert after_reload(seats, 1)["hints"] == [seats.hints(1)] != [in_english]


@pytest.mark.parametrize("value", [0, 5], ids=["ruled out", "possible"])
def test_a_side_guess_keeps_its_answer_until_its_student_moves(lesson, value):
    seats = Seats(lesson, TILES)
    answer = seats.side_guess(1, call(0, 2, value))
    assert answer["follows"] == (value == 5)
    assert after_reload(seats, 0)["verdict"] is None
    seats.move(call(1, 0, 5))
    assert after_reload(seats, 1)["verdict"] == answer
    seats.move(draw("white"))
    assert after_reload(seats, 1)["verdict"] is None


def test_a_side_guess_is_open_until_it_is_used_and_again_in_the_next_players_turn(lesson):
    three = davinci("B1 W3 B6 W9", "B0 W0 W1 B2", "B3 W4 B5 W6", pile="B4 W8")
    seats = Seats(lesson, then(three, draw("black")))
    assert after_reload(seats, 2)["can_side_guess"]
    seats.side_guess(2, call(0, 2, 5))
    assert [after_reload(seats, seat)["can_side_guess"] for seat in range(3)] == [
        False,
        True,
        False,
    ]
    seats.move(call(1, 0, 5))
    assert after_reload(seats, 2)["can_side_guess"]
