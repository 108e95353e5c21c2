"""Finding a misconception in typed answers and in matches."""

import csv
from random import Random

import pytest

from analytics.learning.mystic.assessing import typed_answer
from analytics.learning.tracking import Tracker
from bench import errors  # noqa: TID251
from games.engine.arithmetic.problems import Problem
from games.engine.arithmetic.topics import TOPICS
from games.simulation import mystic_topics
from games.simulation.children import Child
from tests.support.evidence import assessed, patterns_shown, skills_of
from tests.support.games import match, mystic, play, then

ACROSS = [(("3/5", "1/4"), "4/9"), (("2/3", "3/5"), "5/8")]
RIGHT = (("1/2", "1/3"), "5/6")


def flags(*answers):
    evidence = [typed_answer(Problem.of(problem), answer) for problem, answer in answers]
    return set(Tracker().take_lesson(evidence).patterns)


def test_two_typed_answers_that_no_slip_would_give_are_enough_but_one_is_not():
    assert flags(ACROSS[0]) == set()
    assert flags(*ACROSS) == {"across"}


def test_answers_that_a_slip_gives_easily_must_fit_more_often():
    off_by_one = ((6, 3), 8)
    assert flags(*[off_by_one] * 3) == set()
    assert flags(*[off_by_one] * 6) == {"off_by_one"}


def test_a_pattern_lapses_after_ten_right_answers_that_could_have_shown_it():
    assert flags(*ACROSS, *[RIGHT] * 9) == {"across"}
    assert flags(*ACROSS, *[RIGHT] * 10) == set()


def test_an_answer_that_two_errors_explain_counts_for_little():
    shared = ((2, "×", 4), 6)
    assert patterns_shown_in(shared) == {"table_neighbor", "added_for_times"}
    assert flags(*[shared] * 5) == set()
    assert flags(*[((7, "×", 8), 15)] * 3) == {"added_for_times"}


def patterns_shown_in(answer):
    evidence = typed_answer(Problem.of(answer[0]), answer[1])
    return {key for key, finding in evidence.items() if finding.outcome == "shown"}


def facing(target, *hand):
    game = mystic([target, 1], hand, max_match=3, free_signs=["-", "×", "÷"])
    return then(game, play(target))


def test_a_match_that_fits_weighs_less_than_the_same_answer_typed():
    laid = assessed(facing("4/9", "3/5", "1/4", "1/3", "1/9"), match("3/5", "1/4"))
    assert patterns_shown(laid) == {"across"}
    typed = typed_answer(Problem.of(ACROSS[0][0]), "4/9")
    assert laid.evidence["across"].chance > typed["across"].chance


@pytest.mark.parametrize(
    ("cards", "target", "skill", "standard"),
    [
        ((7, "×", 8), 56, "times_facts", "3.OA.C.7"),
        ((42, "÷", 6), 7, "division_facts", "3.OA.A.4"),
        (("2/4",), "1/2", "equivalent_fractions", "3.NF.A.3"),
        (("1/5", "3/5"), "4/5", "like_denominators", "4.NF.B.3"),
        (("1/2", "1/3"), "5/6", "unlike_denominators", "5.NF.A.1"),
        ((3, "÷", "1/2"), 6, "dividing_fractions", "5.NF.B.7"),
        (("0.415", 52), "52.415", "adding_decimals", "6.NS.B.3"),
        ((2, 3, "×", 4), 14, "order_of_operations", "6.EE.A.2c"),
        (("3/10",), "0.3", "converting", "4.NF.C.6"),
        (("25%", "×", 40), 10, "percent_of", "6.RP.A.3c"),
        ((-3, "×", -4), 12, "signed_products", "7.NS.A.2"),
    ],
)
def test_a_match_counts_for_its_own_skill_and_standard(cards, target, skill, standard):
    hand = [card for card in cards if card not in ("×", "÷")]
    assessment = assessed(facing(target, *hand, 901, 902), match(*cards))
    assert skills_of(assessment).items() >= {skill: "right", "arithmetic": "right"}.items()
    assert set(skills_of(assessment)) <= {skill, "arithmetic", "noticing"}
    assert assessment.evidence[standard].outcome == "right"


def test_hardly_any_merely_careless_child_is_flagged_for_typed_answers():
    rng, flagged = Random(1), []
    for topic in TOPICS.values():
        for level in topic.levels:
            problems = [level.draw(rng) for _ in range(20)]
            answers = [
                (
                    each.match,
                    mystic_topics.typed_answer(
                        Child(accuracy=0.6), each, level.targets(each)[0], rng
                    ),
                )
                for each in problems
            ]
            flagged.append(bool(flags(*answers)))
    assert sum(flagged) <= 1


@pytest.mark.parametrize("label", ["across", ""])
def test_the_benchmark_detects_without_labels_and_scores_itself_with_them(tmp_path, label):
    rows = [
        ["learner", "problem", "answer", "correct", "label"],
        ["a", "3/5+1/4", "4/9", 0, label],
        ["a", "3/5-1/5", "2/0", 0, label],
        ["b", "0.41×0.31", ".1271", 1, ""],
        ["c", "3/5÷1/4", "?/?", 0, ""],
    ]
    with (tmp_path / "answers.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    figures = errors.run(tmp_path / "answers.csv")
    assert figures["flags"] == {"a": ["across"], "b": [], "c": []}
    assert (figures.get("found"), figures.get("free")) == ((1, 2) if label else (None, None))
