from django.conf import settings
from django.core.asgi import get_asgi_application

from classroom.pacing import with_refreshes_in_turn
from classroom.project.static_files import with_static_files
from classroom.server.bodies import with_bounded_bodies
from classroom.server.tuning import with_collecting

_django = with_refreshes_in_turn(with_collecting(with_bounded_bodies(get_asgi_application())))
pages = with_static_files(_django, settings.STATIC_ROOT, settings.STATIC_URL)

# These import models, so Django has to be set up first.
from channels.routing import ProtocolTypeRouter  # noqa: E402

from classroom.live.routing import lifespan, sockets, with_polling  # noqa: E402

application = ProtocolTypeRouter(
    {"http": with_polling(pages), "websocket": sockets, "lifespan": lifespan}
)
