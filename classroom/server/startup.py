"""The steps before serving. Each failure is one line that says what to do."""

import sys

import redis
from django import db
from django.conf import settings
from django.core.management.base import CommandError

from classroom.backups import errors, locks, migrating, schema
from classroom.server import advice, heartbeats


def migrate() -> None:
    """Every command that uses the school's data begins with this."""
    with errors.explained(), locks.turn_to_change():
        migrating.bring_up_to_date()
        locks.hold_in_use()
        _make_secret_key()


def prepare_to_run() -> None:
    """For a process that stays: a web server, a worker or a scheduler."""
    check_redis()
    migrate()
    with errors.explained():
        # This shows that the database takes writes. A worker or a scheduler beats only once it
        # works, or one that crashes at every start would look healthy.
        heartbeats.beat(heartbeats.WEB)


def prepare_under_another_server() -> None:
    """For asgi.py. As in any Django project, migrating is left to whoever deploys it."""
    check_redis()
    try:
        with errors.explained(), locks.turn_to_change():
            migrating.check_database()
            if schema.has_pending_migrations():
                raise CommandError(
                    f"The database at {errors.whereabouts()} is not ready for this release. "
                    "Run `sumsleuth migrate`, and start the server again."
                )
            locks.hold_in_use()
            _make_secret_key()
            heartbeats.beat(heartbeats.WEB)
            for line in advice.for_another_server():
                print(f"Warning: {line}", file=sys.stderr)
    finally:
        db.connection.close()


def check_redis() -> None:
    if problem := redis_problem(patience=5):
        raise CommandError(
            f"Redis at REDIS_URL does not answer: {problem}. "
            "Start it, or check the host, port and password."
        )


def redis_problem(patience: float) -> str:
    if not settings.REDIS_URL:
        return ""
    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=patience) as client:
            # A full or read-only Redis would still answer a ping.
            client.set("sumsleuth:probe", "", ex=1)
    except (redis.RedisError, ValueError, TypeError) as error:
        return errors.first_line(error) or type(error).__name__
    return ""


def _make_secret_key() -> None:
    """Under the lock, so that two processes cannot each make their own."""
    try:
        str(settings.SECRET_KEY)
    except (OSError, UnicodeError) as error:
        raise CommandError(
            f"The file secret-key in {settings.DATA_HOME} cannot be used ({error}). "
            "Check its owner and the disk's space, or delete it, which only signs everyone out."
        ) from error
