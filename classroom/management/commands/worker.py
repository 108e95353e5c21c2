import os
import sys
import warnings
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from celery import current_app
from celery.exceptions import SecurityWarning
from celery.signals import worker_ready
from django.core.management.base import BaseCommand

from classroom.backups import errors, locks
from classroom.server import startup
from classroom.server.tuning import tune_for_analysis
from classroom.server.worker import exit_with_parent, yield_to_play
from classroom.tasks import keep_schedule


class Command(BaseCommand):
    help = "Run a Celery worker that analyzes moves. `serve` starts one by itself."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--attached", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["attached"]:
            exit_with_parent()
            yield_to_play()
            worker_ready.connect(keep_schedule)
            with errors.explained():
                locks.hold_in_use()
        else:
            startup.prepare_to_run()
        tune_for_analysis()
        # Celery's advice on running as root names flags that this command does not have.
        warnings.simplefilter("ignore", SecurityWarning)
        # Django's checks would import every view, and a worker shows no page.
        os.environ["CELERY_SKIP_CHECKS"] = "true"
        # Not through Celery's command line, which is slow to import.
        worker = current_app.Worker(
            # The solo pool is the one that works on every platform. For more, run more workers.
            pool_cls="solo",
            loglevel="WARNING",
            quiet=True,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        )
        worker.start()
        sys.exit(worker.exitcode)
