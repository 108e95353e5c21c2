"""The moves behind a number."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from django.db.models import Q, QuerySet

from analytics.learning.catalog import MEASURES, PATTERNS, SKILLS
from analytics.learning.evidence import WRONG, Indicator, Outcome
from analytics.learning.patterns import SHOWN
from analytics.models import ExerciseReview, Review
from analytics.reports.scopes import Scope
from games.engine.phrases import Words

MOST_EXAMPLES = 3

AnyReview = TypeVar("AnyReview", Review, ExerciseReview)


@dataclass(frozen=True)
class Judged:
    review: Review | ExerciseReview

    @property
    def findings(self) -> list[tuple[Indicator, Outcome]]:
        """What it counts as. A pattern is named only where the move fits it."""
        found = []
        is_excused = self._is_excused
        indicators: dict[str, Indicator] = {**MEASURES, **SKILLS, **PATTERNS}
        for key, indicator in indicators.items():
            outcome = self.outcome_on(indicator)
            if outcome and is_excused:
                found.append((indicator, replace(outcome, tone="neutral")))
            elif outcome and (key not in PATTERNS or outcome == SHOWN):
                found.append((indicator, outcome))
        return found

    @property
    def _is_excused(self) -> bool:
        """It looks like an error, but counts against no skill."""
        if isinstance(self.review, ExerciseReview):
            return False
        outcomes = [self.outcome_on(skill) for skill in SKILLS.values()]
        return bool(self.review.note) and WRONG not in outcomes

    def outcome_on(self, indicator: Indicator) -> Outcome | None:
        if indicator.key not in self.review.evidence:
            return None
        return next(
            each
            for each in indicator.outcomes
            if each.key == self.review.evidence[indicator.key][0]
        )


def with_finding(
    reviews: QuerySet[AnyReview], indicator: Indicator, outcome: Outcome | None
) -> QuerySet[AnyReview]:
    if outcome is None:
        return reviews.filter(evidence__has_key=indicator.key)
    # A finding is stored as a list, with its outcome first.
    return reviews.filter(**{f"evidence__{indicator.key}__0": outcome.key})


def examples_of(pattern: Indicator, scope: Scope) -> Sequence[Words]:
    """The latest answers that fit it. Those in a game wait until it has ended."""
    moves = with_finding(scope.reviews().exclude(move__table__ended_at=None), pattern, SHOWN)
    exercises = with_finding(scope.exercise_reviews().filter(IS_SAFE_TO_SHOW), pattern, SHOWN)
    latest = (each.order_by("-pk").values_list("action", flat=True) for each in (exercises, moves))
    return [action for each in latest for action in each[:MOST_EXAMPLES]][:MOST_EXAMPLES]


def kept_apart(reviews: QuerySet[Review]) -> QuerySet[Review]:
    """Those that are not one student's own unaided work."""
    return reviews.filter(Q(student=None) | ~Q(move__aids=[]))


def in_order(reviews: QuerySet[Review]) -> QuerySet[Review]:
    """The latest class session first, and within it the order of play."""
    related = reviews.select_related("student", "class_session", "move__table__in_session")
    lean = related.defer("facts", "move__table__first_shuffle", "class_session__plan")
    return lean.order_by("-class_session__started_at", "move__table", "move__number")


def exercises_in_order(reviews: QuerySet[ExerciseReview]) -> QuerySet[ExerciseReview]:
    related = reviews.select_related(
        "student", "class_session", "exercise__seat__table__in_session"
    )
    lean = related.defer("exercise__seat__table__first_shuffle", "class_session__plan")
    return lean.order_by("-class_session__started_at", "exercise__done_at", "pk")


# An exercise at a table gives away its student's cards or tiles, as a move does.
IS_SAFE_TO_SHOW = Q(exercise__seat=None) | Q(exercise__seat__table__ended_at__isnull=False)
