"""Who has won what in a lesson's tournament, and who should meet next."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from classroom.common import attendance
from classroom.lessons.seating.plans import Clash, Player, kept_apart
from classroom.models import ClassSession, Seat, Student

POINTS_FOR_A_WIN = 2
PLACES_ON_THE_PODIUM = 3


@dataclass
class Results:
    """By the id of the student whose device it was."""

    points: dict[int, float] = field(default_factory=lambda: defaultdict(float))
    opponents: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    # Their latest seat, which names them.
    seats: dict[int, Seat] = field(default_factory=dict)

    def strength(self, student_id: int) -> tuple[float, float]:
        """Of two with the same points, the one who met stronger players is ahead."""
        met = self.opponents[student_id]
        return self.points[student_id], sum(self.points[other] for other in met)


class Standing(NamedTuple):
    place: int
    name: str
    avatar: str
    points: float


def results_in(session: ClassSession) -> Results:
    """A game counts once it has ended, for whoever then held each seat."""
    held = attendance.seats_in(session).filter(
        last_move=None,
        student__isnull=False,
        table__ended_at__isnull=False,
        table__in_session__tournament_round__isnull=False,
    )
    results, at_table = Results(), defaultdict(set)
    seats = list(held.select_related("table", "student", "partner").order_by("table"))
    for seat in seats:
        at_table[seat.table_id].add(seat.student_id or 0)
    for seat in seats:
        assert seat.student_id is not None
        results.points[seat.student_id] += _points(seat.table.standings, seat.number)
        results.opponents[seat.student_id] |= at_table[seat.table_id] - {seat.student_id}
        results.seats[seat.student_id] = seat
    return results


def _points(places: Sequence[int], seat: int) -> float:
    """A draw is half a win. At a table of three, so is the middle place."""
    others = [place for number, place in enumerate(places) if number != seat]
    beaten = sum(place > places[seat] for place in others) + others.count(places[seat]) / 2
    return POINTS_FOR_A_WIN * beaten / len(others)


def standings_in(session: ClassSession) -> list[Standing]:
    results = results_in(session)
    strengths = {student_id: results.strength(student_id) for student_id in results.seats}
    found = [
        Standing(
            place=1 + sum(other > strengths[student_id] for other in strengths.values()),
            name=attendance.seat_label(seat),
            avatar=_avatar(seat.student, seat.partner),
            points=results.points[student_id],
        )
        for student_id, seat in results.seats.items()
    ]
    return sorted(found)


def _avatar(student: Student | None, partner: Student | None) -> str:
    return student.avatar if student and not partner else ""


def podium_in(session: ClassSession) -> list[Standing]:
    """Nobody is shown with no points, even in a class of three."""
    standings = standings_in(session)
    return [each for each in standings if each.place <= PLACES_ON_THE_PODIUM and each.points]


def pair_off(
    best_first: Sequence[Player], have_met: Callable[[Player, Player], bool], clash: Clash[Player]
) -> list[list[Player]]:
    """Each meets the next in line whom they have not met. An odd one out joins the last two."""
    waiting, tables = list(best_first), []
    while len(waiting) > 1:
        player = waiting.pop(0)
        other = min(waiting, key=lambda each: (clash(player, each), have_met(player, each)))
        waiting.remove(other)
        tables.append([player, other])
    if tables:
        tables[-1] += waiting
    return kept_apart(tables or [waiting], clash)
