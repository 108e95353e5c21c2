from fractions import Fraction

import pytest

from games.engine.api import Refusal
from games.engine.arithmetic import read_card, total_of, value_of, written_sum, written_total
from games.engine.arithmetic.errors import ERRORS, mistaken_answers
from games.engine.arithmetic.problems import Problem
from games.engine.arithmetic.typed import read_answer


@pytest.mark.parametrize(
    ("card", "value"),
    [
        ("2/4", "1/2"),
        ("-7/4", "-7/4"),
        ("1 1/2", "3/2"),
        ("-1 1/2", "-3/2"),
        ("0.30", "3/10"),
        ("-0.4", "-2/5"),
        ("25%", "1/4"),
        ("12.5%", "1/8"),
    ],
)
def test_a_card_keeps_its_writing_and_has_an_exact_value(card, value):
    assert (read_card(card), value_of(card)) == (card, Fraction(value))


@pytest.mark.parametrize(
    "card",
    [
        "7",
        "1/0",
        "0.1234",
        ".5",
        "0,5",
        "01/2",
        "1/2\n",
        "\u0661/\u0662",
        "1000.5",
        "×",
        0.5,
        True,
        [],
        None,
    ],
)
def test_anything_else_is_no_card(card):
    with pytest.raises(Refusal, match="A card is"):
        read_card(card)


@pytest.mark.parametrize(
    ("match", "total"),
    [
        (("0.1", "0.2"), "3/10"),
        ((2, 3, "×", 4), 14),
        ((10, "-", 2, "×", 3), 4),
        ((12, "÷", 2, "×", 3), 18),
        ((9, "÷", 4), "9/4"),
    ],
)
def test_times_and_divide_come_first_and_otherwise_work_goes_from_the_left(match, total):
    assert total_of(match) == Fraction(total)


def test_a_sum_is_written_with_a_true_minus_and_the_decimal_mark_that_is_given():
    assert written_sum(("-0.5", "1 1/2", "×", -3), ",") == "−0,5 + 1\u00a01/2 × (−3)"


@pytest.mark.parametrize(
    ("match", "target", "total"),
    [
        (("1/8", "3/8"), "5/8", "4/8"),
        (("1/2", "1/3"), "2/5", "5/6"),
        (("0.7", "0.5"), 1, "1.2"),
        (("1 1/2", "3/4"), "2 1/2", "2 1/4"),
        (("0.1", "÷", 3), "0.3", "1/30"),
        (("20%", "5%"), "30%", "25%"),
    ],
)
def test_a_total_is_written_so_that_it_can_be_compared_with_its_target(match, target, total):
    assert written_total(match, target) == total


@pytest.mark.parametrize(
    ("typed", "mark", "answer"),
    [
        (" 3 / 4 ", ".", "3/4"),
        ("1  1/2", ".", "1 1/2"),
        (".467", ".", "0.467"),
        ("287.", ".", 287),
        ("−0,50", ",", "-0.50"),
        ("1,271", ".", 1271),
        ("1,271", ",", "1.271"),
        ("-1/-2", ".", "1/2"),
        ("0.5/1", ".", "1/2"),
        ("2/0", ".", "2/0"),
        ("25 %", ".", "25%"),
    ],
)
def test_a_typed_answer_is_read_as_the_child_meant_it(typed, mark, answer):
    assert read_answer(typed, mark) == answer


@pytest.mark.parametrize("typed", ["", "?/?", "1/2/3", "3+4", "1 1/0", "1.2.3", "9" * 21, 7, None])
def test_what_is_not_one_number_is_asked_for_again(typed):
    with pytest.raises(Refusal, match="one number"):
        read_answer(typed, ".")


EXAMPLES = {
    "ignored_minus": ((8, -3), 11),
    "reversed": ((3, "-", 8), 5),
    "dropped_carry": ((467, 358), 715),
    "smaller_from_larger": ((523, "-", 178), 455),
    "double_negative": ((5, "-", -3), 2),
    "off_by_one": ((6, 3), 8),
    "table_neighbor": ((7, "×", 8), 48),
    "added_for_times": ((4, "×", 6), 10),
    "times_zero_or_one": ((7, "×", 0), 7),
    "reversed_division": ((4, "÷", 12), 3),
    "product_sign": ((-3, "×", -4), -12),
    "left_to_right": ((2, 3, "×", 4), 20),
    "same_added": (("2/3",), "3/4"),
    "across": (("3/5", "1/4"), "4/9"),
    "unconverted_tops": (("3/5", "1/4"), "4/20"),
    "kept_denominator": (("2/3", "×", "3/5"), "90/15"),
    "wrong_inverted": ((3, "÷", "1/2"), "1/6"),
    "misaligned": (("0.415", 52), "0.467"),
    "no_carry_past_point": (("0.7", "0.5"), "0.12"),
    "point_as_in_sum": (("0.41", "×", "0.31"), "12.71"),
    "bar_as_point": (("1/4",), "0.4"),
    "percent_as_digits": (("5%",), "0.5"),
}


@pytest.mark.parametrize("error", ERRORS)
def test_each_error_gives_its_well_known_answer(error):
    match, answer = EXAMPLES[error]
    assert answer in mistaken_answers(error, Problem.of(match))


@pytest.mark.parametrize(
    ("error", "match"),
    [("misaligned", ("1.2", "3.4")), ("left_to_right", (2, "×", 3, 4)), ("across", (3, 4))],
)
def test_a_problem_that_an_error_gets_right_is_no_chance_to_show_it(error, match):
    assert mistaken_answers(error, Problem.of(match)) == []
