"""Turning stored moves into reviews with their evidence. All of it is safe to do twice.

The thinking is done before a transaction begins, because on SQLite every move waits for it.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from cachetools import LRUCache
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce

from analytics.crediting import credit
from analytics.insights import Slips, has_struggle, note_attempt
from analytics.learning.catalog import OVERALL, assess
from analytics.learning.evidence import RIGHT, Assessment, Decision
from analytics.models import Progress, Review
from analytics.stored_words import word_now
from classroom.common.locks import locking
from classroom.models import SessionTable
from games import store
from games.engine.position import Position
from games.models import MadeBy, Move, Table

WORDS = ("action", "sentence", "note")
# Where the games in play were left, so that a late move costs no more than an early one.
_left_at: LRUCache[tuple[int, datetime], Position] = LRUCache(maxsize=4000)


@dataclass
class _Reading:
    """One table's moves, as far as they have been followed."""

    table: Table
    session_id: int | None
    # The moves up to this one need no review.
    done: int
    position: Position
    slips: Slips
    first_tries: int
    right_first_tries: int
    reviews: list[Review] = field(default_factory=list)

    def follow(self, move: Move) -> None:
        before, self.position = self.position, move.entry.follow(self.position)
        if move.number <= self.done or move.seat is None:
            return
        if verdict := before.verdict(move.seat, move.body, self.position):
            self.reviews.append(
                self._review(move, Decision(before.view(move.seat), move.body, verdict))
            )
            note_attempt(self.slips, self.reviews[-1])
            self._count_first_try(self.reviews[-1])

    def _count_first_try(self, review: Review) -> None:
        for skill in OVERALL:
            if finding := review.evidence.get(skill.key):
                self.first_tries += 1
                self.right_first_tries += finding.outcome == RIGHT.key

    def _review(self, move: Move, decision: Decision[Any]) -> Review:
        is_unaided = move.made_by == MadeBy.STUDENT and not move.aids
        assessment = assess(self.table.game, decision) if is_unaided else Assessment()
        verdict = decision.verdict
        return Review(
            move=move,
            class_session_id=self.session_id,
            kind=verdict.kind,
            facts=verdict.facts,
            action=verdict.action,
            sentence=verdict.sentence,
            **vars(assessment),
        )


def tables_behind() -> QuerySet[Table]:
    """The tables with unreviewed moves, each with their number as `unreviewed`."""
    unreviewed = F("version") - Coalesce("progress__reviewed_through", 0)
    return Table.objects.annotate(unreviewed=unreviewed).filter(unreviewed__gt=0)


def review_moves(table_ids: Sequence[int], *, afresh: bool = False) -> None:
    readings = _read(table_ids, afresh=afresh)
    word_now([review for reading in readings for review in reading.reviews], WORDS)
    with locking(*_classes_of(table_ids)):
        tables = Table.objects.filter(pk__in=table_ids)
        reviewed = dict(tables.values_list("pk", Coalesce("progress__reviewed_through", -1)))
        # A table may have been erased since it was read.
        readings = [reading for reading in readings if reading.table.pk in reviewed]
        reviews = [review for reading in readings for review in reading.reviews]
        credit(reviews)
        for reading in readings if afresh else ():
            through = reading.position.version
            Review.objects.filter(move__table=reading.table, move__number__lte=through).delete()
        Review.objects.bulk_create(reviews, ignore_conflicts=True)
        Progress.objects.bulk_create(
            (
                Progress(
                    table=each.table,
                    reviewed_through=each.position.version,
                    slips=each.slips,
                    has_struggle=has_struggle(each.slips),
                    first_tries=each.first_tries,
                    right_first_tries=each.right_first_tries,
                )
                for each in readings
                if each.position.version > reviewed[each.table.pk]
            ),
            update_conflicts=True,
            update_fields=[
                "reviewed_through",
                "slips",
                "has_struggle",
                "first_tries",
                "right_first_tries",
            ],
            unique_fields=["table"],
        )


def reword_table(table_id: int) -> None:
    """Only the words are stored anew, so no report waits for it and no figure changes."""
    reviews = [review for each in _read([table_id], afresh=True) for review in each.reviews]
    word_now(reviews, WORDS)
    with locking(*_classes_of([table_id])):
        Review.objects.bulk_update(reviews, WORDS)


def _classes_of(table_ids: Sequence[int]) -> set[int]:
    placed = SessionTable.objects.filter(table__in=table_ids)
    return set(placed.values_list("class_session__school_class", flat=True))


def _read(table_ids: Sequence[int], *, afresh: bool) -> list[_Reading]:
    tables = Table.objects.filter(pk__in=table_ids).annotate(
        done=Coalesce("progress__reviewed_through", 0),
        slips=F("progress__slips"),
        first_tries=F("progress__first_tries"),
        right_first_tries=F("progress__right_first_tries"),
        session_id=F("in_session__class_session"),
    )
    readings = {}
    by_version = defaultdict(list)
    for table in tables:
        done = 0 if afresh else table.done
        so_far = (table.slips, table.first_tries, table.right_first_tries) if done else ({}, 0, 0)
        readings[table.pk] = _Reading(table, table.session_id, done, _start(table, done), *so_far)
        by_version[readings[table.pk].position.version].append(table.pk)
    unread = Q(pk__in=[])
    for version, ids in by_version.items():
        unread |= Q(table__in=ids, number__gt=version)
    for move in Move.objects.filter(unread).order_by("table", "number"):
        readings[move.table_id].follow(move)
    for reading in readings.values():
        if not reading.position.has_ended:
            _left_at[_key(reading.table)] = reading.position
    return list(readings.values())


def _start(table: Table, done: int) -> Position:
    known = _left_at.pop(_key(table), None)
    if known is not None and 0 < known.version <= done:
        return known
    return store.history_of(table, []).opening()


def _key(table: Table) -> tuple[int, datetime]:
    # An id alone could mean another table, after a restore.
    return table.pk, table.created_at
