import json

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.engine.api import SKIP
from tests.support.activities import Activity
from tests.support.coached_games import DAVINCI, MYSTIC, WALKS
from tests.support.games import STOP, call, draw, guess, match, play


@pytest.fixture
def begin(room):
    (device,) = room.arrive(room.students[:1])
    return lambda game: Activity.open(device, f"/play/first-game/{game}/")


@pytest.mark.parametrize("game", WALKS)
def test_a_child_wins_a_first_game_and_nothing_is_stored(begin, game):
    with CaptureQueriesContext(connection) as queries:
        end = begin(game).move(*WALKS[game])
    assert "You won!" in end.says()
    assert end.board["standings"] == ([1] if game == "teams" else [1, 2])
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_the_last_guess_follows_from_a_real_answer(begin):
    step = begin("mystic").move(*MYSTIC[:9])
    (clue,) = step.board["view"]["players"][1]["clues"]
    assert (clue["colors"], clue["places"]) == (3, 1)
    assert "3 colors, 1 place" in step.says()


def test_a_miss_turns_the_childs_new_tile_face_up_and_a_stop_keeps_it_hidden(begin):
    def face_up(step):
        return [slot["value"] for slot in step.board["view"]["rows"][0] if slot["face_up"]]

    missed = begin("davinci").move(*DAVINCI[:2])
    assert "You missed, so your new tile is face up" in missed.says()
    assert face_up(missed) == [3]
    stopped = begin("davinci").move(draw("white"), call(1, 0, 0), call(1, 1, 0), STOP)
    assert "stayed hidden" in stopped.says()
    assert face_up(stopped) == []


def test_the_coach_runs_out_of_tries_and_then_the_child_adds_a_negative_card(begin):
    step = begin("mystic").move(*MYSTIC[:8])
    view = step.board["view"]
    assert [event["kind"] for event in view["log"][-3:]] == ["missed", "missed", "played"]
    assert (view["hand"], view["target"]) == ([-2, 5], 3)
    assert "2 tries a turn" in step.says()


def test_with_the_pile_empty_the_coach_pays_for_a_miss_with_a_tile_of_its_row(begin):
    before = begin("davinci").move(*DAVINCI[:5])
    step = before.move(STOP)
    assert step.board["view"]["pile"] == {"black": 0, "white": 0}
    assert [slot["value"] for slot in before.board["view"]["rows"][1]] == [0, 0, 1, None, None]
    assert [slot["value"] for slot in step.board["view"]["rows"][1]] == [0, 0, 1, 4, None]
    assert "The pile is empty" in step.says()


@pytest.mark.parametrize(
    ("game", "made", "wrong", "why"),
    [
        ("mystic", 2, play(5), "a match empties your hand faster"),
        ("mystic", 2, SKIP, "no skipping"),
        ("mystic", 5, guess(1, "red red blue"), "3 different colors"),
        ("mystic", 6, match(7, "+", 3), "7 + 3 makes 10, not 4"),
        ("mystic", 6, match("-", 7, 3), "between two number cards"),
        ("mystic", 6, match(7, 3), "uses up a try"),
        ("mystic", 7, play(-2), "you need that card next"),
        ("mystic", 9, guess(1, "green yellow red"), "the same 3 colors"),
        ("mystic", 9, guess(1, "blue red green"), "keep it first"),
        ("mystic", 9, guess(1, "green red blue"), "the other two must move"),
        ("davinci", 1, call(1, 3, 5), "You hold that tile yourself"),
        ("davinci", 3, call(1, 0, 4), "to the left of the black 1"),
        ("davinci", 4, STOP, "is a sure call"),
    ],
)
def test_a_wrong_step_is_explained_and_costs_nothing(begin, game, made, wrong, why):
    before = begin(game).move(*WALKS[game][:made])
    again = before.move(wrong)
    assert why in again.says()
    assert before.says("[data-part=coach]") in again.says()
    assert again.board["view"] == before.board["view"]
    assert "You won!" in again.move(*WALKS[game][made:]).says()


def test_after_two_wrong_tries_the_board_points_to_a_move_that_will_do(begin):
    wrong = guess(1, "red red red")
    once = begin("mystic").move(*MYSTIC[:9], wrong)
    assert "suggested" not in once.board
    twice = once.move(wrong)
    assert "You won!" in twice.move(twice.board["suggested"]).says()


@pytest.mark.parametrize(
    ("game", "made", "other"),
    [
        ("mystic", 1, play(2)),
        ("mystic", 2, match(2)),
        ("mystic", 4, match(3, 5)),
        ("mystic", 5, guess(1, "yellow blue red")),
        ("davinci", 3, call(1, 1, 0)),
        ("davinci", 5, call(1, 4, 4)),
    ],
)
def test_a_move_that_is_as_good_as_the_coachs_is_taken(begin, game, made, other):
    before = begin(game).move(*WALKS[game][:made])
    assert before.move(other).board["version"] > before.board["version"]


@pytest.mark.parametrize(
    "changes",
    [
        {"so_far": "[not json"},
        {"so_far": json.dumps({"moves": 3})},
        {"so_far": json.dumps({"moves": [play(99)]})},
        {"so_far": json.dumps({"moves": [None]})},
        {"so_far": json.dumps({"moves": MYSTIC * 2})},
        {"boards": "-1"},
        {"move": "7"},
    ],
)
def test_a_form_that_the_coach_did_not_write_is_refused_with_a_reason(begin, changes):
    step = begin("mystic")
    form = {"so_far": '{"moves": []}', "misses": 0, "boards": 0, "move": json.dumps(MYSTIC[0])}
    assert step.device.post("/play/first-game/mystic/", form).status_code == 200
    answer = step.device.post("/play/first-game/mystic/", form | changes)
    assert answer.status_code == 400
    assert answer.json()["message"]


def test_a_first_game_needs_a_sign_in_and_a_known_title(begin):
    assert Client().get("/play/first-game/mystic/").json() == {"message": "You are not signed in."}
    assert begin("mystic").device.get("/play/first-game/chess/").status_code == 404
