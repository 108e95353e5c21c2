"""What answers each kind of connection. Django must be set up before this is imported."""

from channels.routing import ProtocolTypeRouter
from django.conf import settings

from classroom.live.routing import lifespan, sockets, with_polling
from classroom.project.static_files import with_static_files
from classroom.server.django_pages import DjangoPages

_pages = with_static_files(DjangoPages(), settings.STATIC_ROOT)

application = ProtocolTypeRouter(
    {"http": with_polling(_pages), "websocket": sockets, "lifespan": lifespan}
)
