from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0004_when_a_knock_came"),
    ]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("role", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("at", models.DateTimeField()),
            ],
        ),
    ]
