"""How far analysis is behind."""

from dataclasses import dataclass

from django.db.models import Q, Sum

from analytics.exercise_reviewing import pending
from analytics.models import StaleMark
from analytics.reports.scopes import Scope
from analytics.reviewing import tables_behind


@dataclass(frozen=True)
class Backlog:
    moves: int
    students: int

    @property
    def size(self) -> int:
        return self.moves + self.students


def backlog_of(scope: Scope) -> Backlog:
    """Read this before the figures, so that a page which says it is up to date really is."""
    if scope.session:
        tables = tables_behind().filter(in_session__class_session=scope.session)
        exercises = pending().filter(class_session=scope.session)
    else:
        tables = tables_behind().filter(in_session__class_session__school_class=scope.school_class)
        exercises = pending().filter(class_session__school_class=scope.school_class)
    moves = tables.aggregate(moves=Sum("unreviewed", default=0))["moves"]
    moves += exercises.count()
    elsewhere = Q(student__in=scope.moved_away) & ~Q(class_session__school_class=scope.school_class)
    marks = StaleMark.objects.filter(student__in=scope.students).exclude(elsewhere)
    return Backlog(moves, marks.values("student").distinct().count())
