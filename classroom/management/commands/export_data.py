import os
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from classroom.management.subjects import add_subject_arguments, describe, find_subject
from classroom.privacy.exports import export_of
from classroom.server import startup


class Command(BaseCommand):
    help = "Write everything that is stored about a student, a class or a teacher to a file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_subject_arguments(parser)
        parser.add_argument(
            "--output",
            type=Path,
            default=Path(),
            help="a new file, or a folder (default: this one)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        startup.migrate()
        subject = find_subject(options)
        export = export_of(subject)
        output = Path(options["output"])
        path = output / export.name if output.is_dir() else output
        try:
            # Only its owner can read it, and it never replaces another file.
            with open(path, "xb", opener=partial(os.open, mode=0o600)) as file:
                file.write(export.content)
        except OSError as error:
            raise CommandError(f"{path} cannot be written: {error.strerror}.") from error
        self.stdout.write(f"Exported {describe(subject)} to {path}")
