"""Simulated students in lessons with topics, through the engine and the detectors alone."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, cycle, islice
from random import Random
from statistics import fmean
from typing import Any

from analytics.learning.catalog import PATTERNS
from analytics.learning.evidence import Decision, Evidence
from analytics.learning.mystic.assessing import assess, typed_answer
from analytics.learning.tracking import Tracker
from analytics.practice.kinds.api import Order
from analytics.practice.kinds.typed import TYPED
from games.engine import mystic
from games.engine.api import JsonObject
from games.engine.arithmetic.errors import errors_at
from games.engine.arithmetic.problems import Problem
from games.engine.arithmetic.topics import TOPICS
from games.engine.arithmetic.topics.choice import TopicChoice
from games.simulation import mystic_topics, playing
from games.simulation.children import Child, Habit

GRADES = (3, 5, 7)
TABLES_A_CLASS = 10
TABLE_SIZE = 3
WEEKS = 36
# About ten turns for each child.
MOVES_A_LESSON = 70
TYPED_A_LESSON = 8
TABLES_FOR_AN_ERROR = 10
# For each error: a topic and a level at which it can show.
PLANTED = {
    "off_by_one": ("sums", 2),
    "reversed": ("sums", 2),
    "dropped_carry": ("sums", 4),
    "smaller_from_larger": ("sums", 4),
    "table_neighbor": ("times_tables", 3),
    "added_for_times": ("times_tables", 2),
    "times_zero_or_one": ("times_tables", 1),
    "reversed_division": ("division_facts", 2),
    "same_added": ("equivalent_fractions", 2),
    "across": ("unlike_denominators", 2),
    "unconverted_tops": ("unlike_denominators", 2),
    "kept_denominator": ("fraction_products", 2),
    "wrong_inverted": ("fraction_products", 3),
    "misaligned": ("adding_decimals", 3),
    "no_carry_past_point": ("adding_decimals", 1),
    "point_as_in_sum": ("decimal_products", 2),
    "left_to_right": ("order_of_operations", 2),
    "bar_as_point": ("percents", 1),
    "percent_as_digits": ("percents", 3),
    "ignored_minus": ("signed_numbers", 1),
    "double_negative": ("signed_numbers", 2),
    "product_sign": ("signed_numbers", 3),
}
_PRESETS = {each.key: each for each in mystic.GAME.topic_presets}


def run(rng: Random) -> dict[str, Any]:
    years = [
        flagged
        for grade in GRADES
        for _ in range(TABLES_A_CLASS)
        for flagged in _careless_year(grade, rng)
    ]
    return {
        "false_flags_over_a_year": round(fmean(fmean(weeks) for weeks in years), 3),
        "false_flags_in_worst_week": round(max(map(fmean, zip(*years, strict=True))), 3),
        "ever_falsely_flagged": round(fmean(any(weeks) for weeks in years), 3),
        "found_in_one_lesson": {error: _found_in_one_lesson(error, rng) for error in PLANTED},
    }


def _careless_year(grade: int, rng: Random) -> list[list[bool]]:
    """For each child at one table, whether each week's report flags them."""
    children = [Child(accuracy=rng.uniform(0.5, 0.95)) for _ in range(TABLE_SIZE)]
    trackers = [Tracker() for _ in children]
    lessons = [
        TopicChoice(topic, level)
        for topic in TOPICS.values()
        if topic.suits(grade)
        for level in range(1, len(topic.levels) + 1)
    ]
    flagged: list[list[bool]] = [[] for _ in children]
    for choice in islice(cycle(lessons), WEEKS):
        for tracker, weeks, found in zip(
            trackers, flagged, _lesson(choice, children, rng), strict=True
        ):
            weeks.append(bool(tracker.take_lesson(found).patterns))
    return flagged


def _found_in_one_lesson(error: str, rng: Random) -> float:
    """Each child makes the error at half of its chances, and is a little careless too."""
    topic, level = PLANTED[error]
    found = []
    for _ in range(TABLES_FOR_AN_ERROR):
        children = [Child(habit=Habit.on_half_of(error, 100, rng)) for _ in range(TABLE_SIZE)]
        for evidence in _lesson(TopicChoice(TOPICS[topic], level), children, rng):
            found.append(error in Tracker().take_lesson(evidence).patterns)
    return round(fmean(found), 2)


def _lesson(choice: TopicChoice, children: Sequence[Child], rng: Random) -> list[list[Evidence]]:
    options: JsonObject = _PRESETS[choice.topic.key].options | choice.as_options()
    history = playing.play(mystic.GAME, options, children, rng, partial(_is_time_up, count()))
    evidence: list[list[Evidence]] = [[] for _ in children]
    for before, entry, after in history.replay():
        if entry.seat is not None and entry.move["do"] == "match":
            verdict = before.verdict(entry.seat, entry.move, after)
            assert verdict is not None
            decision = Decision(before.view(entry.seat), entry.move, verdict)
            evidence[entry.seat].append(assess(decision).evidence)
    errors = errors_at(choice.at(), choice.topic.errors)
    for child, found in zip(children, evidence, strict=True):
        for number in range(TYPED_A_LESSON):
            # As in practice, two in three test for one of the topic's errors.
            error = rng.choice(errors) if errors and number % 3 else None
            order = Order(0, options)
            puzzle = (error and TYPED.probe(PATTERNS[error], order, rng)) or TYPED.make(order, rng)
            problem = Problem.of(tuple(puzzle.snapshot["problem"]))
            answer = mystic_topics.typed_answer(child, problem, puzzle.snapshot["answer"], rng)
            found.append(typed_answer(problem, answer))
    return evidence


def _is_time_up(moves: Iterator[int]) -> bool:
    return next(moves) >= MOVES_A_LESSON
