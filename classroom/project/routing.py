"""What answers each kind of connection. Django must be set up before this is imported."""

from channels.routing import ProtocolTypeRouter
from django.conf import settings

from classroom.live.routing import lifespan, sockets, with_polling
from classroom.pacing import with_refreshes_in_turn
from classroom.project.static_files import with_static_files
from classroom.server.django_pages import DjangoPages

_django = with_refreshes_in_turn(DjangoPages())
_pages = with_static_files(_django, settings.STATIC_ROOT, settings.STATIC_URL)

application = ProtocolTypeRouter(
    {"http": with_polling(_pages), "websocket": sockets, "lifespan": lifespan}
)
