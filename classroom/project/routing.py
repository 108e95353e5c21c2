"""What answers each kind of connection. Django must be set up before this is imported."""

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application

from classroom.live.routing import lifespan, sockets, with_polling
from classroom.pacing import with_refreshes_in_turn
from classroom.project.static_files import with_static_files
from classroom.server.http import with_bounded_bodies
from classroom.server.tuning import with_collecting

_django = with_refreshes_in_turn(with_collecting(with_bounded_bodies(get_asgi_application())))
_pages = with_static_files(_django, settings.STATIC_ROOT, settings.STATIC_URL)

application = ProtocolTypeRouter(
    {"http": with_polling(_pages), "websocket": sockets, "lifespan": lifespan}
)
