"""When another device last reached this process. Nothing about the device itself is kept."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from ipaddress import ip_address

from django.http import HttpRequest
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

RECENT = timedelta(minutes=5)
# The teacher's own browser, a monitor or a browser's search for an icon is not a student's visit.
_IGNORED_PATHS = ("/teach", "/health", "/favicon", "/apple-touch-icon")


@dataclass(frozen=True)
class Visit:
    at: datetime
    server_address: str

    @property
    def is_recent(self) -> bool:
        return timezone.now() - self.at < RECENT

    @property
    def how_long_ago(self) -> str:
        if timezone.now() - self.at < timedelta(minutes=1):
            return _("just now")
        return _("{time} ago").format(time=timesince(self.at, timezone.now()))


latest: Visit | None = None


def note(request: HttpRequest) -> None:
    global latest
    if is_from_another_device(request) and not request.path.startswith(_IGNORED_PATHS):
        latest = Visit(timezone.now(), _server_address(request))


def is_from_another_device(request: HttpRequest) -> bool:
    try:
        sender = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return False
    # A computer that opens its own network address also sends from that address.
    return not sender.is_loopback and str(sender) != _server_address(request)


def _server_address(request: HttpRequest) -> str:
    """Under ASGI this is our end of the connection, whatever name the browser asked for."""
    return str(request.META["SERVER_NAME"])
