"""The fixed problems of each topic's check."""

import hashlib

import pytest

from analytics.learning.mystic.problems import skills_at, skills_tested
from games.engine.arithmetic import value_of
from games.engine.arithmetic.errors import mistaken_answers
from games.engine.arithmetic.topics import TOPICS
from games.engine.arithmetic.topics.checks import FORMS, PROBLEMS_IN_A_CHECK, check_problems

every_topic = pytest.mark.parametrize("topic", TOPICS.values(), ids=list(TOPICS))


@every_topic
def test_the_two_forms_ask_the_same_things_with_other_numbers(topic):
    before, after = (check_problems(topic.key, form) for form in FORMS)
    assert len({*before, *after}) == 2 * PROBLEMS_IN_A_CHECK
    for (one, its_answer), (other, answer) in zip(before, after, strict=True):
        assert (one.signs, one.forms) == (other.signs, other.forms)
        assert skills_tested(one, its_answer) == skills_tested(other, answer), one


@every_topic
@pytest.mark.parametrize("form", FORMS)
def test_a_form_has_right_answers_and_tests_only_its_topic(topic, form):
    taught = {skill for level in topic.levels for skill in skills_at(level)}
    problems = check_problems(topic.key, form)
    for problem, answer in problems:
        assert value_of(answer) == problem.total
        assert set(skills_tested(problem, answer)) <= taught, problem
    assert any(mistaken_answers(error, each) for error in topic.errors for each, _ in problems)


def test_no_problem_ever_changes():
    asked = [
        each.match for key in TOPICS for form in FORMS for each, _ in check_problems(key, form)
    ]
    assert hashlib.sha256(repr(asked).encode()).hexdigest()[:12] == "b48bdaadaae2"
