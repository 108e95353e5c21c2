from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from classroom.backups import archive, backups, errors, locks, schema

_KIND = "sumsleuth"


class Command(BaseCommand):
    help = "Write the whole school to one file. It is safe during play."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            help="a file, or a folder for a dated file (default: backups, in the data folder)",
        )
        parser.add_argument(
            "--keep", type=int, metavar="N", help="then delete all but the newest N dated files"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        given: Path = (options["file"] or backups.folder()).absolute()
        keep: int | None = options["keep"]
        is_folder = given == backups.folder() or given.is_dir()
        if keep is not None and keep < 1:
            raise CommandError("--keep needs a number from 1.")
        if keep is not None and not is_folder:
            raise CommandError(f"--keep needs a folder, and {given} is none. Make or mount it.")
        path = backups.dated(given, _KIND) if is_folder else _if_replaceable(given)
        with errors.explained():
            locks.hold_in_use()
            if not schema.applied_migrations():
                raise CommandError(
                    f"There is no school at {errors.whereabouts()}. "
                    "Give this command the SUMSLEUTH_HOME and DATABASE_URL that the server has."
                )
            manifest = backups.back_up(path)
        if keep:
            backups.keep_newest(given, _KIND, keep)
        self.stdout.write(f"Backed up and verified ({manifest.summary}): {path}")


def _if_replaceable(path: Path) -> Path:
    if path.exists() and not (path.is_file() and path.stat().st_size == 0):
        try:
            archive.read_manifest(path)
        except CommandError as error:
            raise CommandError(f"{path} exists and is no backup. Choose another name.") from error
    return path
