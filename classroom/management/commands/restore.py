from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from classroom.backups import errors, restoring


class Command(BaseCommand):
    help = "Replace the whole school with a backup, and keep a backup of what was there."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="what `backup` wrote, on either database")
        parser.add_argument("--check", action="store_true", help="only read the file through")

    def handle(self, *args: Any, **options: Any) -> None:
        manifest = restoring.check(options["file"])
        self.stdout.write(f"The backup is whole, and from {manifest.made_at} ({manifest.summary}).")
        if options["check"]:
            return
        kept = restoring.restore(options["file"], manifest)
        self.stdout.write(f"Restored to {errors.whereabouts()}. Everyone must sign in again.")
        if kept:
            self.stdout.write(f"What was there before is kept as {kept}")
