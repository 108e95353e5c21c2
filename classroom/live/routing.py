"""The ASGI side of live play: its routes, and the hub's start and stop."""

from http import HTTPStatus
from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.urls import path, re_path

from classroom.live.consumers import PlayConsumer
from classroom.live.hub import running_hub
from classroom.live.polling import turn_away
from classroom.live.teacher_sockets import teacher_socket

POLL_PATH = "/play/poll/"

_deny: Any = WebsocketDenier.as_asgi()
_play: Any = PlayConsumer.as_asgi()
_teach: Any = teacher_socket
SOCKET_ROUTES: list[Any] = [
    path("ws/play/", _play),
    re_path(r"^ws/teach/sessions/(?P<subject_id>[0-9]{1,18})/(?P<kind>board|projector)/$", _teach),
    re_path(r"^ws/teach/classes/(?P<subject_id>[0-9]{1,18})/(?P<kind>report)/$", _teach),
    re_path("", _deny),
]
_router = CookieMiddleware(URLRouter(SOCKET_ROUTES))


async def sockets(scope: Any, receive: Any, send: Any) -> None:
    # After a restart, a teacher's open board may be the first to come back.
    running_hub()
    application = _router if _is_from_our_pages(dict(scope["headers"])) else _deny
    await application(scope, receive, send)


def with_polling(pages: Any) -> Any:
    """Polls bypass Django's views, each of which would hold a thread while it waits."""

    async def application(scope: Any, receive: Any, send: Any) -> None:
        # Any request starts the hub, and with it the timers of games that were under way.
        hub = running_hub()
        if scope["path"] != POLL_PATH:
            await pages(scope, receive, send)
        elif scope["method"] != "POST":
            await turn_away(send, HTTPStatus.METHOD_NOT_ALLOWED)
        elif not _is_from_our_pages(dict(scope["headers"])):
            await turn_away(send, HTTPStatus.FORBIDDEN)
        else:
            await CookieMiddleware(hub.pollers.serve)(scope, receive, send)

    return application


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    hub = running_hub()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await hub.stop()
    await send({"type": "lifespan.shutdown.complete"})


def _is_from_our_pages(headers: dict[bytes, bytes]) -> bool:
    """Channels' own check lets everything through when ALLOWED_HOSTS has a wildcard."""
    if b"origin" not in headers:
        # Browsers always send one, so no other site is borrowing a student's cookie here.
        return True
    origin = headers[b"origin"].decode("latin-1")
    host = headers.get(b"host", b"").decode("latin-1")
    ours = [f"http://{host}", f"https://{host}"]
    return origin in ours or (origin != "" and origin == settings.PUBLIC_URL)
