"""Changing the schema, with no server running and after a backup. The caller has the turn."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.base import CommandError

from classroom.backups import backups, errors, locks, schema


def bring_up_to_date() -> None:
    check_database()
    if schema.has_pending_migrations():
        with safe_to_migrate():
            schema.migrate_to_latest()


def check_database() -> None:
    schema.check_encoding()
    if not schema.are_known(schema.applied_migrations()):
        raise CommandError(
            f"The database at {errors.whereabouts()} is from a newer release. Upgrade Sumsleuth, "
            f"or `restore` the backup from before that upgrade, in {backups.folder()}."
        )


@contextmanager
def safe_to_migrate() -> Iterator[None]:
    with locks.alone("migrate"):
        if applied := schema.applied_migrations():
            # One for each state, or a migration that fails at every start would push out the rest.
            kind = f"before-migration-{len(applied)}"
            path = backups.dated(backups.folder(), kind)
            backups.back_up(path)
            backups.keep_newest(backups.folder(), kind, 1)
            backups.keep_newest(backups.folder(), "before-migration-*", backups.KEPT_AUTOMATIC)
            print(f"Migrating the database. It was first backed up as {path}", file=sys.stderr)
        yield
