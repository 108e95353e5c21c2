from typing import Any

from django.db import migrations, models

from analytics.stored_words import WordsField


def ask_for_rewording(apps: Any, schema_editor: Any) -> None:
    apps.get_model("analytics", "Progress").objects.update(needs_rewording=True)


class Migration(migrations.Migration):
    dependencies = [("analytics", "0001_initial")]

    operations = [
        # The columns stay text, so SQLite need not copy the largest table.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField("review", "action", WordsField()),
                migrations.AlterField("review", "sentence", WordsField()),
                migrations.AlterField("review", "note", WordsField(blank=True)),
            ]
        ),
        migrations.AddField("progress", "needs_rewording", models.BooleanField(default=False)),
        migrations.RunPython(ask_for_rewording, migrations.RunPython.noop),
    ]
