from typing import Any

from django.db import migrations


def make_the_first_teacher_administrator(apps: Any, schema_editor: Any) -> None:
    teachers = apps.get_model("classroom", "Teacher").objects
    if first := teachers.order_by("pk").first():
        teachers.filter(pk=first.pk).update(is_administrator=True)


class Migration(migrations.Migration):
    dependencies = [("classroom", "0014_the_school_and_its_roles")]

    operations = [
        migrations.RunPython(make_the_first_teacher_administrator, migrations.RunPython.noop)
    ]
