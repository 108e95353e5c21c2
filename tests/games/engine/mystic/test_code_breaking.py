from dataclasses import replace
from random import Random

import pytest

from games.engine.history import Entry
from tests.support.games import choose, guess, mystic, play, redealt, refusal, seen, then

MISS = "white white white"


def part_b(players=3, **options):
    """Seat 0 has won the first round."""
    return then(mystic([1], *[[2, 3]] * (players - 1), **options), play(1))


def test_codes_are_chosen_at_once_in_any_order_and_may_be_equal():
    game = replace(mystic([1], [2]), entries=[Entry(1, choose("red red red"))])
    assert game.latest().status.waiting_for == (0,)
    assert seen(then(game, choose("red red red"))).phase == "play"


def test_the_colors_option_keeps_the_first_so_many():
    game = part_b(2, colors=4, codes=["red red red"] * 2)
    assert seen(game).palette == ("red", "blue", "yellow", "green")
    assert refusal(game, guess(1, "black red red")) == "bad_value"


@pytest.mark.parametrize(
    ("code", "guessed", "answer"),
    [
        ("yellow black green", "red blue yellow", (1, 0)),
        ("red blue green", "red red red", (1, 1)),
        ("red red blue", "blue red red", (3, 1)),
    ],
)
def test_an_answer_counts_each_token_once_and_is_public(code, guessed, answer):
    game = then(part_b(codes=[MISS, code, MISS]), guess(1, guessed))
    (clue,) = seen(game).players[1].clues
    assert (clue.colors, clue.places) == answer


def test_the_winner_gets_one_guess_at_each_other_code_in_any_order():
    game = then(part_b(), guess(2, MISS))
    assert refusal(game, guess(2, MISS)) == "bad_target"
    assert refusal(game, guess(0, MISS)) == "bad_target"
    assert then(game, guess(1, MISS)).latest().status.needs_shuffle


def test_a_player_who_is_out_gets_no_cards_and_is_passed_over_as_leader():
    game = then(part_b(), guess(1, "yellow black green"), guess(2, MISS))
    assert [len(hand) for hand in game.latest().shuffle(Random(1))] == [16, 0, 16]
    second_round = redealt(game, [5, 6], [], [7, 8])
    assert (seen(second_round).round, seen(second_round).turn) == (2, 2)
    assert seen(then(second_round, play(7), play(5))).turn == 2
    assert len(seen(second_round).players[2].clues) == 1


def test_the_last_unbroken_code_wins():
    assert then(part_b(2), guess(1, "yellow black green")).latest().status.winner == 0


def test_standings_go_by_still_in_then_codes_broken_then_rounds_won_then_fewest_cards():
    game = then(part_b(4), guess(1, "yellow black green"), guess(2, MISS), guess(3, "red red red"))
    game = redealt(game, [1, 2, 3], [], [4], [5, 6])
    assert game.latest().standings() == (1, 4, 2, 3)
    game = then(game, play(4), guess(0, MISS), guess(3, "red red red"))
    assert redealt(game, [1, 2, 3], [], [4, 5, 6], [7]).latest().standings() == (1, 4, 2, 3)


def test_equal_players_share_a_place():
    assert mystic([1, 2], [3], [4]).latest().standings() == (3, 1, 1)
