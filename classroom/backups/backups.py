"""Making backups, and clearing old ones. The caller holds one of the locks."""

import os
import tempfile
import time
import zipfile
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.management.base import CommandError
from django.utils import timezone

from classroom.backups import archive, rows, schema
from classroom.backups.archive import Manifest, StoredTable

KEPT_AUTOMATIC = 3
_UNFINISHED = ".sumsleuth-unfinished-"
_DAY = 24 * 60 * 60


def folder() -> Path:
    return Path(settings.DATA_HOME) / "backups"


def dated(within: Path, kind: str) -> Path:
    """A new name, which sorts by time."""
    while (path := within / f"{kind}-{timezone.now():%Y-%m-%d-%H%M%S}.zip").exists():
        time.sleep(0.2)
    return path


def back_up(path: Path) -> Manifest:
    """The file appears whole, verified and readable only by its owner, or not at all."""
    try:
        if path.parent == folder():
            folder().mkdir(mode=0o700, exist_ok=True)
        _clear_unfinished(path.parent)
        descriptor, name = tempfile.mkstemp(prefix=_UNFINISHED, dir=path.parent)
        unfinished = Path(name)
        try:
            with os.fdopen(descriptor, "wb") as file:
                _write(file)
                file.flush()
                os.fsync(descriptor)
            manifest = archive.verify(unfinished)
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
        _sync(path.parent)
    except OSError as error:
        raise CommandError(
            f"No backup could be written in {path.parent} ({error.strerror}). "
            "It needs a folder that exists, that this user can write to, and that has space."
        ) from error
    return manifest


def keep_newest(within: Path, kind: str, count: int) -> None:
    pattern = f"{kind}-????-??-??-??????.zip"
    for path in sorted(within.glob(pattern), key=lambda each: each.stat().st_mtime)[:-count]:
        path.unlink()


def _write(file: IO[bytes]) -> None:
    # The lightest compression, since a backup may share two cores with a lesson.
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        with rows.snapshot():
            made_at = timezone.now().isoformat(timespec="seconds")
            migrations = schema.applied_migrations()
            tables = [_write_table(zipped, name) for name in schema.tables()]
        archive.write_manifest(zipped, Manifest(made_at, migrations, tables))


def _write_table(zipped: zipfile.ZipFile, name: str) -> StoredTable:
    columns = schema.columns_of(name)
    count = archive.write_rows(zipped, name, rows.batches_of(name, columns))
    return StoredTable(name, list(columns), count, rows.last_id_of(name))


def _clear_unfinished(within: Path) -> None:
    """What a backup left behind when it was killed."""
    for path in within.glob(f"{_UNFINISHED}*"):
        if path.stat().st_mtime < time.time() - _DAY:
            path.unlink(missing_ok=True)


def _sync(directory: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(directory, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
