"""Django's own views, each request in one piece on a lasting thread, behind live play.

Django's ASGI handler makes a thread and a database connection for every request, and hops between
that thread and the event loop around each middleware. Its WSGI handler needs none of that.
"""

import asyncio
import gc
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from classroom.server.http import read_body, respond
from games.live import outage

# Far above the largest class list, so that a teacher with a large file is told what to do.
LARGEST_BODY = 32 * 1024 * 1024
# Each page that runs competes with the event loop for the GIL, so pages take turns, and the loop
# catches up between two. One that takes longer than this may only be waiting, and loses its turn.
# With much shorter turns, a busy server would start ever more pages and finish none.
TURN_SECONDS = 1
MOST_THREADS = 32

Response = tuple[int, list[tuple[bytes, bytes]], bytes]


class DjangoPages:
    def __init__(self) -> None:
        self._django = get_wsgi_application()
        self._threads = ThreadPoolExecutor(MOST_THREADS, thread_name_prefix="page")
        self._under_way = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # The body comes first, so that a slow sender holds neither a turn nor a thread.
        with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
            if not await read_body(receive, body, LARGEST_BODY):
                return
            if body.tell() > LARGEST_BODY:
                status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
                headers = [(b"content-type", b"text/plain")]
                await respond(send, status, headers, status.phrase.encode())
                return
            response = await self._in_turn(_environ(scope, body))
        await respond(send, *response)

    async def _in_turn(self, environ: dict[str, Any]) -> Response:
        async with _queues(asyncio.get_running_loop())[_asked_by(environ)]:
            self._under_way += 1
            response = asyncio.wrap_future(self._threads.submit(self._answer, environ))
            response.add_done_callback(self._collect_between_pages)
            # While the database is away, every page is only waiting.
            if not outage.is_on():
                await asyncio.wait([response], timeout=TURN_SECONDS)
        return await response

    def _answer(self, environ: dict[str, Any]) -> Response:
        start: list[Any] = []
        content = self._django(environ, lambda *given: start.extend(given))  # type: ignore[arg-type]
        try:
            body = b"".join(content)
        finally:
            content.close()
        status, headers = start
        encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
        return int(status[:3]), encoded, body

    def _collect_between_pages(self, finished: object) -> None:
        """Young garbage, little at a time. What survives is left for `IdleCollector`."""
        self._under_way -= 1
        if not self._under_way:
            gc.collect(1)


def _asked_by(environ: dict[str, Any]) -> str:
    """Each has a queue, so that no button or hint waits for sign-ins, or for pages that refresh."""
    path = environ["PATH_INFO"]
    if "HTTP_LIVE_REGION" in environ:
        return "page"
    if path.startswith("/teach/"):
        return "teacher"
    # These wait for the school's provider or platform, and cards must not wait with them.
    if path.startswith(("/sign-in/", "/lti/launch/", "/lti/step/", "/lti/register/")):
        return "provider"
    # Whoever has just signed in does not go to the back of the same queue again.
    if path == "/play/":
        return "arrival"
    return "player" if path.startswith("/play/") else "newcomer"


@lru_cache(maxsize=1)
def _queues(loop: asyncio.AbstractEventLoop) -> defaultdict[str, asyncio.Lock]:
    """A lock belongs to one loop, and the application may outlive its server's."""
    return defaultdict(asyncio.Lock)


def _environ(scope: Any, body: IO[bytes]) -> dict[str, Any]:
    """The request as PEP 3333 words it."""
    server_name, server_port = scope.get("server") or ("unknown", 0)
    root_path = scope.get("root_path", "")
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": root_path.encode().decode("latin-1"),
        "PATH_INFO": scope["path"].removeprefix(root_path).encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": server_name,
        "SERVER_PORT": str(server_port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope.get("client") else "",
        "CONTENT_LENGTH": str(body.tell()),
        "wsgi.url_scheme": scope.get("scheme", "http"),
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
    }
    body.seek(0)
    for name, value in scope["headers"]:
        # With an underscore, a client's header could pass for one that only the proxy may set.
        if b"_" in name:
            continue
        key = name.decode("latin-1").upper().replace("-", "_")
        if key != "CONTENT_TYPE":
            key = f"HTTP_{key}"
        text = value.decode("latin-1")
        separator = "; " if name == b"cookie" else ","
        environ[key] = environ[key] + separator + text if key in environ else text
    return environ
