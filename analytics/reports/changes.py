"""Whether a class's reports have changed, found without working them out."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.db.models import Count, Max, Q, QuerySet, Sum, Value

from analytics.exercise_reviewing import pending
from analytics.models import StaleMark, Summary
from classroom.common.insights import ReportState
from classroom.common.json_rows import by_group, students_by_class
from classroom.lessons.board.sections import stamp_of
from classroom.models import ClassSession, Student
from games.models import Table
from games.sql import among

_SESSIONS_CLASS = "class_session__school_class"
_MOST_FIGURES = 5


def report_states(class_ids: Collection[int]) -> dict[int, ReportState]:
    def by_class(name: str, found: QuerySet[Any], path: str, *figures: Any) -> QuerySet[Any]:
        """All have as many columns, so that one query can read them."""
        own = found.filter(**{f"{path}__in": among(class_ids)}).values_list(path)
        columns = [Value(name), *figures, *[Value(0)] * (_MOST_FIGURES - len(figures))]
        named = {f"column_{index}": column for index, column in enumerate(columns)}
        rows: QuerySet[Any] = own.annotate(**named).order_by()
        return rows

    tables = by_class(
        "tables",
        Table.objects.all(),
        f"in_session__{_SESSIONS_CLASS}",
        Count("pk", filter=Q(ended_at=None, paused_at=None)),
        *(Count("pk"), Count("ended_at"), Sum("version"), Sum("progress__reviewed_through")),
    )
    latest = (Count("pk"), Max("pk"))
    rows = tables.union(
        # A student who has moved has summaries in two classes.
        by_class("summaries here", Summary.objects.all(), _SESSIONS_CLASS, *latest),
        by_class("own summaries", Summary.objects.all(), "student__school_class", *latest),
        by_class("marks", StaleMark.objects.all(), "student__school_class", *latest),
        by_class("others' summaries", Summary.objects.all(), "student__other_classes", *latest),
        by_class("others' marks", StaleMark.objects.all(), "student__other_classes", *latest),
        by_class("exercises", pending(), _SESSIONS_CLASS, *latest),
        by_class("lessons", ClassSession.objects.all(), "school_class", *latest, Sum("revision")),
        all=True,
    )
    figures: dict[int, dict[str, list[Any]]] = defaultdict(dict)
    for class_id, name, *values in rows:
        figures[class_id][name] = values
    columns = ("pk", "given", "family", "namesake", "archived_at")
    names = by_group(students_by_class(Student.objects.all(), among(class_ids), *columns))
    return {
        class_id: ReportState(
            stamp_of(sorted(figures[class_id].items()), names[class_id]),
            is_in_play=figures[class_id].get("tables", [0])[0] > 0,
        )
        for class_id in class_ids
    }
