"""The web server of `serve`, and the port that it listens on."""

import errno
import socket
import sys

import uvicorn
from django.core.management.base import CommandError

from classroom.server.http import LARGEST_FRAME

# Room for a whole school to connect at once.
BACKLOG = 2048
# Some twenty views. Left alone, Linux holds megabytes for a socket that is not read.
SEND_BUFFER_BYTES = 32_768
# Linux drops a connection that takes nothing for this long, even one that comes from a proxy.
UNREAD_SECONDS = 120


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError("The port must be a number from 0 to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.getaddrinfo(host, port, family)
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            problem = f"Port {port} is already in use. Stop what uses it, or pass another --port."
        else:
            problem = f"Cannot listen on {host}, port {port}. Check --host and --port. ({error})"
        raise CommandError(problem) from error
    # Each connection inherits these.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNREAD_SECONDS * 1000)
    return listener


def web_server() -> uvicorn.Server:
    config = uvicorn.Config(
        # Not asgi.py, whose preparations `serve` makes by itself.
        "classroom.project.routing:application",
        lifespan="on",
        ws="websockets-sansio",
        ws_max_size=LARGEST_FRAME,
        # Compression more than doubles a socket's memory, and views are small.
        ws_per_message_deflate=False,
        log_config=None,
        # Addresses can hold a code or an invitation.
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=3,
    )
    config.load()
    return uvicorn.Server(config)
