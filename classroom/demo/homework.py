"""Past assignments and checks, done by simulated children."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from random import Random
from typing import Any

from classroom.assignments.actions import assign, check_fields, new_link_code
from classroom.demo.simulated import past_session
from classroom.models import (
    AssignedWork,
    Assignment,
    ClassSession,
    Exercise,
    ExerciseKind,
    School,
    SchoolClass,
    Scoring,
    Student,
    Task,
)
from games.engine.arithmetic import Card
from games.engine.arithmetic.dealing import deal_question
from games.engine.arithmetic.problems import Problem
from games.engine.arithmetic.topics.checks import check_problems
from games.engine.arithmetic.topics.choice import TopicChoice
from games.simulation import mystic_topics
from games.simulation.children import Child

Children = Mapping[Student, Child]


def give_check(lesson: ClassSession, form: str, children: Children, rng: Random) -> None:
    """On that lesson's topic, just before its games."""
    topic_key, began = lesson.options["topic"], lesson.started_at
    check = set_on(lesson.school_class, began, 0, **check_fields(topic_key, form))
    problems = check_problems(topic_key, form)
    for work in check.works.filter(student__in=children):
        _answer(work, lesson, children[work.student], problems, rng)


def give_homework(
    lesson: ClassSession, amount: int, days_later: int, children: Children, rng: Random
) -> None:
    """On that lesson's topic. The children do it on the day before it is due."""
    choice = TopicChoice.in_options(lesson.options)
    assert choice is not None
    fields = {"task": Task.PROBLEMS, "amount": amount, "scoring": Scoring.ACCURACY}
    homework = set_on(
        lesson.school_class,
        lesson.started_at,
        days_later + 1,
        options=choice.as_options(),
        **fields,
    )
    day = lesson.started_at + timedelta(days=days_later)
    at_home = past_session(lesson.school_class, lesson.game, lesson.options, day)
    at_home.is_home_practice = True
    at_home.save()
    for work in homework.works.filter(student__in=children):
        problems = [deal_question(choice.at(), None, rng) for _ in range(amount)]
        _answer(work, at_home, children[work.student], problems, rng)


def set_on(school_class: SchoolClass, moment: datetime, days: int, **fields: Any) -> Assignment:
    day = School.current().day_of(moment)
    dates = {"created_at": moment, "starts_on": day, "due_on": day + timedelta(days=days)}
    return assign({school_class: ()}, new_link_code(), **dates, **fields)[0]


def _answer(
    work: AssignedWork,
    session: ClassSession,
    child: Child,
    problems: list[tuple[Problem, Card]],
    rng: Random,
) -> None:
    assignment = work.assignment
    answers = [
        Exercise(
            student_id=work.student_id,
            class_session=session,
            work=work,
            kind=ExerciseKind.CHECK if assignment.is_check else ExerciseKind.ASSIGNMENT,
            occasion=f"simulated:{work.pk}:{number}",
            done_at=session.started_at + timedelta(seconds=number / 10),
            **mystic_topics.answered_question(child, *problem, rng),
        )
        for number, problem in enumerate(problems)
    ]
    Exercise.objects.bulk_create(answers)
    session.attendances.get_or_create(student_id=work.student_id)
    work.answers, work.last_answer_at = len(answers), answers[-1].done_at
    work.right_answers = sum(bool(each.is_right) for each in answers)
    work.was_at_home = session.is_home_practice
    work.save()
