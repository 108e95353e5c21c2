"""The moves behind a number in the report."""

from dataclasses import dataclass

from django.db.models import QuerySet

from analytics.learning.catalog import MEASURES
from analytics.learning.measures import Finding, Measure, Outcome
from analytics.models import Evidence, Review
from classroom.models import ClassSession, Student


@dataclass(frozen=True)
class Selection:
    """Which decisions to list. None means all."""

    student: Student | None = None
    measure: Measure | None = None
    outcome: Outcome | None = None


@dataclass(frozen=True)
class Decision:
    review: Review
    findings: list[Finding]


def selected_reviews(session: ClassSession, selection: Selection) -> QuerySet[Review]:
    reviews = session.reviews.exclude(student=None)
    if selection.student:
        reviews = reviews.filter(student=selection.student)
    if selection.measure:
        evidence = Evidence.objects.filter(
            review__class_session=session, measure=selection.measure.key
        )
        if selection.outcome:
            evidence = evidence.filter(outcome=selection.outcome.key)
        reviews = reviews.filter(pk__in=evidence.values("review"))
    return reviews


def decisions(reviews: QuerySet[Review]) -> list[Decision]:
    """In the order of play."""
    reviews = reviews.select_related("student", "move__table__in_session")
    in_order = reviews.prefetch_related("evidence").order_by("move__table", "move__number")
    return [
        Decision(review, [_finding(evidence) for evidence in review.evidence.all()])
        for review in in_order
    ]


def _finding(evidence: Evidence) -> Finding:
    measure = MEASURES[evidence.measure]
    return measure, next(each for each in measure.outcomes if each.key == evidence.outcome)
