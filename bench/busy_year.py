"""One class's year: a lesson a week, mostly of Teams, and practice at home on two other days."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial
from random import Random

from django.db import transaction
from django.utils import timezone

from analytics.exercise_reviewing import mark_all_pending
from analytics.practice.choosing import Choice
from analytics.practice.kinds.api import Order
from analytics.practice.kinds.typed import TYPED
from analytics.tasks import review_backlog
from classroom.demo.school import LESSONS
from classroom.demo.simulated import add_game, enroll, hold_lesson, past_session
from classroom.lessons.actions.set_up import remember_grade
from classroom.lessons.presets import topic_preset
from classroom.lessons.seating import plans
from classroom.models import ClassSession, Exercise, ExerciseKind, SchoolClass, Student, Teacher
from games.engine.api import JsonObject
from games.engine.arithmetic.problems import Problem
from games.engine.arithmetic.topics import TOPICS
from games.engine.arithmetic.topics.choice import TopicChoice
from games.engine.catalog import GAMES
from games.simulation import mystic_topics, playing
from games.simulation.children import Child

CLASS_SIZE = 30
GRADE = 5
WEEKS = 40
# One lesson in so many is of a game of turns.
WEEKS_A_GAME_OF_TURNS = 5
# A child's ten minutes of Teams. About 35 of these are answers.
MOVES_A_CHILD = 50
DAYS_AT_HOME = (2, 4)
SHARE_WHO_PRACTICE = 0.95
PROBLEMS_AT_HOME = 5

Children = dict[Student, Child]


def play_a_year(teacher: Teacher) -> SchoolClass:
    rng = Random(1)
    abilities = [Child(rng.uniform(0.2, 1), rng.uniform(0.5, 1)) for _ in range(CLASS_SIZE)]
    school_class, children = enroll(teacher, abilities)
    remember_grade(school_class, GRADE)
    school_class.refresh_from_db()
    topics = list(TOPICS.values())
    with transaction.atomic():
        for week in range(WEEKS):
            began = timezone.now() - timedelta(weeks=WEEKS - week)
            choice = TopicChoice(topics[week * len(topics) // WEEKS], level=1 + week % 3)
            options = topic_preset(GAMES["teams"], choice).options | choice.as_options()
            if week % WEEKS_A_GAME_OF_TURNS:
                _play_teams(past_session(school_class, "teams", options, began), children, rng)
            else:
                hold_lesson(school_class, LESSONS[week % len(LESSONS)], children, began, rng)
            for days in DAYS_AT_HOME:
                _practice(school_class, options, children, began + timedelta(days), rng)
    mark_all_pending()
    review_backlog()
    return school_class


def _play_teams(session: ClassSession, children: Children, rng: Random) -> None:
    for team in plans.in_runs(rng.sample(list(children), len(children)), session.table_size):
        is_time_up = partial(_has_run_out, iter(range(MOVES_A_CHILD * len(team))))
        players = [children[each] for each in team]
        history = playing.play(session.rules, session.options, players, rng, is_time_up)
        add_game(session, history, team)


def _has_run_out(moves: Iterator[int]) -> bool:
    return next(moves, None) is None


def _practice(
    school_class: SchoolClass, options: JsonObject, children: Children, day: datetime, rng: Random
) -> None:
    session = past_session(school_class, "teams", options, day)
    session.is_home_practice = True
    session.save()
    Exercise.objects.bulk_create(
        _typed_answer(session, student, child, number, rng)
        for student, child in children.items()
        if rng.random() < SHARE_WHO_PRACTICE
        for number in range(PROBLEMS_AT_HOME)
    )


def _typed_answer(
    session: ClassSession, student: Student, child: Child, number: int, rng: Random
) -> Exercise:
    puzzle = TYPED.make(Order(0, session.options), rng)
    problem, right = Problem.of(tuple(puzzle.snapshot["problem"])), puzzle.snapshot["answer"]
    typed = mystic_topics.typed_answer(child, problem, right, rng)
    return Exercise(
        student=student,
        class_session=session,
        kind=ExerciseKind.PRACTICE,
        game=TYPED.game.key,
        occasion=str(session.pk * PROBLEMS_AT_HOME + number),
        snapshot=puzzle.snapshot,
        details=Choice(TYPED, puzzle, "new").details(),
        answer={"do": "answer", "text": str(typed)},
        is_right=typed == right,
        done_at=session.started_at + timedelta(minutes=number + 1),
    )
