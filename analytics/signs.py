"""What analysis tells the classroom: who is struggling now, and roughly who is strong."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import F, QuerySet, Window
from django.db.models.functions import RowNumber
from django.urls import reverse

from analytics.learning.catalog import GAME_OF, OVERALL
from analytics.models import Review, Summary
from classroom.common.attendance import seats_in
from classroom.common.insights import Struggle
from classroom.models import ClassSession, Seat
from games.engine.phrases import phrase

SLIPS_IN_A_ROW = 3
WORDS = {
    "sums": phrase("{many} wrong sums in a row", many=SLIPS_IN_A_ROW),
    "guesses": phrase("{many} ruled-out guesses in a row", many=SLIPS_IN_A_ROW),
}


def struggles(session: ClassSession) -> list[Struggle]:
    latest = defaultdict(list)
    for review in _latest_attempts(session):
        latest[review.move.table_id, review.move.seat, review.strand].append(review)
    found = []
    for seat in seats_in(session).filter(last_move=None, table__ended_at=None):
        for strand, text in WORDS.items():
            attempts = latest[seat.table_id, seat.number, strand]
            slips = [each for each in attempts if each.is_slip and seat.includes(each.move.number)]
            if seat.student_id is not None and len(slips) == SLIPS_IN_A_ROW:
                since = min(slip.move.made_at for slip in slips)
                url = reverse("seat-moves", args=[seat.pk])
                found.append(Struggle(seat.student_id, str(text), since, url))
    return found


def attempts_in(seat: Seat) -> QuerySet[Review]:
    """The sums and guesses made in a seat by those who hold it, a pair included."""
    made = Review.objects.filter(
        move__table=seat.table_id, move__seat=seat.number, move__number__gte=seat.first_move
    )
    if seat.last_move is not None:
        made = made.filter(move__number__lte=seat.last_move)
    return made.exclude(strand="")


def levels(student_ids: Sequence[int], game: str) -> dict[int, float]:
    """The overall estimate in this game, or for a student who is new to it, in another."""
    in_order = sorted(OVERALL, key=lambda skill: GAME_OF[skill.key] != game)
    summaries = Summary.objects.filter(student__in=student_ids).order_by("held_at")
    found = {}
    for student_id, known in dict(summaries.values_list("student", "levels")).items():
        if means := [known[skill.key][0] for skill in in_order if skill.key in known]:
            found[student_id] = means[0]
    return found


def _latest_attempts(session: ClassSession) -> QuerySet[Review]:
    in_play = session.reviews.filter(move__table__ended_at=None).exclude(strand="")
    age = Window(
        RowNumber(),
        partition_by=[F("move__table"), F("move__seat"), F("strand")],
        order_by="-move__number",
    )
    latest = in_play.annotate(age=age).filter(age__lte=SLIPS_IN_A_ROW).select_related("move")
    return latest.only(
        "class_session",
        "strand",
        "is_slip",
        "move__table",
        "move__seat",
        "move__number",
        "move__made_at",
    )
