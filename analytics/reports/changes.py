"""Whether a class's reports have changed, found without working them out."""

from collections.abc import Collection
from typing import Any

from django.db.models import Count, Max, Q, QuerySet, Sum

from analytics.exercise_reviewing import pending
from analytics.models import StaleMark, Summary
from classroom.common.insights import ReportState
from classroom.common.json_rows import rows_by
from classroom.lessons.board.sections import stamp_of
from classroom.models import ClassSession, Student
from games.models import Table
from games.sql import among

_SESSIONS_CLASS = "class_session__school_class"


def report_states(class_ids: Collection[int]) -> dict[int, ReportState]:
    def by_class(found: QuerySet[Any], path: str, *figures: Any) -> dict[int, list[Any]]:
        own = found.filter(**{f"{path}__in": among(class_ids)}).values_list(path)
        named = {f"figure_{index}": figure for index, figure in enumerate(figures)}
        return {class_id: rest for class_id, *rest in own.annotate(**named).order_by()}

    tables = by_class(
        Table.objects.all(),
        f"in_session__{_SESSIONS_CLASS}",
        Count("pk", filter=Q(ended_at=None, paused_at=None)),
        *(Count("pk"), Count("ended_at"), Sum("version"), Sum("progress__reviewed_through")),
    )
    latest = (Count("pk"), Max("pk"))
    students = Student.objects.filter(school_class__in=among(class_ids))
    sources: list[dict[int, Any]] = [
        tables,
        # A student who has moved has summaries in two classes.
        by_class(Summary.objects.all(), _SESSIONS_CLASS, *latest),
        by_class(Summary.objects.all(), "student__school_class", *latest),
        by_class(StaleMark.objects.all(), "student__school_class", *latest),
        by_class(pending(), _SESSIONS_CLASS, *latest),
        rows_by(students, "school_class", "pk", "given", "family", "namesake", "archived_at"),
        by_class(ClassSession.objects.all(), "school_class", *latest, Sum("revision")),
    ]
    return {
        class_id: ReportState(
            stamp_of([source.get(class_id) for source in sources]),
            is_in_play=class_id in tables and tables[class_id][0] > 0,
        )
        for class_id in class_ids
    }
