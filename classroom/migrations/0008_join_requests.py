import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("classroom", "0007_order_of_names")]

    # Only the names in Python change.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Knock", "JoinRequest"),
                migrations.AlterModelTable("JoinRequest", "classroom_knock"),
                migrations.AlterField(
                    "JoinRequest",
                    "class_session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="join_requests",
                        to="classroom.classsession",
                    ),
                ),
            ]
        )
    ]
