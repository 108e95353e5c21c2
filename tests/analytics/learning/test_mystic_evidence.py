from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.learning import exercises
from analytics.learning.catalog import INDICATORS, SUBJECTS
from analytics.learning.mystic.sums import chance_of_hitting
from analytics.learning.standards import STANDARDS
from games.engine.arithmetic.problems import Problem
from tests.support.evidence import assessed, facing, patterns_shown, skills_of
from tests.support.games import guess, match, mystic, play, redealt, then


def tried(target, *cards):
    return assessed(facing(target, *cards), match(*cards))


def test_no_two_topics_share_a_key():
    offered = [
        topic
        for each in SUBJECTS.values()
        for topic in (*each.measures, *each.skills, *each.patterns)
    ]
    assert len(INDICATORS) == len(offered) + len(STANDARDS) + len(exercises.MEASURES)


@pytest.mark.parametrize(
    ("target", "cards", "skills"),
    [
        (7, [3, 4], {"two_addends"}),
        (10, [3, 7], {"two_addends"}),
        (13, [8, 5], {"two_addends", "crossing_ten"}),
        (9, [2, 3, 4], {"more_addends"}),
        (7, [12, "-", 5], {"subtraction"}),
        (85, [47, 38], {"regrouping"}),
        (77, [42, 35], {"two_addends"}),
        (35, [52, "-", 17], {"subtraction", "regrouping"}),
        (5, [8, -3], {"negatives"}),
        (-5, [3, "-", 8], {"negatives"}),
        (8, [5, "-", -3], {"minus_negative"}),
    ],
)
def test_a_sum_is_evidence_only_for_its_hardest_kind_of_step(target, cards, skills):
    found = skills_of(tried(target, *cards))
    found.pop("noticing", None)
    assert found == dict.fromkeys({"arithmetic", *skills}, "right")


@pytest.mark.parametrize(
    ("target", "cards", "pattern"),
    [
        (11, [8, -3], "ignored_minus"),
        (-9, [4, 5], "ignored_minus"),
        (5, [3, "-", 8], "reversed"),
        (75, [47, 38], "dropped_carry"),
        (45, [52, "-", 17], "smaller_from_larger"),
        (2, [5, "-", -3], "double_negative"),
        (8, [6, 3], "off_by_one"),
        (12, [6, 3], None),
    ],
)
def test_a_wrong_sum_fits_the_mistake_that_would_make_its_target(target, cards, pattern):
    assert patterns_shown(tried(target, *cards)) == {pattern} - {None}


def test_off_by_one_fits_a_third_of_slips_by_chance_and_a_sum_with_no_carry_cannot_drop_one():
    evidence = tried(76, 42, 35).evidence
    assert evidence["off_by_one"].chance == pytest.approx(1 / 3, abs=0.001)
    assert "dropped_carry" not in evidence


def test_a_same_card_match_and_a_second_try_are_no_arithmetic():
    assert skills_of(tried(7, 7)) == {}
    second_try = then(facing(7, 3, 4, 5), match(3, 5))
    assert skills_of(assessed(second_try, match(3, 4))) == {}


def test_passing_up_a_match_is_no_slip_and_says_nothing_of_arithmetic():
    passed_up = assessed(facing(7, 3, 4), play(3))
    assert (skills_of(passed_up), passed_up.is_slip) == ({"noticing": "missed"}, False)
    assert skills_of(assessed(facing(7, 3, 5), play(3))) == {}


def test_a_sum_that_any_pick_would_get_right_tests_nothing():
    game = then(mystic([10, 1], [5, 5, 5, 5]), play(10))
    assert "arithmetic" not in skills_of(assessed(game, match(5, 5)))


@given(
    hand=st.lists(st.integers(-5, 9), min_size=3, max_size=6),
    target=st.integers(-3, 9),
    subtracts=st.booleans(),
)
def test_the_chance_of_a_blind_hit_agrees_with_trying_every_pick(hand, target, subtracts):
    totals = [a + b + (-c if subtracts else c) for a, b, c in permutations(hand, 3)]
    made = Problem.of((hand[0], hand[1], "-" if subtracts else "+", hand[2]))
    assert chance_of_hitting(made, target, hand) == pytest.approx(
        totals.count(target) / len(totals)
    )


@pytest.mark.parametrize(
    ("target", "cards", "codes"),
    [
        (7, [3, 4], {"1.OA.C.6", "1.OA.D.8", "2.OA.B.2"}),
        (9, [2, 3, 4], {"1.OA.B.3", "1.OA.C.6", "2.OA.B.2"}),
        (85, [47, 38], {"2.NBT.B.5"}),
        (5, [8, -3], {"7.NS.A.1", "6.NS.C"}),
        (500, [200, 300], {"3.NBT.A.2"}),
    ],
)
def test_a_sum_claims_only_the_standards_that_it_exercised(target, cards, codes):
    assert {each.key for each in STANDARDS} & set(tried(target, *cards).evidence) == codes


def ready_to_guess(*earlier):
    game = then(mystic([1], [2, 3], codes=["red red red", "red blue green"]), play(1))
    for colors in earlier:
        game = redealt(then(game, guess(1, colors)), [1], [2, 3])
        while game.latest().view(0).phase != "guess":
            game = then(game, play(1 if game.latest().view(0).turn == 0 else 2))
    return game


def test_a_first_code_guess_is_no_evidence_and_a_later_one_weighs_by_how_few_codes_fit():
    assert skills_of(assessed(ready_to_guess(), guess(1, "red red blue"))) == {}
    later = assessed(ready_to_guess("red red red"), guess(1, "red blue blue"))
    assert later.evidence["codes"][:2] == ("right", round(75 / 216, 4))


def test_a_code_that_cannot_be_right_is_marked_down_unless_it_is_the_best_question():
    game = ready_to_guess("red blue blue", "red blue red")
    repeated = assessed(game, guess(1, "red blue red"))
    assert (skills_of(repeated), repeated.is_slip) == ({"codes": "wrong"}, True)
    # Four codes fit, which differ in the last color. This asks about three of those at once.
    probe = assessed(game, guess(1, "yellow yellow green"))
    assert (skills_of(probe), probe.is_slip) == ({}, False)
    assert "Not marked down" in str(probe.note)
