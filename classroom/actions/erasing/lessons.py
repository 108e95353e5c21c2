"""Erasing a class session, with its games and exercises."""

from django.db.models import QuerySet

from classroom import attendance
from classroom.actions.changes import mark_changed
from classroom.actions.erasing.steps import small_step
from classroom.models import ClassSession, Exercise
from classroom.signals import erasing_session
from games import controls
from games.models import Table

EXERCISES_A_STEP = 200


def erase_lesson(session_id: int, *, if_among: QuerySet[ClassSession]) -> None:
    """If it is cut off, the session stays closed, and can be erased again."""
    found = if_among.filter(pk=session_id)
    class_id = found.values_list("school_class", flat=True).first()
    if class_id is None:
        return
    with small_step(class_id):
        session = found.first()
        if session is None:
            return
        _shut(session)
    # The later reports of a student who has moved on are another class's.
    students = attendance.students_of_session(session)
    present_classes = set(students.values_list("school_class", flat=True))
    for table_id in list(attendance.tables_in(session).values_list("pk", flat=True)):
        with small_step(class_id):
            Table.objects.filter(pk=table_id).delete()
    exercise_ids = list(session.exercises.values_list("pk", flat=True))
    for start in range(0, len(exercise_ids), EXERCISES_A_STEP):
        with small_step(class_id):
            Exercise.objects.filter(pk__in=exercise_ids[start : start + EXERCISES_A_STEP]).delete()
    with small_step(class_id, *present_classes):
        if emptied := ClassSession.objects.filter(pk=session_id).first():
            erasing_session.send(ClassSession, session=emptied)
            emptied.delete()


def _shut(session: ClassSession) -> None:
    """Everybody is out, and nothing more is played."""
    session.sign_ins.all().delete()
    controls.pause(attendance.tables_in(session))
    # Not now, which would begin its retention period again.
    session.ended_at = session.closed_at or session.started_at
    session.save(update_fields=["ended_at"])
    mark_changed(session.pk)
