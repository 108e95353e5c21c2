"""Turning stored moves into reviews and evidence. All of it is safe to do twice."""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce

from analytics.learning.catalog import MEASURES_BY_GAME
from analytics.learning.measures import GameMeasures
from analytics.models import Evidence, Progress, Review
from classroom.models import Seat, SessionTable
from games import store
from games.engine.api import Verdict
from games.models import MadeBy, Move, Table


def tables_behind() -> QuerySet[Table]:
    """The tables with unreviewed moves, each with their number as `unreviewed`."""
    unreviewed = F("version") - Coalesce("progress__reviewed_through", 0)
    return Table.objects.annotate(unreviewed=unreviewed).filter(unreviewed__gt=0)


def review_table(table: Table) -> None:
    progress, _ = Progress.objects.get_or_create(table=table)
    moves = store.moves_of(table)
    placed = SessionTable.objects.filter(table=table).first()

    reviews = []
    evidence = []
    for move, verdict in _verdicts(table, moves, after=progress.reviewed_through):
        review = Review(
            move=move,
            class_session_id=placed.class_session_id if placed else None,
            kind=verdict.kind,
            facts=verdict.facts,
            action=verdict.action,
            sentence=verdict.sentence,
        )
        reviews.append(review)
        if move.made_by == MadeBy.STUDENT and not move.aids:
            evidence += _weigh(review, verdict, MEASURES_BY_GAME[table.game])

    with transaction.atomic():
        seats = _seats_under_lock(table.pk)
        for review in reviews:
            review.student_id = _student_behind(review.move, seats)
        not_yet = Progress.objects.filter(table=table, reviewed_through__lt=len(moves))
        not_yet.update(reviewed_through=len(moves))
        Review.objects.bulk_create(reviews, ignore_conflicts=True)
        Evidence.objects.bulk_create(evidence, ignore_conflicts=True)


def credit_anew(table_id: int, **kwargs: Any) -> None:
    seats = _seats_under_lock(table_id)
    reviews = list(Review.objects.filter(move__table=table_id).select_related("move"))
    for review in reviews:
        review.student_id = _student_behind(review.move, seats)
    Review.objects.bulk_update(reviews, ["student"])


def _seats_under_lock(table_id: int) -> list[Seat]:
    """Reviewing and crediting take turns, so that neither writes from an old reading."""
    Progress.objects.select_for_update().get_or_create(table_id=table_id)
    return list(Seat.objects.filter(table=table_id))


def _weigh(review: Review, verdict: Verdict, measures: GameMeasures) -> list[Evidence]:
    if attempt := measures.attempt(verdict):
        review.strand, review.is_slip = attempt.strand, attempt.is_slip
    return [
        Evidence(review=review, measure=measure.key, outcome=outcome.key)
        for measure, outcome in measures.findings(verdict)
    ]


def _verdicts(table: Table, moves: list[Move], after: int) -> Iterator[tuple[Move, Verdict]]:
    replay = store.history_of(table, moves).replay()
    for move, (before, _, then) in zip(moves, replay, strict=True):
        if move.number <= after or move.seat is None:
            continue
        if verdict := before.verdict(move.seat, move.body, then):
            yield move, verdict


def _student_behind(move: Move, seats: list[Seat]) -> int | None:
    if move.made_by != MadeBy.STUDENT:
        return None
    holders = (seat for seat in seats if seat.number == move.seat and seat.includes(move.number))
    return next((seat.credited_to_id for seat in holders), None)
