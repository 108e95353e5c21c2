"""The steps before serving. Each failure is one line that says what to do."""

import errno
import socket

import redis
from django import db
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError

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
    connection = db.connection
    try:
        if connection.vendor == "postgresql":
            # The pool would retry for seconds, and then hide the reason.
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
        call_command("migrate", verbosity=0, interactive=False)
    except (db.Error, connection.Database.Error) as error:  # type: ignore[attr-defined]
        is_embedded = connection.vendor == "sqlite"
        where = connection.settings_dict["NAME"] if is_embedded else "DATABASE_URL"
        raise CommandError(f"The database at {where} cannot be used: {_line(error)}") from error


def check_redis() -> None:
    if not settings.REDIS_URL:
        return
    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=5) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        raise CommandError(f"Redis at REDIS_URL does not answer: {_line(error)}") from error


def _line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
