"""A class session's report, counted from stored evidence."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, Sum

from analytics.learning.catalog import MEASURES_BY_GAME
from analytics.learning.measures import Measure, Outcome
from analytics.models import Evidence
from analytics.reviewing import tables_behind
from classroom.attendance import by_name, students_of_session
from classroom.models import ClassSession, Student
from games.engine.catalog import GAMES

# By student id (None for the whole class), measure and outcome.
Counts = Counter[tuple[int | None, str, str]]


@dataclass(frozen=True)
class Tally:
    measure: Measure
    counts: dict[Outcome, int]

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def percent(self) -> int | None:
        if self.measure.accuracy_of is None or not self.total:
            return None
        good = self.counts[self.measure.accuracy_of]
        rounded = (200 * good + self.total) // (2 * self.total)
        # Rounding must not hide the one wrong answer, or the one right one.
        return min(max(rounded, 1), 99) if 0 < good < self.total else rounded


@dataclass(frozen=True)
class Row:
    student: Student
    tallies: list[Tally]


@dataclass(frozen=True)
class GameReport:
    key: str
    title: str
    whole_class: list[Tally]
    rows: list[Row]


@dataclass(frozen=True)
class SessionReport:
    games: list[GameReport]
    tables_in_play: int
    unreviewed_moves: int


def session_report(session: ClassSession) -> SessionReport:
    # Read first, so that a report which says it is up to date really is.
    behind = tables_behind().filter(in_session__class_session=session)
    unreviewed = behind.aggregate(moves=Sum("unreviewed", default=0))["moves"]
    counts = _count_evidence(session)
    students = by_name(students_of_session(session))
    played = set(session.tables.values_list("table__game", flat=True)) or {session.game}
    games = [
        GameReport(
            key=key,
            title=game.title,
            whole_class=_tallies(key, counts, None),
            rows=[Row(student, _tallies(key, counts, student.pk)) for student in students],
        )
        for key, game in GAMES.items()
        if key in played
    ]
    return SessionReport(games, session.tables.filter(table__ended_at=None).count(), unreviewed)


def _count_evidence(session: ClassSession) -> Counts:
    evidence = Evidence.objects.filter(review__class_session=session).exclude(review__student=None)
    grouped = evidence.values_list("review__student", "measure", "outcome").annotate(Count("pk"))
    counts: Counts = Counter()
    for student_id, measure, outcome, count in grouped:
        counts[student_id, measure, outcome] += count
        counts[None, measure, outcome] += count
    return counts


def _tallies(game: str, counts: Counts, student_id: int | None) -> list[Tally]:
    return [
        Tally(
            measure,
            {outcome: counts[student_id, measure.key, outcome.key] for outcome in measure.outcomes},
        )
        for measure in MEASURES_BY_GAME[game].measures
    ]
