from django.conf import settings
from django.core.asgi import get_asgi_application
from servestatic import ServeStaticASGI

pages = ServeStaticASGI(
    get_asgi_application(), root=settings.STATIC_ROOT, prefix=settings.STATIC_URL
)

# These import models, so Django has to be set up first.
from channels.routing import ProtocolTypeRouter  # noqa: E402

from classroom.live.routing import lifespan, sockets, with_polling  # noqa: E402

application = ProtocolTypeRouter(
    {"http": with_polling(pages), "websocket": sockets, "lifespan": lifespan}
)
