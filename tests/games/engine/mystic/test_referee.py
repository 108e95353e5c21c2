from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clients.playouts import play_out, view_json
from games.engine.arithmetic import PRINTED_RULES, Matches, MatchRules, read_match, total_of
from tests.support import brute_force
from tests.support.games import guess, match, mystic, play, redealt, then, verdict

NUMBERS = st.integers(-6, 12) | st.sampled_from([-999, 999])
HANDS = st.lists(st.just("±") | NUMBERS, min_size=1, max_size=8)


@settings(max_examples=400)
@given(HANDS, NUMBERS, st.none() | st.integers(2, 6))
def test_shortest_and_longest_agree_with_trying_every_match(hand, target, max_match):
    lengths = brute_force.match_lengths(hand, target, max_match) or {0}
    matches = Matches(tuple(hand), target, MatchRules(max_match))
    assert (matches.shortest, matches.longest) == (min(lengths), max(lengths))

    example = matches.simplest(most_numbers=8)
    assert len(example or ()) == min(lengths)
    if example:
        assert total_of(read_match(list(example))) == target
        assert len(PRINTED_RULES.hand_after(tuple(hand), example)) == len(hand) - len(example)


@pytest.mark.parametrize("seed", range(5))
def test_code_counts_agree_with_trying_every_code(seed):
    for before, entry, after in play_out("mystic", {"hand": 6}, 3, Random(seed)).replay():
        if entry.move["do"] == "guess":
            views = [view_json(position, None) for position in (before, after)]
            clues = [view["players"][entry.move["target"]]["clues"] for view in views]
            possible, left = (
                brute_force.fitting_codes(views[0]["palette"], each) for each in clues
            )
            facts = before.verdict(entry.seat, entry.move, after).facts
            assert (facts["before"], facts["after"]) == (len(possible), len(left))
            assert facts["consistent"] == (entry.move["colors"] in possible)


@pytest.mark.parametrize(
    ("hand", "move", "sentence"),
    [
        ([5, -2, "±"], match(5, "-", -2), "5 − (−2) makes 7, so it's a match."),
        ([7, 1], play(7), "7 is the same as the target, so it's a match."),
        ([9, 2, "±"], match(9, 2), "9 + 2 makes 11, not 7. You could have matched 7 with 9 − 2."),
        ([9, 1], match(9), "9 is not the same as 7. Your hand had no match for 7."),
        ([3, 4, 9], play(9), "You could have matched 7 with 4 + 3."),
        ([1, 1, 1, 2, 2], play(1), "Matching 7 would have taken 5 cards or more."),
    ],
)
def test_a_verdict_on_a_seven_says_what_the_cards_make(hand, move, sentence):
    assert verdict(then(mystic([7, 1], hand), play(7)), move).sentence == sentence


def test_a_ruled_out_code_names_the_answer_that_it_does_not_fit():
    game = then(mystic([1], [2, 3]), play(1), guess(1, "red blue yellow"))
    game = then(redealt(game, [1], [2, 3]), play(2), play(1))
    assert verdict(game, guess(1, "red red red")).sentence == (
        "It can't be red-red-red: then the earlier guess red-blue-yellow would have got "
        "1 color and 1 place, but it got 1 color and 0 places."
    )
