"""Practice, as a student meets it."""

from itertools import combinations
from random import Random

import pytest
from django.test import Client

from analytics.models import Summary
from analytics.practice import views
from analytics.tasks import review_backlog
from classroom.lessons.seating.actions.pairs import pair_up
from classroom.models import ClassSession, Exercise
from classroom.practice import actions as practice_actions
from games import controls
from games.engine.catalog import GAMES
from tests.support import games
from tests.support.exercises import Practice, Seats
from tests.support.games import call, draw, guess, match, play, then
from tests.support.room import Room


@pytest.fixture(autouse=True)
def seeded_puzzles(monkeypatch):
    monkeypatch.setattr(views, "SECURE_RANDOM", Random(1))


@pytest.fixture
def ada(session):
    room = Room(session)
    return Practice(*room.arrive(room.students[:1]))


def after_game(session, history):
    """Practice for the student at seat 1, whose game has been ended and analyzed."""
    seats = Seats(session, history)
    controls.end_early(seats.table.pk)
    review_backlog()
    return Practice(seats.devices[1]), seats


WRONG_SUM = then(games.mystic([5, 1], [8, -3, 2, 9, 7, 12]), play(5), match(7, -3))


@pytest.mark.parametrize("kind", ["sums", "codes", "tiles"])
def test_right_answers_are_counted_and_lead_to_harder_puzzles(ada, kind):
    sizes = []
    for _ in range(8):
        ada.open(kind=kind)
        sizes.append(len(str(ada.exercise.snapshot)))
        assert ada.answer(ada.solution()) is None
        assert ada.verdict.startswith("Yes!")
    assert "8 puzzles solved" in ada.page.text
    assert sizes[-1] > sizes[0]


@pytest.mark.parametrize(
    ("kind", "rule"),
    [
        ("sums", "between two numbers"),
        ("codes", "in the right place"),
        ("tiles", "from low to high"),
    ],
)
def test_a_puzzle_tells_its_rule_to_a_student_who_has_never_played(ada, kind, rule):
    ada.open(kind=kind)
    assert rule in ada.page.text


def test_an_open_puzzle_comes_back_after_a_reload_and_its_first_answer_stands(ada):
    ada.open()
    first = ada.exercise
    ada.open()
    assert ada.exercise == first
    ada.answer(match(first.snapshot["hand"][0]))
    assert ada.verdict.startswith("Not this time. One way to make")
    assert ada.board["view"]["log"][-1]["kind"] == "wrong_sum"
    ada.answer(ada.solution())
    assert ada.exercise.is_right is False


def test_a_student_who_gives_up_is_shown_an_answer_and_loses_no_level(ada):
    ada.open(kind="codes")
    ada.answer(give_up="yes")
    assert "code that fits is" in ada.verdict
    review_backlog()
    assert Summary.objects.get().counts == {"practice": {"gave_up": 1}}


@pytest.mark.parametrize(
    "move", [match(999), match("-"), play(1), guess(1, "red red"), call(1, 0, 3), {}, 7], ids=str
)
def test_what_is_no_answer_is_refused_and_leaves_the_puzzle_open(ada, move):
    ada.open(kind="sums")
    assert ada.answer(move)
    assert Exercise.objects.get().done_at is None


def test_a_guess_at_a_code_is_no_answer_to_a_sum_and_a_sum_none_to_a_code(ada):
    ada.open(kind="sums")
    assert "not an answer" in ada.answer(guess(1, "red red red"))
    ada.open(kind="codes")
    assert "not an answer" in ada.answer(match(3))


def test_only_its_own_student_can_answer_a_puzzle(ada, session):
    ada.open()
    room = Room(session)
    for device in (*room.arrive(room.students[1:2]), Client()):
        other = Practice(device)
        other.exercise = ada.exercise
        assert other.answer(ada.solution())
    assert Exercise.objects.get().done_at is None


def test_there_is_a_limit_to_a_days_puzzles(ada, monkeypatch):
    monkeypatch.setattr(practice_actions, "MOST_PUZZLES_A_DAY", 1)
    ada.open()
    ada.answer(ada.solution())
    assert "Come back tomorrow" in ada.open()


def test_a_pairs_puzzles_are_nobodys_evidence(ada, session):
    pair_up(session, *Room(session).students[:2], by_card=True)
    ada.open()
    ada.answer(ada.solution())
    review_backlog()
    assert not Summary.objects.exists()


def test_a_mistake_from_an_ended_game_comes_back_once(session):
    ben, _ = after_game(session, WRONG_SUM)
    hands = []
    for _ in range(7):
        ben.open(kind="sums")
        hands.append((ben.board["view"]["hand"], "your own games" in ben.page.text))
        ben.answer(ben.solution())
    assert [hand for hand, is_own in hands if is_own] == [[8, -3, 2, 9, 7, 12]]


def test_a_moment_can_be_tried_again_by_its_own_student_and_counts_for_no_skill(session):
    rows = games.davinci("B1 W2 B5 W9", "B2 W3 B7 W10", pile="B3 B4")
    ben, seats = after_game(
        session, then(rows, draw("black"), call(1, 0, 9), draw("black"), call(0, 0, 3))
    )
    move = seats.table.moves.get(number=4).pk
    assert "cannot be tried" in Practice(seats.devices[0]).open("practice-retry", move=move)
    before = Summary.objects.get(student=seats.table.seats.get(number=1).student).levels

    ben.open("practice-retry", move=move)
    assert ben.board["judged"] == {"target": 0, "position": 0}
    assert [slot["value"] for slot in ben.board["view"]["rows"][0]] == [None, None, 3, None, None]
    assert "marked tile" in ben.answer(call(0, 1, 2))
    ben.answer(call(0, 0, 0))
    assert ben.verdict.startswith("Yes!")
    review_backlog()
    assert Summary.objects.get(student=ben.exercise.student).levels == before


def test_a_moment_of_a_game_in_play_cannot_be_tried_again(session):
    seats = Seats(session, WRONG_SUM)
    review_backlog()
    move = seats.table.moves.get(number=4).pk
    assert "cannot be tried" in Practice(seats.devices[1]).open("practice-retry", move=move)


def overlooking_minus_signs(view):
    numbers = [card for card in view["hand"] if card != "±"]
    for pair in combinations(numbers, 2):
        if (
            min(pair) < 0
            and sum(map(abs, pair)) == abs(view["target"])
            and sum(pair) != view["target"]
        ):
            return match(*pair)


def test_practice_confirms_an_error_that_one_move_only_suggested(session):
    ben, _ = after_game(session, then(games.mystic([11, 1], [8, -3, 12]), play(11), match(8, -3)))
    assert Summary.objects.get().patterns == {}
    for _ in range(60):
        ben.open(kind="sums")
        ben.answer(overlooking_minus_signs(ben.board["view"]) or ben.solution())
        review_backlog()
        if Summary.objects.get().patterns:
            break
    assert list(Summary.objects.get().patterns) == ["ignored_minus"]


def test_puzzles_that_look_for_an_error_stay_at_a_beginners_level(ada):
    ClassSession.objects.update(options=GAMES["mystic"].topic_presets[0].options)
    for _ in range(9):
        ada.open()
        assert max(ada.exercise.snapshot["problem"]) < 10
        assert ada.answer(ada.solution()) is None


def test_a_student_who_has_played_gets_typed_puzzles_and_no_moments_from_games(session):
    ben, _ = after_game(session, WRONG_SUM)
    for _ in range(4):
        ben.open(kind="typed")
        assert "problem" in ben.board["view"]
        assert ben.answer(ben.solution()) is None
