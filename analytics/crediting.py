"""Whose work each reviewed move is, and whose summaries that puts out of date."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from analytics.models import Review, StaleMark
from classroom.models import Seat
from games.models import MadeBy, Move


def credit(reviews: Sequence[Review]) -> None:
    """Their classes must be locked, so that the seats are not an old reading."""
    seats = defaultdict(list)
    for seat in Seat.objects.filter(table__in={review.move.table_id for review in reviews}):
        seats[seat.table_id].append(seat)
    for review in reviews:
        review.student_id = _student_behind(review.move, seats[review.move.table_id])
    _mark_reviews_stale(reviews)


def credit_anew(table_id: int, **kwargs: Any) -> None:
    reviews = list(Review.objects.filter(move__table=table_id).select_related("move"))
    _mark_reviews_stale(reviews)
    credit(reviews)
    Review.objects.bulk_update(reviews, ["student"])


def mark_stale(changes: Iterable[tuple[int | None, int | None, datetime]]) -> None:
    """Each change is a student's id, a class session's id and the time of the evidence."""
    earliest: dict[tuple[int, int], datetime] = {}
    for student_id, session_id, at in changes:
        if student_id is not None and session_id is not None:
            earliest[student_id, session_id] = min(at, earliest.get((student_id, session_id), at))
    StaleMark.objects.bulk_create(
        StaleMark(student_id=student_id, class_session_id=session_id, since=since)
        for (student_id, session_id), since in earliest.items()
    )


def _mark_reviews_stale(reviews: Sequence[Review]) -> None:
    mark_stale((each.student_id, each.class_session_id, each.move.made_at) for each in reviews)


def _student_behind(move: Move, seats: list[Seat]) -> int | None:
    if move.made_by != MadeBy.STUDENT:
        return None
    holders = (seat for seat in seats if seat.number == move.seat and seat.includes(move.number))
    return next((seat.credited_to_id for seat in holders), None)
