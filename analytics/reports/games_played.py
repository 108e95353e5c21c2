"""Which seats count as a game that their student played."""

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce

from classroom.models import Seat
from games.models import MadeBy, Move

# Choosing a secret code, or arranging a row, comes before the game has begun.
_SETTING_UP = ("choose", "arrange")


def played(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    """Those in which the student made a move of their own."""
    own_moves = Move.objects.filter(
        table=OuterRef("table"),
        seat=OuterRef("number"),
        made_by=MadeBy.STUDENT,
        number__gte=OuterRef("first_move"),
        number__lte=Coalesce(OuterRef("last_move"), "number"),
    )
    return seats.filter(Exists(own_moves.exclude(body__do__in=_SETTING_UP)))
