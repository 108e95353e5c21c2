"""Putting a backup in the database's place: all of it, or nothing."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django import db
from django.core.management.base import CommandError
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from classroom.backups import archive, backups, errors, locks, rows, schema
from classroom.backups.archive import Manifest


def check(path: Path) -> Manifest:
    manifest = archive.verify(path)
    if not schema.are_known(manifest.migrations):
        raise archive.from_newer_release(path)
    return manifest


def restore(path: Path, manifest: Manifest) -> Path | None:
    """Gives the file that now holds what was there before, if anything was."""
    with errors.explained(), locks.turn_to_change(), locks.alone("restore"):
        replace = _replace_sqlite if connection.vendor == "sqlite" else _replace_postgresql
        return replace(path, manifest)


def _replace_postgresql(path: Path, manifest: Manifest) -> Path | None:
    schema.check_encoding()
    kept = _keep_present_data()
    with transaction.atomic(), connection.cursor() as cursor:
        for table in schema.tables():
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)} CASCADE")
        recorder = MigrationRecorder(connection)
        recorder.ensure_schema()
        recorder.migration_qs.filter(app__in=schema.app_labels()).delete()
        _build(path, manifest)
        # A cookie from before could name an id that is now somebody else's.
        cursor.execute("DELETE FROM django_session")
        for table in schema.tables():
            cursor.execute(f"ANALYZE {connection.ops.quote_name(table)}")
    return kept


def _replace_sqlite(path: Path, manifest: Manifest) -> Path | None:
    database = Path(connection.settings_dict["NAME"])
    with tempfile.TemporaryDirectory(prefix="restoring-", dir=database.parent) as scratch:
        built = Path(scratch) / database.name
        with _connected_to(built):
            _build(path, manifest)
        kept = _keep_present_data() if _is_sound(database) else _set_aside(database)
        connection.close()
        # One transaction, which unlike a rename is safe beside a left-over write-ahead log.
        with closing(sqlite3.connect(built)) as new, closing(sqlite3.connect(database)) as old:
            new.backup(old)
    return kept


def _build(path: Path, manifest: Manifest) -> None:
    schema.migrate_to(manifest.migrations)
    expected = {name: sorted(schema.columns_of(name)) for name in schema.tables()}
    if sorted(expected.items()) != sorted((t.name, sorted(t.columns)) for t in manifest.tables):
        raise CommandError(f"{path} is damaged: its tables are not those of its release.")
    try:
        with transaction.atomic(), connection.wrap_database_errors:
            for table in manifest.tables:
                rows.fill(table, archive.read_rows(path, table))
            connection.check_constraints()
    except (db.IntegrityError, db.DataError, db.ProgrammingError, ValueError, TypeError) as error:
        why = errors.first_line(error)
        raise CommandError(f"{path} holds data that this database refuses ({why}).") from error
    schema.migrate_to_latest()


def _keep_present_data() -> Path | None:
    if not schema.applied_migrations():
        return None
    # These are never cleared: whoever tries one backup after another must keep the first.
    kept = backups.dated(backups.folder(), "before-restore")
    backups.back_up(kept)
    return kept


def _is_sound(database: Path) -> bool:
    try:
        with closing(sqlite3.connect(database)) as opened:
            return bool(opened.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise
        return False


def _set_aside(database: Path) -> Path:
    """A damaged database cannot be backed up, but something may yet be saved from it."""
    aside = backups.dated(backups.folder(), "damaged").with_suffix(".sqlite3")
    try:
        aside.parent.mkdir(mode=0o700, exist_ok=True)
        for ending in ("-wal", "-shm", ""):
            if (file := Path(f"{database}{ending}")).exists():
                file.rename(f"{aside}{ending}")
    except OSError as error:
        raise CommandError(f"The damaged {database} cannot be set aside: {error}") from error
    return aside


@contextmanager
def _connected_to(file: Path) -> Iterator[None]:
    """Migrations know only the default connection, so that is pointed elsewhere."""
    usual = connection.settings_dict["NAME"]
    connection.close()
    connection.settings_dict["NAME"] = file
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = usual
