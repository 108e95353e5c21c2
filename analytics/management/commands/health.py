from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from analytics import health
from classroom.backups import errors
from classroom.server import heartbeats


class Command(BaseCommand):
    help = "Make the health page's checks, and exit with 1 if any fails."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        roles = [heartbeats.WORKER, heartbeats.SCHEDULER]
        parser.add_argument("role", nargs="?", choices=roles, help="check only this heartbeat")

    def handle(self, *args: Any, **options: Any) -> None:
        role = options["role"]
        with errors.explained():
            checks = {role: health.process(role)} if role else health.check_server()
        for name, check in checks.items():
            figures = "".join(f", {label} {value}" for label, value in check.figures.items())
            self.stdout.write(f"{name}: {check.state}{figures}")
        if failed := [name for name, check in checks.items() if not check.is_ok]:
            raise CommandError(f"Not healthy: {', '.join(failed)}.")
