"""Turning stored moves into reviews with their evidence. All of it is safe to do twice."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce

from analytics.learning.catalog import SUBJECTS
from analytics.learning.evidence import Assessment, Decision
from analytics.models import ExerciseReview, Progress, Review, StaleMark
from classroom.models import Seat, SessionTable
from games import store
from games.models import MadeBy, Move, Table


def tables_behind() -> QuerySet[Table]:
    """The tables with unreviewed moves, each with their number as `unreviewed`."""
    unreviewed = F("version") - Coalesce("progress__reviewed_through", 0)
    return Table.objects.annotate(unreviewed=unreviewed).filter(unreviewed__gt=0)


def review_table(table: Table, *, afresh: bool = False) -> None:
    progress, _ = Progress.objects.get_or_create(table=table)
    moves = store.moves_of(table)
    placed = SessionTable.objects.filter(table=table).first()
    reviews = [
        _review(move, decision, table.game, placed)
        for move, decision in _decisions(table, moves, 0 if afresh else progress.reviewed_through)
    ]
    with transaction.atomic():
        _credit(reviews, _seats_under_lock(table.pk))
        if afresh:
            Review.objects.filter(move__table=table, move__number__lte=len(moves)).delete()
        not_yet = Progress.objects.filter(table=table, reviewed_through__lt=len(moves))
        not_yet.update(reviewed_through=len(moves))
        Review.objects.bulk_create(reviews, ignore_conflicts=True)


def reword_table(table: Table) -> None:
    """Only the words are stored anew, so no report waits for it and no figure changes."""
    reviews = [
        _review(move, decision, table.game, None)
        for move, decision in _decisions(table, store.moves_of(table), 0)
    ]
    with transaction.atomic():
        _seats_under_lock(table.pk)
        for review in reviews:
            words = {name: getattr(review, name) for name in ("action", "sentence", "note")}
            Review.objects.filter(move=review.move).update(**words)


def credit_anew(table_id: int, **kwargs: Any) -> None:
    seats = _seats_under_lock(table_id)
    reviews = list(Review.objects.filter(move__table=table_id).select_related("move"))
    mark_stale(reviews)
    _credit(reviews, seats)
    Review.objects.bulk_update(reviews, ["student"])


def _decisions(table: Table, moves: list[Move], after: int) -> Iterator[tuple[Move, Decision[Any]]]:
    replay = store.history_of(table, moves).replay()
    for move, (before, _, then) in zip(moves, replay, strict=True):
        if move.number <= after or move.seat is None:
            continue
        if verdict := before.verdict(move.seat, move.body, then):
            yield move, Decision(before.view(move.seat), move.body, verdict)


def _review(move: Move, decision: Decision[Any], game: str, placed: SessionTable | None) -> Review:
    is_unaided = move.made_by == MadeBy.STUDENT and not move.aids
    assessment = SUBJECTS[game].assess(decision) if is_unaided else Assessment()
    verdict = decision.verdict
    return Review(
        move=move,
        class_session_id=placed.class_session_id if placed else None,
        kind=verdict.kind,
        facts=verdict.facts,
        action=verdict.action,
        sentence=verdict.sentence,
        **vars(assessment),
    )


def _seats_under_lock(table_id: int) -> list[Seat]:
    """Reviewing and crediting take turns, so that neither writes from an old reading."""
    Progress.objects.select_for_update().get_or_create(table_id=table_id)
    return list(Seat.objects.filter(table=table_id))


def _credit(reviews: list[Review], seats: list[Seat]) -> None:
    for review in reviews:
        review.student_id = _student_behind(review.move, seats)
    mark_stale(reviews)


def _student_behind(move: Move, seats: list[Seat]) -> int | None:
    if move.made_by != MadeBy.STUDENT:
        return None
    holders = (seat for seat in seats if seat.number == move.seat and seat.includes(move.number))
    return next((seat.credited_to_id for seat in holders), None)


def mark_stale(reviews: Iterable[Review | ExerciseReview]) -> None:
    touched = {(review.student_id, review.class_session_id) for review in reviews}
    StaleMark.objects.bulk_create(
        StaleMark(student_id=student_id, class_session_id=session_id)
        for student_id, session_id in touched
        if student_id is not None and session_id is not None
    )
