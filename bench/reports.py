"""Simulated students of known ability and planted errors, through the engines and analytics."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from itertools import count
from random import Random
from statistics import fmean
from typing import Any

from django.db import transaction
from django.utils import timezone

from analytics.reports.profiles import Profile, profiles_in
from analytics.reports.scopes import Scope
from analytics.tasks import review_backlog
from bench import school_years
from bench.scores import rank_correlation
from classroom.demo.simulated import add_game, enroll, hold_lesson, past_session
from classroom.models import SchoolClass, Seat, Student, Teacher
from games.engine.api import JsonObject
from games.engine.catalog import GAMES
from games.simulation import playing
from games.simulation.children import Child, Habit

CLASS_SIZE = 30
RANKED_CLASSES = 20
CARELESS_CLASSES = 7
PLANTED_CLASSES = 2
CHANCES = 20
# A small hand seldom gives a chance, so Mystic Codes is dealt afresh early on.
MOST_MOVES = {"mystic": 14, "davinci": 100}
CARELESS_LESSONS = ("mystic:short", "davinci:printed", "mystic:integers", "mystic:hundred")


def _deck(numbers: range, copies: int) -> JsonObject:
    """A narrow range and many ± cards, so that a habit's chances come sooner."""
    cards = " ".join(f"{number}x{copies}" for number in numbers)
    return {"deck": "own", "cards": f"{cards} ±x16"}


# For each habit: the pattern that should find it, and a game that gives it chances.
PLANTED: dict[str, tuple[str, str, JsonObject]] = {
    "signs": ("ignored_minus", "mystic", {"deck": "integers"}),
    "direction": ("reversed", "mystic", _deck(range(1, 13), 5)),
    "carrying": ("dropped_carry", "mystic", _deck(range(5, 45), 2)),
    "borrowing": ("smaller_from_larger", "mystic", _deck(range(1, 41), 2)),
    "minus_minus": ("double_negative", "mystic", _deck(range(-8, 9), 4)),
    "counting_on": ("off_by_one", "mystic", {"deck": "standard"}),
    "order": ("ignored_order", "davinci", {}),
}
Class = tuple[SchoolClass, dict[Student, Child]]


def run(seed: int) -> dict[str, Any]:
    rng = Random(seed)
    teacher = Teacher.objects.create(username="bench")
    with transaction.atomic():
        ranked = [_ranked_class(teacher, rng) for _ in range(RANKED_CLASSES)]
        careless = [_careless_class(teacher, rng) for _ in range(CARELESS_CLASSES)]
        planted = {
            habit: [_planted_class(teacher, habit, rng) for _ in range(PLANTED_CLASSES)]
            for habit in PLANTED
        }
    review_backlog()

    found = {
        PLANTED[habit][0]: _share(
            [
                PLANTED[habit][0] in [each.pattern.key for each in profile.patterns]
                for profile, _ in _read(classes)
            ]
        )
        for habit, classes in planted.items()
    }
    ranked_students, careless_students = _read(ranked), _read(careless)
    year = school_years.run(rng)
    four_lessons = _share([bool(profile.patterns) for profile, _ in careless_students])
    return {
        "seed": seed,
        "students": Student.objects.count(),
        **_deduction_figures(ranked_students),
        "false_flags": max(four_lessons, year["false_flags_over_a_year"]),
        "false_flags_in_four_lessons": four_lessons,
        **year,
        "patterns_found": min(found.values()),
        "found_by_pattern": found,
        "false_progress": _share(
            [bool(profile.changes) for profile, _ in ranked_students + careless_students]
        ),
    }


def _deduction_figures(students: list[tuple[Profile, Child]]) -> dict[str, float]:
    truths = [child.logic for _, child in students]
    levels = [profile.skills["deduction"].level for profile, _ in students]
    seats = Seat.objects.filter(student__in=[profile.student for profile, _ in students])
    places = seats.values_list("student", "number", "table__standings")
    wins = Counter(student for student, number, standings in places if standings[number] == 1)
    return {
        "rank_correlation": round(rank_correlation(truths, [each.estimate for each in levels]), 3),
        "rank_correlation_wins": round(
            rank_correlation(truths, [wins[profile.student.pk] for profile, _ in students]), 3
        ),
        "coverage": _share(
            [each.low <= truth <= each.high for each, truth in zip(levels, truths, strict=True)]
        ),
    }


def _ranked_class(teacher: Teacher, rng: Random) -> Class:
    """Four three-player games each, over two lessons. Tiles are picked at random."""
    children = [Child(logic=rng.uniform(0.2, 1), keenness=0) for _ in range(CLASS_SIZE)]
    school_class, students = enroll(teacher, children)
    for days_ago in (2, 1):
        hold_lesson(
            school_class,
            "davinci:printed",
            students,
            timezone.now() - timedelta(days_ago),
            rng,
            rounds=2,
        )
    return school_class, students


def _careless_class(teacher: Teacher, rng: Random) -> Class:
    children = [
        Child(rng.uniform(0.2, 1), accuracy=rng.uniform(0.5, 0.95)) for _ in range(CLASS_SIZE)
    ]
    school_class, students = enroll(teacher, children)
    for number, preset in enumerate(CARELESS_LESSONS):
        hold_lesson(
            school_class, preset, students, timezone.now() - timedelta(10 - number), rng, rounds=2
        )
    return school_class, students


def _planted_class(teacher: Teacher, habit: str, rng: Random) -> Class:
    """Each is a little careless too, and plays until their chances are used up."""
    _, game, options = PLANTED[habit]
    children = [
        Child(0.9, 0.9, habit=Habit.on_half_of(habit, CHANCES, rng)) for _ in range(CLASS_SIZE)
    ]
    school_class, students = enroll(teacher, children)
    session = past_session(school_class, game, options, timezone.now() - timedelta(1))
    for student, child in students.items():
        while child.active_habit:
            history = playing.play(
                GAMES[game],
                options,
                [child, Child()],
                rng,
                partial(_is_done, child, count(), MOST_MOVES[game]),
            )
            add_game(session, history, [student])
    return school_class, students


def _is_done(child: Child, moves: Iterator[int], most_moves: int) -> bool:
    return not child.active_habit or next(moves) >= most_moves


def _read(classes: list[Class]) -> list[tuple[Profile, Child]]:
    """What each class's dashboard is drawn from."""
    return [
        (profile, children[profile.student])
        for school_class, children in classes
        for profile in profiles_in(Scope(school_class))
    ]


def _share(facts: list[bool]) -> float:
    return round(fmean(facts), 3)
