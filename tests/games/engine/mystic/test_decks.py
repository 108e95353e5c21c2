from collections import Counter
from random import Random

import pytest

from bench.decks import share_with_a_sum  # noqa: TID251
from games.engine.api import Refusal
from games.engine.arithmetic.own_decks import Reading, read_own_deck
from games.engine.catalog import GAMES
from games.engine.mystic.decks import DECKS
from games.engine.mystic.options import read_options
from games.engine.position import Position


def dealt(options, seats=4):
    return Position.begin(GAMES["mystic"], options, seats).shuffle(Random(1))


@pytest.mark.parametrize(
    ("deck", "copies"),
    [
        ("starter", dict.fromkeys(range(1, 11), 7) | {"±": 6}),
        ("standard", dict.fromkeys(range(1, 13), 5) | dict.fromkeys(range(-4, 0), 2) | {"±": 8}),
        ("integers", dict.fromkeys(range(-10, 13), 3) | {0: 2, "±": 8}),
        ("hundred", dict.fromkeys(range(10, 78), 1) | {"±": 8}),
    ],
)
def test_each_deck_has_its_76_cards_and_deals_from_them(deck, copies):
    assert Counter(DECKS[deck]) == copies
    assert sum(copies.values()) == 76
    hands = dealt({"deck": deck})
    assert [len(hand) for hand in hands] == [16] * 4
    assert Counter(card for hand in hands for card in hand) <= Counter(copies)


def test_a_fresh_hundred_hand_has_a_short_sum_for_at_least_four_targets_in_five():
    assert share_with_a_sum(DECKS["hundred"], deals=1000) >= 0.8


@pytest.mark.parametrize("text", ["7 7 -3 ± ±", "7x2, −3; +- +/-", " 7 × 2\n-3\t±X2 "])
def test_a_teachers_deck_reads_the_same_however_it_is_typed(text):
    assert read_own_deck(text, Reading()) == (7, 7, -3, "±", "±")


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("½ 1½ 1 ½ -¾", ("1/2", "1 1/2", "1 1/2", "-3/4")),
        ("1/2, 1 1/2, 2, 3/2", ("1/2", "1 1/2", 2, "3/2")),
        (".5 0.30 25 %", ("0.5", "0.30", "25%")),
        ("×÷ */ ×/÷ ÷ ×÷x2", ("×÷",) * 6),
        ("3; *; 4 *", (3, "×÷", 4, "×÷")),
        ("* x2 3", ("×÷", "×÷", 3)),
    ],
)
def test_other_cards_are_read_as_people_type_them(text, cards):
    assert read_own_deck(text, Reading()) == cards


def test_decimal_commas_are_told_from_the_commas_of_a_list():
    assert read_own_deck("0,5, 0,25, 1,5x2; 1,2,3", Reading(has_decimal_commas=True)) == (
        ("0.5", "0.25", "1.5", "1.5", 1, 2, 3)
    )


@pytest.mark.parametrize(
    ("text", "cards"),
    [("0,5 1,2", (0, 5, 1, 2)), ("3*2 4 * 2 5×2", (3, 3, 4, 4, 5, 5)), ("+7 007", (7, 7))],
)
def test_a_deck_that_was_stored_before_there_were_decimals_means_the_same(text, cards):
    assert read_options({"deck": "own", "cards": f"{text} 9x12", "hand": 6}, 2).deck[:-12] == cards


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1 2 seven", '"seven" is not a card'),
        ("1.5x24", "at most 4 numbers"),
        ("1/0", "A card is"),
        ("3÷4", '"3÷4" is not a card'),
        ("1000x70", "-999 to 999"),
        ("1x999999999", "at most 500"),
        ("1x23", "need 24 cards, but the deck has 23"),
    ],
)
def test_a_teachers_deck_that_cannot_be_played_says_why(text, reason):
    with pytest.raises(Refusal, match=reason):
        dealt({"deck": "own", "cards": text, "hand": 6})


def numbers(first, last):
    return " ".join(map(str, range(first, last + 1)))


@pytest.mark.parametrize(
    "cards",
    [
        "±x64",
        "±x63 5",
        "±x62 5 5",
        numbers(500, 563),
        numbers(500, 999),
        f"±x2 {numbers(900, 999)}",
    ],
)
def test_a_deck_with_next_to_nothing_to_match_is_refused_but_can_still_be_dealt(cards):
    options = {"deck": "own", "cards": cards, "max_match": 2}
    with pytest.raises(Refusal, match="too little to match"):
        GAMES["mystic"].check_worth_playing(options)
    assert len(dealt(options)) == 4


@pytest.mark.parametrize("cards", ["5x64", numbers(1, 64), "25x16 50x16 75x16 100x16"])
@pytest.mark.parametrize("limits", [{}, {"hand": 6, "max_match": 2}])
def test_a_deck_with_sums_or_equal_cards_is_worth_playing(cards, limits):
    options = {"deck": "own", "cards": cards, **limits}
    assert GAMES["mystic"].check_worth_playing(options) is None
