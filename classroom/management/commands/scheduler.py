from typing import Any

from celery import current_app
from django.core.management.base import BaseCommand

from classroom.actions import heartbeats
from classroom.serving import startup
from classroom.tasks import TIDY_EVERY, tidy_up


class Command(BaseCommand):
    help = (
        "Run Celery beat, which has a `worker` delete what has expired. "
        "It is needed only with `serve --no-worker`."
    )
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        startup.prepare_to_run(heartbeats.SCHEDULER)
        heartbeats.keep_beating(heartbeats.SCHEDULER)
        current_app.add_periodic_task(TIDY_EVERY.total_seconds(), tidy_up.s(), name=tidy_up.name)
        tidy_up.delay()
        minutes = TIDY_EVERY.total_seconds() / 60
        self.stdout.write(
            f"The scheduler is running. A worker tidies up every {minutes:g} minutes."
        )
        # This scheduler keeps no file, so the command needs no disk of its own.
        current_app.Beat(
            scheduler="celery.beat:Scheduler", quiet=True, redirect_stdouts=False
        ).run()
