"""What analysis tells the classroom: who is struggling now, and roughly who is strong."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet

from analytics.learning.catalog import GAME_OF, OVERALL, SUBJECT_OF
from analytics.learning.evidence import MISSED
from analytics.learning.mystic.skills import NOTICING, SUMS_PASSED_UP
from analytics.models import Progress, Review, Summary
from classroom.common.insights import FirstTries, Struggle
from classroom.models import Seat
from games.engine.phrases import phrase
from games.models import Move
from games.prepared import prepared
from games.sql import among

# By seat and strand, the number and the time of each move.
Slips = dict[str, dict[str, list[tuple[int, str]]]]

SLIPS_IN_A_ROW = 3
PASSES = "passes"
WORDS = {
    "sums": phrase("{many} wrong sums in a row", many=SLIPS_IN_A_ROW),
    "guesses": phrase("{many} ruled-out guesses in a row", many=SLIPS_IN_A_ROW),
    PASSES: phrase("no sum tried in {many} chances", many=SUMS_PASSED_UP),
}
# How long a run must be to call the teacher.
_ALARMING = {"sums": SLIPS_IN_A_ROW, "guesses": SLIPS_IN_A_ROW, PASSES: SUMS_PASSED_UP}


def struggles(table_ids: Collection[int]) -> list[Struggle]:
    return [
        Struggle(table_id, int(seat), WORDS[strand], run[0][0], datetime.fromisoformat(run[0][1]))
        for table_id, slips in _slips_at(table_ids)
        for seat, runs in slips.items()
        for strand, run in sorted(runs.items())
        if len(run) == _ALARMING[strand]
    ]


@prepared
def _slips_at(table_ids: Collection[int]) -> QuerySet[Progress, tuple[int, Any]]:
    struggling = Progress.objects.filter(table__in=table_ids, has_struggle=True)
    return struggling.values_list("table", "slips")


def note_attempt(slips: Slips, review: Review) -> None:
    """Keeps each seat's latest slips in a row, which boards would take too long to look for."""
    if review.strand:
        _extend_run(slips, review.move, review.strand, goes_on=review.is_slip)
    finding = review.evidence.get(NOTICING.key)
    is_passed_up = finding is not None and finding[0] == MISSED.key
    if is_passed_up or review.strand == "sums":
        _extend_run(slips, review.move, PASSES, goes_on=is_passed_up)


def _extend_run(slips: Slips, move: Move, strand: str, *, goes_on: bool) -> None:
    runs = slips.setdefault(str(move.seat), {})
    run = [*runs.get(strand, []), (move.number, move.made_at.isoformat())]
    runs[strand] = run[-_ALARMING[strand] :] if goes_on else []


def has_struggle(slips: Slips) -> bool:
    return any(
        len(run) == _ALARMING[strand] for runs in slips.values() for strand, run in runs.items()
    )


def attempts_in(seat: Seat) -> QuerySet[Review]:
    """The sums, guesses and sums passed up in a seat by those who hold it, a pair included."""
    made = Review.objects.filter(
        move__table=seat.table_id, move__seat=seat.number, move__number__gte=seat.first_move
    )
    if seat.last_move is not None:
        made = made.filter(move__number__lte=seat.last_move)
    return made.filter(~Q(strand="") | Q(evidence__has_key=NOTICING.key))


def levels(student_ids: Sequence[int], game: str) -> dict[int, float]:
    """The overall estimate in this game, or for a student who is new to it, in another."""
    in_order = sorted(OVERALL, key=lambda skill: GAME_OF[skill.key] != SUBJECT_OF[game])
    summaries = Summary.objects.filter(student__in=student_ids).order_by("held_at")
    found = {}
    for student_id, known in dict(summaries.values_list("student", "levels")).items():
        if means := [known[skill.key][0] for skill in in_order if skill.key in known]:
            found[student_id] = means[0]
    return found


def first_tries(table_ids: Collection[int]) -> dict[int, FirstTries]:
    found = Progress.objects.filter(table__in=among(table_ids))
    rows = found.values_list("table", "right_first_tries", "first_tries")
    return {table_id: FirstTries(right, made) for table_id, right, made in rows}
