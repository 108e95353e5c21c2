"""Decisions that are worth discussing. A game offers none until it has ended."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.urls import reverse

from analytics.learning.catalog import OVERALL, SKILLS
from analytics.learning.evidence import WRONG, Indicator
from analytics.learning.patterns import SHOWN, Pattern
from analytics.learning.skills import Skill
from analytics.models import ExerciseReview, Review
from analytics.reports.decisions import with_finding
from analytics.reports.profiles import Profile
from analytics.reports.scopes import Scope

# An example is looked for only in so many of the latest sessions that had such a slip.
SESSIONS_SEARCHED = 3


@dataclass(frozen=True)
class Example:
    review: Review | ExerciseReview

    @property
    def url(self) -> str:
        """Of the page that projects it, without names."""
        if isinstance(self.review, ExerciseReview):
            return reverse("discuss-exercise", args=[self.review.pk])
        move = self.review.move
        return f"{reverse('discuss', args=[move.table_id])}?move={move.number}"


@dataclass(frozen=True)
class CommonSlip:
    skill: Skill
    slips: int
    students: int
    url: str
    example: Example | None


def commonest_slip(scope: Scope, profiles: Sequence[Profile]) -> CommonSlip | None:
    """In math, unless there was none."""
    slips = {
        skill: [count for each in profiles if (count := each.count(skill.key, WRONG.key))]
        for skill in SKILLS.values()
        if skill not in OVERALL
    }
    made = [skill for skill in slips if slips[skill]]
    if not made:
        return None
    skill = max(made, key=lambda each: (each.is_math, sum(slips[each])))
    url = f"{scope.moves_url}topic={skill.key}&outcome={WRONG.key}"
    example = slip_to_project(scope, profiles, skill)
    return CommonSlip(skill, sum(slips[skill]), len(slips[skill]), url, example)


def slip_to_project(
    scope: Scope, profiles: Sequence[Profile], indicator: Indicator
) -> Example | None:
    """A recent slip of these students in a skill or a pattern: a move, or an answer at no table."""
    outcome = SHOWN if isinstance(indicator, Pattern) else indicator.outcomes[1]
    with_a_slip = {
        (lesson.held_at, lesson.class_session)
        for profile in profiles
        for lesson in profile.lessons
        if outcome.key in lesson.counts.get(indicator.key, ())
    }
    recent = {
        "student__in": [each.student.pk for each in profiles],
        "class_session__in": [pk for _, pk in sorted(with_a_slip)[-SESSIONS_SEARCHED:]],
        # A student who has moved brings work from a class whose pages this teacher cannot open.
        "class_session__school_class": scope.school_class,
    }
    moves = scope.reviews().filter(**recent).exclude(move__table__ended_at=None)
    # "Show me" counts as a slip, but has no mistake to talk about.
    moves = with_finding(moves, indicator, outcome).exclude(kind="shown").select_related("move")
    answers = scope.exercise_reviews().filter(**recent, exercise__seat=None)
    answers = answers.filter(exercise__answer__isnull=False)
    found = (
        moves.order_by("pk").last()
        or with_finding(answers, indicator, outcome).order_by("pk").last()
    )
    return Example(found) if found else None


def finest_move(scope: Scope) -> Example | None:
    ended = scope.reviews().exclude(move__table__ended_at=None).select_related("move")
    found = ended.filter(merit__gt=0).order_by("-merit", "pk").first()
    return Example(found) if found else None
