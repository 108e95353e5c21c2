"""Side guesses and hints, through the routes that the play page calls."""

import pytest

from classroom.lessons.actions.set_up import change_settings
from classroom.lessons.records import record_of
from classroom.models import Exercise
from games import controls
from games.models import Table
from tests.support import games
from tests.support.exercises import Seats
from tests.support.games import call, draw, guess, match, play, then
from tests.support.school import set_table, store_moves

ROWS = ("B1 W2 B5 W9", "B2 W3 B7 W10", "B0 W4 B8 W11")


@pytest.fixture
def tiles(session):
    change_settings(session, {"allows_hints": True})
    return Seats(session, games.davinci(*ROWS, pile="B3 B4 B6"))


@pytest.fixture
def cards(session):
    """Seat 0 is about to empty their hand."""
    change_settings(session, {"allows_hints": True})
    return Seats(session, games.mystic([7], [3, 4, 9], [5, 6]))


def test_a_side_guess_that_fits_is_told_the_same_whether_or_not_it_would_have_hit(tiles):
    would_hit = tiles.side_guess(1, call(0, 2, 5))
    would_miss = tiles.side_guess(2, call(0, 2, 6))
    assert would_hit == {
        "follows": True,
        "sentence": "It could be 5: that fits everything you can see.",
    }
    assert would_miss == {
        "follows": True,
        "sentence": "It could be 6: that fits everything you can see.",
    }
    assert Table.objects.get().version == 0


def test_calling_ones_own_tile_on_the_side_is_no_bluff(tiles):
    assert tiles.side_guess(1, call(0, 2, 7)) == {
        "follows": False,
        "sentence": "It can't be 7: you hold the black 7 yourself.",
    }


def test_there_is_one_side_guess_a_turn_and_sending_it_again_is_harmless(tiles):
    first = tiles.side_guess(2, call(0, 2, 5))
    assert tiles.side_guess(2, call(0, 2, 5)) == first
    tiles.move(draw("black"))
    assert "have had your side guess" in tiles.side_guess(2, call(0, 2, 8))["sentence"]
    assert Exercise.objects.count() == 1
    tiles.move(call(1, 0, 11))
    assert tiles.side_guess(2, call(0, 0, 8))["follows"] is False
    assert Exercise.objects.count() == 2


def test_a_side_guess_is_judged_by_the_version_that_its_student_saw(tiles):
    tiles.move(draw("black"), call(1, 2, 6))
    assert tiles.side_guess(2, call(0, 3, 6), version=1)["follows"] is True


def test_a_code_can_be_guessed_on_the_side_from_part_b_until_ones_own_turn(cards):
    assert "not the time" in cards.side_guess(2, guess(1, "red red red"))["message"]
    cards.move(play(7), guess(1, "red red red"))
    assert "Pick another player" in cards.side_guess(1, guess(1, "blue blue blue"))["message"]
    cards.move(guess(2, "white white white"))
    assert "not the time" in cards.side_guess(1, guess(2, "blue blue blue"))["message"]
    assert cards.side_guess(2, guess(1, "red blue blue"))["follows"] is False


@pytest.mark.parametrize(
    ("seat", "move", "fields", "reason"),
    [
        (0, call(1, 0, 2), {}, "not the time"),
        (3, call(1, 0, 2), {}, "not playing at that table"),
        (1, call(1, 0, 2), {}, "Pick another player"),
        (1, call(0, 9, 2), {}, "position"),
        (1, call(0, 0, "-"), {}, "whole number"),
        (1, draw("black"), {}, "must be a guess"),
        (1, [], {}, "JSON object"),
        (1, call(0, 0, 1), {"version": 5}, "has changed"),
        (1, call(0, 0, 1), {"version": "-1"}, "did not get through"),
    ],
)
def test_a_side_guess_that_cannot_be_made_is_refused_and_costs_nothing(
    tiles, seat, move, fields, reason
):
    assert reason in tiles.side_guess(seat, move, **fields)["message"]
    assert not Exercise.objects.exists()


def test_the_teacher_can_turn_off_or_pause_side_guesses_and_hints(tiles, session):
    tiles.move(draw("black"))
    controls.pause(Table.objects.all())
    assert "paused" in tiles.side_guess(1, call(0, 2, 5))["message"]
    assert "paused" in tiles.hints(0)["message"]
    controls.resume(Table.objects.all())
    change_settings(session, {"allows_side_guesses": False, "allows_hints": False})
    assert "turned side guesses off" in tiles.side_guess(1, call(0, 2, 5))["message"]
    assert "turned hints off" in tiles.hints(0)["message"]


def test_hints_come_a_step_at_a_time_and_each_step_is_recorded_once(session):
    change_settings(session, {"allows_hints": True})
    cards = Seats(session, then(games.mystic([7, 1], [10, "±", 3, 12]), play(7)))
    assert [len(cards.hints(1, step)) for step in (1, 2, 2, 3)] == [1, 2, 2, 3]
    assert [(each["sentence"], each["cards"]) for each in cards.hints(1)] == [
        ("Start with your 10.", [10]),
        (
            "How far is it from 10 to 7? You need 1 more number card. Use a ± card to take away.",
            [10],
        ),
        ("10 − 3 makes 7, so it's a match.", [10, "±", 3]),
    ]
    assert [each.details["step"] for each in Exercise.objects.order_by("pk")] == [1, 2, 3]


def test_only_the_player_with_a_decision_to_make_gets_a_hint(tiles):
    assert "no hint" in tiles.hints(0)["message"]
    tiles.move(draw("black"))
    assert "no hint" in tiles.hints(1)["message"]
    assert "no hint" in tiles.hints(0, step=4)["message"]
    tiles.move(call(1, 0, 2))
    assert "has changed" in tiles.hints(0, version=1)["message"]
    assert not Exercise.objects.exists()


def test_the_rest_of_a_hinted_turn_is_stored_as_aided_and_no_other_move(site, session):
    change_settings(session, {"allows_hints": True})
    table = set_table(session, games.mystic([7, 1, 2], [3, 4, 9, 12]))
    store_moves(table, games.mystic([7, 1, 2], [3, 4, 9, 12]).entries)
    first, second = site.sit_down(table)
    assert first.move(play(7))["type"] == "ack"
    second.wait_for_version(3)
    device = site.devices[table.seats.get(number=1).student]
    asked = device.submit("/play/hint/", {"table": table.pk, "version": 3, "step": 1}, "/play/")
    assert len(asked.json()["hints"]) == 1
    for move in (match(3, 9), match(3, 4), play(9)):
        assert second.move(move)["type"] == "ack"
    first.wait_for_version(6)
    assert first.move(play(1))["type"] == "ack"
    aids = table.moves.filter(number__gte=3).order_by("number").values_list("aids", flat=True)
    assert list(aids) == [[], ["hint"], ["hint"], ["hint"], []]
    controls.end_early(table.pk)
    recorded = record_of(Table.objects.get())["moves"]
    assert [move.get("aids") for move in recorded] == [None, ["hint"], ["hint"], ["hint"], None]
