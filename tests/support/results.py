"""What analysis has stored, to hold against a rebuild."""

import pytest
from django.core.management import call_command

from analytics.models import ExerciseReview, Review, Summary


def stored_results():
    fields = [each.name for each in Summary._meta.fields if not each.primary_key]
    return (
        [*Review.objects.order_by("pk").values(), *ExerciseReview.objects.order_by("pk").values()],
        list(Summary.objects.order_by("student", "class_session").values(*fields)),
    )


def rebuilt():
    call_command("rebuild_reports", verbosity=0)
    return stored_results()


@pytest.fixture
def already_migrated(monkeypatch):
    # SQLite cannot migrate inside a test's transaction.
    monkeypatch.setattr("classroom.server.startup.migrate", lambda: None)
