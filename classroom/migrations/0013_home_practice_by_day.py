"""Home practice used to last a week. Each sitting of it becomes a session with its own date.

The school's time zone is not known yet, so a pause of some hours stands for a night.
"""

from bisect import bisect_right
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Any

from django.db import migrations

NIGHT = timedelta(hours=4)


def split_by_sitting(apps: Any, schema_editor: Any) -> None:
    sessions = apps.get_model("classroom", "ClassSession").objects
    for session in list(sessions.filter(is_home_practice=True).order_by("pk")):
        spans = _sittings(session)
        if len(spans) > 1:
            _move_work(session, _copies(session, spans))


def _sittings(session: Any) -> list[tuple[datetime, datetime]]:
    moments = sorted(
        [
            session.started_at,
            *session.sign_ins.values_list("started_at", flat=True),
            *session.exercises.exclude(done_at=None).values_list("done_at", flat=True),
            *session.tables.values_list("table__created_at", flat=True),
        ]
    )
    nights = [(last, first) for last, first in pairwise(moments) if first - last > NIGHT]
    starts = [session.started_at, *(first for _last, first in nights)]
    ends = [*(last for last, _first in nights), moments[-1]]
    return list(zip(starts, ends, strict=True))


def _copies(session: Any, spans: list[tuple[datetime, datetime]]) -> list[Any]:
    """The session itself keeps the first sitting, and only the last can still be open."""
    ends = [*(end for _start, end in spans[:-1]), session.ended_at]
    session.ended_at = ends[0]
    session.save()
    copies = [session]
    for (start, _end), ended_at in zip(spans[1:], ends[1:], strict=True):
        copy = type(session).objects.get(pk=session.pk)
        copy.pk, copy.started_at, copy.ended_at = None, start, ended_at
        copy.save(force_insert=True)
        copies.append(copy)
    return copies


def _move_work(session: Any, copies: list[Any]) -> None:
    starts = [each.started_at for each in copies]

    def copy_at(moment: datetime | None) -> Any:
        """What is unfinished goes to the last."""
        return copies[max(bisect_right(starts, moment) - 1, 0)] if moment else copies[-1]

    came = set()
    for placed in list(session.tables.select_related("table")):
        placed.class_session = copy_at(placed.table.ended_at and placed.table.created_at)
        placed.save()
        seated = placed.table.seats.exclude(student=None).values_list("student", flat=True)
        came |= {(placed.class_session, student_id) for student_id in seated}
    for exercise in list(session.exercises.all()):
        at_table = exercise.seat and exercise.seat.table.in_session.class_session
        exercise.class_session = at_table or copy_at(exercise.done_at)
        exercise.save()
        came.add((exercise.class_session, exercise.student_id))
    for sign_in in list(session.sign_ins.all()):
        sign_in.class_session = copy_at(sign_in.ended_at and sign_in.started_at)
        sign_in.save()
        came |= {
            (each, sign_in.student_id)
            for each in (sign_in.class_session, copy_at(sign_in.started_at))
        }
    in_first = [student_id for copy, student_id in came if copy == session]
    session.attendances.filter(student__in=[each for _copy, each in came]).exclude(
        student__in=in_first
    ).delete()
    for copy, student_id in came:
        copy.attendances.get_or_create(student_id=student_id)


class Migration(migrations.Migration):
    dependencies = [("classroom", "0012_assignments_and_units")]

    operations = [migrations.RunPython(split_by_sitting, migrations.RunPython.noop)]
