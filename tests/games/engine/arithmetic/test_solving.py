from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.arithmetic import Matches, MatchRules, read_match, total_of, value_of
from games.engine.arithmetic.errors import ERRORS, mistaken_answers, worth
from games.engine.arithmetic.matches import divides_by_zero, with_signs
from games.engine.arithmetic.problems import Problem
from tests.support import brute_force

NUMBERS = st.integers(-2, 6) | st.sampled_from(
    ["1/2", "2/4", "-1/2", "1/3", "3/4", "1 1/2", "0.5", "0.25", "2.0", "25%", "0/3", "0.0"]
)


def check_against_brute_force(hand, target, rules):
    lengths = brute_force.cards_spent(hand, target, *rules) or {0}
    matches = Matches(tuple(hand), value_of(target), rules)
    assert (matches.shortest, matches.longest) == (min(lengths), max(lengths))
    for example, length in ((matches.simplest(), min(lengths)), (matches.fullest(), max(lengths))):
        assert bool(example) == bool(length)
        if example:
            assert total_of(read_match(list(example))) == value_of(target)
            assert len(rules.hand_after(tuple(hand), example)) == len(hand) - length


@settings(max_examples=120)
@given(
    st.lists(st.just("±") | NUMBERS, min_size=3, max_size=6),
    NUMBERS,
    st.integers(2, 4),
    st.booleans(),
)
def test_sums_of_any_cards_agree_with_trying_every_match(hand, target, most, is_minus_free):
    check_against_brute_force(hand, target, MatchRules(most, ("-",) * is_minus_free))


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from(["±", "×÷"]), max_size=3),
    st.lists(NUMBERS, min_size=2, max_size=4),
    NUMBERS,
    st.integers(2, 3),
    st.sets(st.sampled_from("-×÷")),
)
def test_products_agree_with_trying_every_match(signs, numbers, target, most, free):
    check_against_brute_force(signs + numbers, target, MatchRules(most, tuple(sorted(free))))


@settings(max_examples=300)
@given(st.lists(NUMBERS, min_size=1, max_size=3), st.text("+-×÷", min_size=2, max_size=2))
def test_every_error_has_something_or_nothing_to_say_of_any_legal_match(numbers, signs):
    match = with_signs(numbers, signs[: len(numbers) - 1])
    if not divides_by_zero(match):
        for error in ERRORS:
            assert total_of(match) not in map(worth, mistaken_answers(error, Problem.of(match)))
