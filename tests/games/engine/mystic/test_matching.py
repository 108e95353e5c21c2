import pytest

from tests.support.games import match, mystic, play, refusal, seen, then


def facing(target, hand, **options):
    """Seat 1 is to answer `target`."""
    return then(mystic([target, 1, 1], hand, [2, 2], **options), play(target))


def test_the_leader_plays_any_card_and_cannot_match():
    game = mystic([7, 3, 4], [1, 2])
    assert refusal(game, match(3, 4)) == "wrong_phase"
    after = seen(then(game, play(7)))
    assert (after.target, after.turn, after.phase) == (7, 1, "match")


@pytest.mark.parametrize(
    ("target", "cards"),
    [
        (7, [7]),
        (7, [3, 4]),
        (7, [9, -2]),
        (7, [-2, 9]),
        (7, [10, "-", 3]),
        (13, [10, "+", 3]),
        (8, [5, "-", -3]),
        (11, [10, "-", 3, 4]),
        (3, [10, "-", 3, "-", 4]),
        (0, [3, -3]),
    ],
)
def test_cards_that_total_the_target_match_it(target, cards):
    hand = [7, 3, 4, 9, -2, 10, 5, -3, "±", "±"]
    after = seen(then(facing(target, hand), match(*cards)), 1)
    assert after.phase == "extra"
    assert len(after.hand) == len(hand) - len(cards)


def test_the_extra_card_after_a_match_becomes_the_target():
    after = seen(then(facing(7, [3, 4, 9, 5]), match(3, 4), play(9)))
    assert (after.target, after.turn) == (9, 2)


def test_a_played_card_of_the_targets_value_is_a_match():
    assert seen(then(facing(7, [7, 5]), play(7))).phase == "extra"


def test_an_extra_card_of_the_targets_value_is_only_played():
    game = then(facing(7, [3, 4, 7, 5]), match(3, 4))
    assert refusal(game, match(7)) == "wrong_phase"
    assert seen(then(game, play(7))).turn == 2


def test_a_sign_played_alone_leaves_nothing_to_match():
    game = facing("±", ["±", 3, 4])
    assert refusal(game, match(3)) == "wrong_phase"
    assert seen(then(game, play("±"))).turn == 2


@pytest.mark.parametrize(
    "cards", [["+", 3, 4], [3, 4, "-"], [3, "-", "-", 4], ["-"], [3, "±", 4]], ids=str
)
def test_a_sign_must_stand_between_two_numbers(cards):
    assert refusal(facing(7, [3, 4, "±", "±"]), match(*cards)) == "misplaced_sign"


@pytest.mark.parametrize("move", [match(5, 2), match(3, 3), match(4, "+", 3), play(8)], ids=str)
def test_cards_that_are_not_in_the_hand_are_refused(move):
    assert refusal(facing(7, [3, 4]), move) == "not_in_hand"


def test_true_is_not_the_card_one():
    assert refusal(facing(7, [1, 6]), match(True, 6)) == "bad_value"


def test_max_match_counts_number_cards_only():
    game = facing(7, [1, 2, 4, 10, 3, "±"], max_match=2)
    assert refusal(game, match(1, 2, 4)) == "too_many_cards"
    assert seen(then(game, match(10, "-", 3))).phase == "extra"


def test_a_wrong_match_keeps_the_cards_and_shows_the_total_to_its_player_alone():
    game = then(facing(7, [3, 5, 9]), match(3, 5))
    own = seen(game, 1)
    assert (own.hand, own.turn, own.phase) == ((3, 5, 9), 1, "match")
    assert (own.log[-1].cards, own.log[-1].total) == ((3, 5), 8)
    for other in (0, 2, None):
        assert vars(seen(game, other).log[-1]) == {"kind": "missed", "seat": 1}


@pytest.mark.parametrize("tries", [1, 2, 3])
def test_with_the_tries_spent_a_card_must_be_played_and_is_no_match(tries):
    game = then(facing(7, [3, 5, 7], tries=tries), *[match(3, 5)] * tries)
    assert refusal(game, match(7)) == "wrong_phase"
    after = seen(then(game, play(7)))
    assert (after.turn, after.tries_used) == (2, 0)


@pytest.mark.parametrize(
    ("hand", "moves"),
    [([3, 4], [match(3, 4)]), ([3, 4, 9], [match(3, 4), play(9)]), ([9], [play(9)])],
)
def test_an_empty_hand_wins_part_a_at_once(hand, moves):
    after = seen(then(facing(7, hand), *moves))
    assert (after.phase, after.turn, after.to_guess) == ("guess", 1, (0, 2))
