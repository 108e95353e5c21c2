import pytest

from tests.support.evidence import assessed, patterns_shown, skills_of
from tests.support.games import STOP, call, davinci, draw, then

# Ada has cracked Ben's white 5, and may go on. His row is now B? B? W5 B?.
GAME = then(davinci("B1 W3 B6 W9", "B0 B4 W5 B11", pile="W0"), draw("white"), call(1, 2, 5))
RULING_OUT = {"deduction", "seen_tiles", "misses", "order", "counting"}


def ruling_out(game, move):
    found = skills_of(assessed(game, move))
    return {key: outcome for key, outcome in found.items() if key in RULING_OUT}


def test_a_lucky_hit_and_an_unlucky_miss_are_the_same_evidence():
    hit, miss = (assessed(GAME, call(1, 3, value)) for value in (11, 10))
    assert hit.evidence == miss.evidence
    assert hit.evidence["deduction"].outcome == "right"


def test_a_call_is_marked_down_at_the_first_clue_that_it_ignores_and_no_further():
    assert ruling_out(GAME, call(1, 1, 9)) == {
        "deduction": "wrong",
        "seen_tiles": "right",
        "order": "wrong",
    }
    assert ruling_out(GAME, call(1, 1, 0)) == {
        "deduction": "wrong",
        "seen_tiles": "right",
        "order": "right",
        "counting": "wrong",
    }
    assert patterns_shown(assessed(GAME, call(1, 1, 9))) == {"ignored_order"}


def test_a_skill_is_tested_only_where_its_clue_is_on_the_table():
    opening = then(davinci("B1 W3 B6 W9", "B0 B4 W5 B11"), draw("white"))
    assert set(ruling_out(opening, call(1, 1, 4))) == {"deduction", "counting"}


def test_repeating_a_miss_is_marked_as_that():
    game = then(
        davinci("B1 W3 B6 W9", "B0 B4 W5 B11", pile="W0 W11 W1"), draw("white"), call(1, 3, 10)
    )
    game = then(game, draw("white"), call(0, 1, 2), draw("white"))
    assert ruling_out(game, call(1, 3, 10))["misses"] == "wrong"


def test_ones_own_tile_is_not_marked_down_where_it_could_be_a_bluff():
    bluff, blunder = assessed(GAME, call(1, 1, 1)), assessed(GAME, call(1, 1, 6))
    assert not RULING_OUT & set(bluff.evidence)
    assert "may be a bluff" in str(bluff.note)
    assert skills_of(blunder)["seen_tiles"] == "wrong"
    assert "counts as a slip" in str(blunder.note)


def test_a_call_weighs_by_how_seldom_a_random_one_would_pass():
    # Of twelve values, her own 6 could be a bluff; 7 to 11 are possible.
    assert assessed(GAME, call(1, 3, 8)).evidence["deduction"].chance == round(5 / 11, 4)


@pytest.mark.parametrize(("move", "outcome"), [(call(1, 0, 0), "taken"), (STOP, "missed")], ids=str)
def test_a_sure_call_is_taken_or_missed_but_missing_it_is_no_slip(move, outcome):
    game = then(davinci("B1 W3 B6 W9", "B0 W1 B2 W10"), draw("black"), call(1, 2, 2))
    assessment = assessed(game, move)
    assert (skills_of(assessment)["sure_calls"], assessment.is_slip) == (outcome, False)


def test_with_long_odds_stopping_is_the_good_choice():
    game = then(davinci("B0 W0 B11 W11", "W1 B5 W7 B9", pile="W10"), draw("white"), call(1, 0, 1))
    assert skills_of(assessed(game, STOP)) == {"stopping": "with"}
    going_on = skills_of(assessed(game, call(1, 3, 4)))
    assert (going_on["stopping"], going_on["likeliest"]) == ("against", "missed")
