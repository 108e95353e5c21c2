"""One class's year: a lesson and a check each week, mostly with Teams, and homework twice."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from random import Random

from django.db import transaction
from django.utils import timezone

from analytics.exercise_reviewing import mark_all_pending
from analytics.tasks import review_backlog
from classroom.demo.homework import give_check, give_homework
from classroom.demo.school import LESSONS
from classroom.demo.simulated import add_game, enroll, hold_lesson, past_session
from classroom.lessons.actions.set_up import remember_grade
from classroom.lessons.presets import topic_preset
from classroom.lessons.seating import plans
from classroom.models import ClassSession, SchoolClass, Student, Teacher
from games.engine.arithmetic.topics import TOPICS
from games.engine.arithmetic.topics.checks import FORMS
from games.engine.arithmetic.topics.choice import TopicChoice
from games.engine.catalog import GAMES
from games.simulation import playing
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
                lesson = past_session(school_class, "teams", options, began)
                _play_teams(lesson, children, rng)
            else:
                lesson = hold_lesson(
                    school_class, LESSONS[week % len(LESSONS)], children, began, rng
                )
                # Its check and homework are still on the week's topic.
                lesson.options = options
            give_check(lesson, FORMS[week % 2], children, rng)
            for days in DAYS_AT_HOME:
                keen = {
                    each: children[each] for each in children if rng.random() < SHARE_WHO_PRACTICE
                }
                give_homework(lesson, PROBLEMS_AT_HOME, days, keen, rng)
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
