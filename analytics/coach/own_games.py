"""An ended game, as far as one student played it."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet

from analytics.models import Review
from analytics.practice.mistakes import worth_retrying
from analytics.reports.replays import Moment, moment_of
from analytics.reviewing import tables_behind
from classroom.lessons.records import names_at, seats_of
from classroom.models import Seat
from games.models import MadeBy, Table

MOST_TO_RETRY = 2
# A move of less merit is a good sum.
LEAST_MERIT_OF_A_DEDUCTION = 1


@dataclass(frozen=True)
class OwnGame:
    # Nobody takes a second seat at a table, so these all have one number.
    spells: list[Seat]

    @property
    def table(self) -> Table:
        return self.spells[0].table

    @property
    def seat(self) -> int:
        return self.spells[0].number

    @cached_property
    def numbers(self) -> list[int]:
        """The moves that they were there for. One past the last is the end of the game."""
        everything = range(1, self.table.version + 2)
        return [each for each in everything if any(seat.includes(each) for seat in self.spells)]

    @property
    def is_reviewed(self) -> bool:
        return not tables_behind().filter(pk=self.table.pk).exists()

    @property
    def reviews(self) -> QuerySet[Review]:
        """Of their own decisions, and not of those that a computer or the timer made for them."""
        return Review.objects.select_related("move").filter(
            move__table=self.table,
            move__seat=self.seat,
            move__number__in=self.numbers,
            move__made_by=MadeBy.STUDENT,
        )

    @property
    def best(self) -> Review | None:
        """The plainest sums have no merit for a class to discuss, but still earn praise."""
        good = self.reviews.filter(Q(merit__gt=0) | Q(strand="sums", is_slip=False))
        return good.order_by("-merit", "move__number").first()

    @property
    def to_retry(self) -> list[Review]:
        """Slips come before chances that were passed up."""
        in_order = worth_retrying(self.reviews).order_by("-is_slip", "move__number")
        return list(in_order[:MOST_TO_RETRY])

    def next_decision(self, after: int) -> int | None:
        later = self.reviews.filter(move__number__gt=after).order_by("move__number").first()
        return later.move.number if later else None

    def names(self, number: int) -> list[str]:
        return names_at(self.table, self._everyones_seats, min(number, self.table.version))

    def moment(self, number: int) -> Moment:
        return moment_of(self.table, self.seat, number, self.names(number))

    @cached_property
    def _everyones_seats(self) -> list[Seat]:
        return seats_of(self.table)
