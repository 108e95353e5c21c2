"""Reviews follow their work into its day's session, and the worker sums those days up again."""

from typing import Any

from django.db import migrations
from django.db.models import F


def follow_the_work(apps: Any, schema_editor: Any) -> None:
    paths = {"Review": "move__table__in_session", "ExerciseReview": "exercise"}
    stale = set()
    for name, path in paths.items():
        reviews = apps.get_model("analytics", name).objects
        now_in = f"{path}__class_session"
        at_home = reviews.filter(class_session__is_home_practice=True)
        moved = at_home.annotate(now_in=F(now_in)).exclude(class_session=F("now_in"))
        for pk, student_id, was_in, session_id in list(
            moved.values_list("pk", "student", "class_session", "now_in")
        ):
            reviews.filter(pk=pk).update(class_session=session_id)
            stale.add((student_id, was_in))
    marks = apps.get_model("analytics", "StaleMark")
    marks.objects.bulk_create(
        marks(student_id=student_id, class_session_id=session_id)
        for student_id, session_id in stale
        if student_id is not None
    )


class Migration(migrations.Migration):
    dependencies = [("analytics", "0006_first_tries"), ("classroom", "0013_home_practice_by_day")]

    operations = [migrations.RunPython(follow_the_work, migrations.RunPython.noop)]
