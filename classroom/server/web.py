"""The web server."""

import uvicorn
from django.conf import settings

from classroom.live.protocol import LARGEST_FRAME
from classroom.server.sockets import ImpatientSocket


def web_server() -> uvicorn.Server:
    module, _, name = settings.ASGI_APPLICATION.rpartition(".")
    config = uvicorn.Config(
        f"{module}:{name}",
        lifespan="on",
        ws=ImpatientSocket,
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
