from contextlib import nullcontext
from typing import Any

from django.core.management.commands import migrate

from classroom.backups import errors, locks, migrating, schema


class Command(migrate.Command):
    """Django's command, with the locks and the backup that `serve` has."""

    def handle(self, *args: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        with errors.explained(), locks.turn_to_change():
            migrating.check_database()
            may_change = options["migration_name"] or schema.has_pending_migrations()
            with migrating.safe_to_migrate() if may_change and not only_looks else nullcontext():
                super().handle(*args, **options)
