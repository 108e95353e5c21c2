"""What a database holds, as it says itself, since it may be from another release."""

from collections.abc import Iterable

from django.apps import apps
from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

# Their tables hold nothing that lasts: only who is signed in, and what migrating makes again.
_NOT_BACKED_UP = {"auth", "contenttypes", "sessions"}


def app_labels() -> list[str]:
    return [app.label for app in apps.get_app_configs() if app.label not in _NOT_BACKED_UP]


def tables() -> list[str]:
    """Those of today's models, and by their prefix those that only another release has."""
    labels = app_labels()
    models = apps.get_models(include_auto_created=True)
    known = {model._meta.db_table for model in models if model._meta.app_label in labels}
    prefixes = tuple(f"{label}_" for label in labels)
    present = connection.introspection.table_names()
    return [name for name in present if name in known or name.startswith(prefixes)]


def columns_of(table: str) -> dict[str, str]:
    """The kind of Django field behind each column."""
    introspection = connection.introspection
    with connection.cursor() as cursor:
        described = introspection.get_table_description(cursor, table)
    return {each.name: introspection.get_field_type(each.type_code, each) for each in described}


def applied_migrations() -> list[str]:
    applied = MigrationRecorder(connection).applied_migrations()
    return sorted(f"{app}.{name}" for app, name in applied if app in app_labels())


def has_pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def are_known(migrations: Iterable[str]) -> bool:
    known = {f"{app}.{name}" for app, name in MigrationLoader(None).disk_migrations}
    return known.issuperset(migrations)


def check_encoding() -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SHOW server_encoding")
            (encoding,) = cursor.fetchone()
        # SQL_ASCII stores any bytes as they come.
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise CommandError(
                f"The database at DATABASE_URL is in {encoding}, which cannot hold every name. "
                "Make one with `createdb --encoding=UTF8 --template=template0`."
            )


def migrate_to(migrations: Iterable[str]) -> None:
    """From empty. Django's own apps are left for `migrate_to_latest`."""
    # Each app's last: Django would go back to an earlier one.
    last_of_app = dict(each.split(".") for each in sorted(migrations))
    MigrationExecutor(connection, _as_at_a_commit).migrate(list(last_of_app.items()))


def migrate_to_latest() -> None:
    executor = MigrationExecutor(connection, _as_at_a_commit)
    executor.migrate(executor.loader.graph.leaf_nodes())


def _as_at_a_commit(step: str, *_: object) -> None:
    """A restore has one transaction, in which deferred checks would reach the next migration."""
    if step == "apply_success" and connection.in_atomic_block:
        connection.check_constraints()
