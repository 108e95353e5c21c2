"""Play with fractions, decimals, percents, × and ÷."""

from random import Random

import pytest

from games.engine.mystic import GAME
from games.engine.position import Position
from games.engine.record import BadRecord, review_record, write_record
from tests.support.games import match, mystic, play, refusal, seen, then, verdict


def facing(target, *hand, **options):
    return then(mystic([target, 1], hand, **{"max_match": 3} | options), play(target))


def test_an_equal_card_is_a_match_only_when_it_is_offered_as_one():
    game = facing("1/2", "2/4", 3)
    assert verdict(game, play("2/4")).kind == "play"
    assert verdict(game, match("2/4")).sentence == "2/4 is worth the same as 1/2, so it's a match."
    assert verdict(facing("1/2", "1/2", 3), play("1/2")).facts["correct"]


def test_a_free_sign_spends_no_card_and_any_other_spends_its_own():
    hand = (7, 8, 2, "×÷", "±")
    assert seen(then(facing(56, *hand, free_signs=["×"]), match(7, "×", 8)), 1).hand == (
        2,
        "×÷",
        "±",
    )
    assert (
        seen(
            then(
                facing(58, *hand),
                match(
                    7,
                    "×",
                    8,
                    "+",
                    2,
                ),
            ),
            1,
        ).hand
        == ()
    )


def test_dividing_by_zero_is_refused_and_costs_no_try():
    assert refusal(facing(4, 8, "0.0", "×÷"), match(8, "÷", "0.0")) == "divides_by_zero"


def test_a_sign_card_played_alone_leaves_nothing_to_match():
    assert seen(then(mystic(["×÷", 1], [2, 3], max_match=2), play("×÷"))).phase == "play"


def test_sentences_use_the_decimal_mark_of_the_game():
    game = facing("0.12", "0.7", "0.5", "0.07", "0.05", decimal_mark=",")
    assert verdict(game, match("0.7", "0.5")).sentence == (
        "0,7 + 0,5 makes 1,2, not 0,12. You could have matched 0,12 with 0,07 + 0,05."
    )


@pytest.mark.parametrize(("card", "most"), [("1/2", None), ("0.5", 5), ("×÷", 4)])
def test_a_record_whose_matches_may_be_too_long_for_its_cards_is_refused(card, most):
    history = mystic([card, 1], [2, 3], max_match=most)
    with pytest.raises(BadRecord, match="at most"):
        review_record(write_record(history, ["Ada", "Ben"], [{}, {}]))


@pytest.mark.parametrize(
    ("game", "clue", "cards"),
    [
        (facing(56, 7, 8, 3, free_signs=["×"]), "7 times what makes 56?", (7, 8)),
        (facing(4, 12, 3, "×÷"), "12 divided by what makes 4?", (12, "×÷", 3)),
        (facing("1/4", "3/4", "1/2", free_signs=["-"]), "take away", ("3/4", "1/2")),
        (facing("50%", "0.5", 3), "How else can 50% be written?", ("0.5",)),
    ],
)
def test_hints_suit_the_kind_of_match_and_point_at_cards_in_the_hand(game, clue, cards):
    _, second, last = GAME.exercises.hints(seen(game, 1), None, ["Ada", "Ben"])
    assert clue in str(second.sentence)
    assert last.cards == cards


OWN = {"deck": "own", "cards": "1/2x4; 1/4x4; 0.5x4; 25%x4; 2x4; 1 1/2x4; 0; ±x3; ×÷x3", "hand": 6}


@pytest.mark.parametrize("level", GAME.computer_players)
@pytest.mark.parametrize("targets", ["laid", "dealt"])
def test_each_computer_player_finishes_a_game_with_every_kind_of_card(level, targets):
    rng, matched = Random(1), 0
    position = Position.begin(GAME, OWN | {"max_match": 3, "colors": 4, "targets": targets}, 2)
    while not position.has_ended:
        position = position.dealt(position.shuffle(rng))
        seat = position.status.waiting_for[0]
        move = GAME.computer_move(position.view(seat), rng, level)
        matched += move["do"] == "match"
        position = position.after(seat, move)
    assert matched > 3
