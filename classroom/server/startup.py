"""The steps before serving. Each failure is one line that says what to do."""

import errno
import socket

import redis
from django.conf import settings
from django.core.management.base import CommandError

from classroom.actions import heartbeats
from classroom.backups import errors, locks, migrating

# Room for a whole school to connect at once.
BACKLOG = 2048


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError("The port must be a number from 0 to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.getaddrinfo(host, port, family)
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            problem = f"Port {port} is already in use. Stop what uses it, or pass another --port."
        else:
            problem = f"Cannot listen on {host}, port {port}. Check --host and --port. ({error})"
        raise CommandError(problem) from error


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
