"""Levels, patterns and growth, from evidence that the test makes up."""

import json
import math
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.learning.catalog import SKILLS
from analytics.learning.evidence import Finding
from analytics.learning.growth import Effort, Growth, growth_of
from analytics.learning.model import Learner, logistic
from analytics.learning.skills import Level, Status
from analytics.learning.tracking import Tracker
from bench import model  # noqa: TID251
from bench.scores import auc  # noqa: TID251


def level_after(answers, chance=0.0, steps=0):
    """Answers are written as a string, with x for a wrong one."""
    decisions = [
        {"order": Finding("wrong" if each == "x" else "right", chance, steps)} for each in answers
    ]
    return Level(SKILLS["order"], *Tracker().take_lesson(decisions).levels["order"])


def flags(outcomes, chance=1 / 3):
    """s fits the pattern, x is another slip, and a dot is right."""
    names = {"s": "shown", "x": "other", ".": "clear"}
    result = Tracker().take_lesson(
        {"off_by_one": Finding(names[each], chance)} for each in outcomes
    )
    return "off_by_one" in result.patterns


@pytest.mark.parametrize(
    ("answers", "status"),
    [
        ("..", Status.UNKNOWN),
        ("xx", Status.UNKNOWN),
        (".x.x", Status.UNKNOWN),
        ("." * 12, Status.SECURE),
        ("...x" * 6, Status.NEARLY),
        ("xx.xx.", Status.NEEDS_HELP),
    ],
)
def test_a_status_is_given_only_when_the_evidence_supports_it(answers, status):
    assert level_after(answers).status == status


def test_what_luck_would_pass_counts_for_less_and_a_harder_task_for_more():
    plain = level_after("." * 8)
    assert (
        level_after("." * 8, chance=0.8).estimate
        < plain.estimate
        < level_after("." * 8, steps=3).estimate
    )
    assert level_after("." * 8, chance=0.8).status == Status.UNKNOWN


def test_the_model_agrees_with_the_exact_posterior():
    learner = Learner()
    prior = learner.level("a")
    answers = [True, False, True, True, False, True]
    for passed in answers:
        learner.learn("a", passed, [], chance=0.25)
    grid = [step / 50 for step in range(-500, 500)]
    weights = []
    for level in grid:
        passes = 0.25 + 0.75 * logistic(level)
        weights.append(
            math.exp(-((level - prior.mean) ** 2) / 2 / prior.variance)
            * passes**4
            * (1 - passes) ** 2
        )
    exact = sum(level * weight for level, weight in zip(grid, weights, strict=True)) / sum(weights)
    assert learner.level("a").mean == pytest.approx(exact, abs=0.1)


@given(st.lists(st.tuples(st.sampled_from("abc"), st.booleans(), st.floats(0, 0.94)), max_size=300))
def test_no_run_of_answers_breaks_a_belief(answers):
    learner = Learner()
    for skill, passed, chance in answers:
        learner.learn(skill, passed, [], chance)
    for skill in "abc":
        assert 0 < learner.level(skill).variance < 50
        assert 0 < learner.predict(skill, []) < 1


def test_a_tracker_that_was_stored_goes_on_as_if_it_had_not_been():
    lesson = [
        {
            "order": Finding("right", 0.3),
            "counting": Finding("wrong"),
            "reversed": Finding("shown", 0.1),
        }
    ] * 3
    tracker = Tracker()
    tracker.take_lesson(lesson)
    restored = Tracker.from_json(json.loads(json.dumps(tracker.as_json())))
    assert restored.take_lesson(lesson) == tracker.take_lesson(lesson)


def test_a_count_is_no_pattern_unless_it_beats_its_own_chance_rate():
    assert not flags("sxx" * 8)
    assert flags("s." * 6)
    assert not flags("s.s.s.")
    assert flags("s.s.s.", chance=0.1)


def test_a_pattern_lapses_after_later_successes():
    assert flags("s." * 6 + "." * 8)
    assert not flags("s." * 6 + "." * 9)


@pytest.mark.parametrize(
    ("lessons", "growth"),
    [
        ([Effort(30, 10)], Growth.TOO_SOON),
        ([Effort(10, 5), Effort(10, 8)], Growth.UNCLEAR),
        ([Effort(20, 9), Effort(20, 10), Effort(20, 17), Effort(20, 18)], Growth.UP),
        ([Effort(40, 36), Effort(40, 20)], Growth.DOWN),
        ([Effort(40, 20, steps=80), Effort(40, 36, steps=0)], Growth.UNCLEAR),
        ([Effort(40, 20, luck=4), Effort(40, 35, luck=31)], Growth.UNCLEAR),
    ],
    ids=["one lesson", "noise", "gain", "loss", "easier sums", "easier positions"],
)
def test_progress_is_claimed_only_beyond_the_noise_and_not_for_easier_tasks(lessons, growth):
    assert growth_of([lessons]) == growth


def test_a_lessons_own_figure_has_luck_taken_out_and_a_wilson_band():
    assert Effort(100, 50).band == pytest.approx((0.4364, 0.5, 0.5636), abs=1e-4)
    assert Effort(100, 75, luck=50).band[1] == 0.5
    assert Effort(10, 0, luck=5).band == (0, 0, 0)


def test_the_models_benchmark_predicts_each_test_row_before_seeing_it(tmp_path):
    rng = Random(1)
    rows = []
    for learner in range(60):
        ability = rng.gauss(0, 2)
        split = "test" if learner % 3 == 0 else "train"
        for item in range(10):
            rows.append(
                [
                    learner,
                    "s",
                    item,
                    int(rng.random() < logistic(ability - item / 3 + 1)),
                    item,
                    split,
                ]
            )

    def predictions():
        lines = [
            "learner,skill,item,correct,order,split",
            *(",".join(map(str, row)) for row in rows),
        ]
        (tmp_path / "in.csv").write_text("\n".join(lines))
        model.run(tmp_path / "in.csv", tmp_path / "out")
        return [float(line) for line in (tmp_path / "out").read_text().split()]

    tested = [row for row in rows if row[-1] == "test"]
    before = predictions()
    assert auc(before, [bool(row[3]) for row in tested]) > 0.75
    tested[50][3] ^= 1
    after = predictions()
    assert after[:51] == before[:51]
    assert after[51] != before[51]
