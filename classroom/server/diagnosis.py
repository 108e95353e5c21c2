"""What the server knows about whether students can reach it. It sends nothing to find out."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from classroom.server import addresses

RECENT = timedelta(minutes=5)
# The teacher's own browser, a monitor or a browser's search for an icon is not a student's visit.
_IGNORED_PATHS = ("/teach", "/health", "/favicon", "/apple-touch-icon")


@dataclass(frozen=True)
class Visit:
    """When another device reached this process. Nothing about the device itself is kept."""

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


latest_visit: Visit | None = None


class Obstacle(StrEnum):
    """A reason why no device can connect, so that trying one is pointless."""

    LOCAL_ONLY = "local_only"
    NO_NETWORK = "no_network"
    ADDRESS_LOST = "address_lost"


@dataclass(frozen=True)
class WayIn:
    network: addresses.Network
    url: str


@dataclass(frozen=True)
class Diagnosis:
    student_url: str
    is_hosted: bool
    obstacle: Obstacle | None
    ways_in: list[WayIn]
    # The address that was printed at start, if it no longer works.
    old_url: str | None
    visit: Visit | None
    # A success on a phone's hotspot must not count once the laptop is back on the school's Wi-Fi.
    visit_was_elsewhere: bool
    is_read_on_another_device: bool

    @property
    def gets_through(self) -> bool:
        return self.visit is not None and self.visit.is_recent and not self.visit_was_elsewhere


def note_visit(request: HttpRequest) -> None:
    global latest_visit
    if _is_from_another_device(request) and not request.path.startswith(_IGNORED_PATHS):
        latest_visit = Visit(timezone.now(), _server_address(request))


def diagnose(request: HttpRequest) -> Diagnosis:
    visit = latest_visit
    return Diagnosis(
        student_url=addresses.student_url(request),
        is_hosted=bool(settings.PUBLIC_URL),
        obstacle=_obstacle(request),
        ways_in=_ways_in(),
        old_url=_old_url(),
        visit=visit,
        visit_was_elsewhere=visit is not None and addresses.is_lost(visit.server_address),
        is_read_on_another_device=_is_from_another_device(request),
    )


def _obstacle(request: HttpRequest) -> Obstacle | None:
    if settings.PUBLIC_URL or addresses.listening_on is None:
        return None
    host = ip_address(addresses.listening_on[0])
    if host.is_loopback:
        # A proxy on this machine can still bring other devices in.
        return None if _is_from_another_device(request) else Obstacle.LOCAL_ONLY
    if host.is_unspecified:
        return None if addresses.networks() else Obstacle.NO_NETWORK
    return Obstacle.ADDRESS_LOST if addresses.is_lost(str(host)) else None


def _ways_in() -> list[WayIn]:
    if settings.PUBLIC_URL or addresses.listening_on is None:
        return []
    host, port = addresses.listening_on
    return [
        WayIn(network, addresses.url_of(network.address, port))
        for network in addresses.networks()
        if ip_address(host).is_unspecified or network.address == host
    ]


def _old_url() -> str | None:
    return None if addresses.url_at_start in addresses.student_urls() else addresses.url_at_start


def _is_from_another_device(request: HttpRequest) -> bool:
    try:
        sender = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return False
    # A computer that opens its own network address also sends from that address.
    return not sender.is_loopback and str(sender) != _server_address(request)


def _server_address(request: HttpRequest) -> str:
    """Under ASGI this is our end of the connection, whatever name the browser asked for."""
    return str(request.META["SERVER_NAME"])
