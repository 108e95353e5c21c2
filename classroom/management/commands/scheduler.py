from typing import Any

from celery import current_app
from celery.beat import Scheduler
from django import db
from django.core.management.base import BaseCommand

from classroom.server import heartbeats, startup
from classroom.tasks import TIDY_EVERY, tidy_up


class SchedulerWithHeartbeat(Scheduler):
    """Unlike Celery's usual one it keeps no file, so the command needs no disk of its own."""

    def tick(self, *args: Any, **kwargs: Any) -> float:
        seconds_until_due: float = super().tick(*args, **kwargs)
        heartbeats.beat_if_due(heartbeats.SCHEDULER)
        # It would be stale after a restart of the database.
        db.connection.close()
        return min(seconds_until_due, heartbeats.EVERY.total_seconds())


class Command(BaseCommand):
    help = (
        "Run Celery beat, which has a `worker` delete what has expired. "
        "It is needed only with `serve --no-worker`."
    )
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        startup.prepare_to_run()
        current_app.add_periodic_task(TIDY_EVERY.total_seconds(), tidy_up.s(), name=tidy_up.name)
        tidy_up.delay()
        minutes = TIDY_EVERY.total_seconds() / 60
        self.stdout.write(
            f"The scheduler is running. A worker tidies up every {minutes:g} minutes."
        )
        scheduler = f"{__name__}:{SchedulerWithHeartbeat.__name__}"
        current_app.Beat(scheduler=scheduler, quiet=True, redirect_stdouts=False).run()
