"""The moves behind a number."""

from dataclasses import dataclass, replace
from typing import TypeVar

from django.db.models import Q, QuerySet

from analytics.learning.catalog import MEASURES, PATTERNS, SKILLS
from analytics.learning.evidence import WRONG, Outcome, Topic
from analytics.learning.patterns import SHOWN
from analytics.models import ExerciseReview, Review

AnyReview = TypeVar("AnyReview", Review, ExerciseReview)


@dataclass(frozen=True)
class Judged:
    review: Review | ExerciseReview

    @property
    def findings(self) -> list[tuple[Topic, Outcome]]:
        """What it counts as. A pattern is named only where the move fits it."""
        found = []
        is_excused = self._is_excused
        topics: dict[str, Topic] = {**MEASURES, **SKILLS, **PATTERNS}
        for key, topic in topics.items():
            outcome = self.outcome_on(topic)
            if outcome and is_excused:
                found.append((topic, replace(outcome, tone="neutral")))
            elif outcome and (key not in PATTERNS or outcome == SHOWN):
                found.append((topic, outcome))
        return found

    @property
    def _is_excused(self) -> bool:
        """It looks like an error, but counts against no skill."""
        if isinstance(self.review, ExerciseReview):
            return False
        outcomes = [self.outcome_on(skill) for skill in SKILLS.values()]
        return bool(self.review.note) and WRONG not in outcomes

    def outcome_on(self, topic: Topic) -> Outcome | None:
        if topic.key not in self.review.evidence:
            return None
        return next(
            each for each in topic.outcomes if each.key == self.review.evidence[topic.key][0]
        )


def with_finding(
    reviews: QuerySet[AnyReview], topic: Topic, outcome: Outcome | None
) -> QuerySet[AnyReview]:
    if outcome is None:
        return reviews.filter(evidence__has_key=topic.key)
    # A finding is stored as a list, with its outcome first.
    return reviews.filter(**{f"evidence__{topic.key}__0": outcome.key})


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
