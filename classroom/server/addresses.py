"""The address at which students' devices reach this server."""

import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address

import psutil
from django.conf import settings
from django.http import HttpRequest

EVERY_INTERFACE = "0.0.0.0"
DEFAULT_PORT = 8000
_VPN_NAMES = ("ipsec", "ppp", "tailscale", "tap", "tun", "utun", "wg", "zerotier", "zt")
_VIRTUAL_MACHINE_NAMES = ("br-", "docker", "vbox", "veth", "virbr", "virtualbox", "vm")

# The host and port on which `serve` listens, once it does.
listening_on: tuple[str, int] | None = None
# The address for students that `serve` printed, if it had one.
url_at_start: str | None = None


@dataclass(frozen=True)
class Network:
    interface: str
    address: str

    @property
    def is_virtual(self) -> bool:
        """A guess from the name: a VPN, or a network of virtual machines."""
        name = self.interface.lower()
        return "vpn" in name or name.startswith(_VPN_NAMES + _VIRTUAL_MACHINE_NAMES)


def note_start(host: str, port: int) -> None:
    global listening_on, url_at_start
    listening_on = (host, port)
    url_at_start = next(iter(student_urls()), None)


def networks() -> list[Network]:
    """This machine's networks, read from its interfaces, with the likeliest first."""
    stats = psutil.net_if_stats()
    found = [
        Network(name, address.address)
        for name, addresses in psutil.net_if_addrs().items()
        if name in stats and stats[name].isup
        for address in addresses
        if address.family == socket.AF_INET and _reaches_other_devices(address.address)
    ]
    return sorted(found, key=lambda network: network.is_virtual)


def lan_addresses() -> list[str]:
    return [network.address for network in networks()]


def is_lost(address: str) -> bool:
    """Whether an address of this machine was on a network that it has since left."""
    try:
        IPv4Address(address)
    except ValueError:
        # Only IPv4 addresses are listed, so nothing is known about any other.
        return False
    return _reaches_other_devices(address) and address not in lan_addresses()


def student_urls() -> list[str]:
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    if listening_on is None:
        return []
    host, port = listening_on
    hosts = lan_addresses() if ip_address(host).is_unspecified else [host]
    return [url_of(each, port) for each in hosts]


def teacher_url() -> str:
    """An address that works on this machine, even with no network."""
    if settings.PUBLIC_URL or listening_on is None:
        return settings.PUBLIC_URL
    host, port = listening_on
    return url_of("localhost" if ip_address(host).is_unspecified else host, port)


def student_url(request: HttpRequest) -> str:
    """The teacher's own address, unless that only works on the teacher's machine."""
    own = request.build_absolute_uri("/").rstrip("/")
    if settings.PUBLIC_URL or is_local(own):
        return next(iter(student_urls()), own)
    return own


def is_local(url: str) -> bool:
    return url.partition("//")[2].startswith(("localhost", "127.", "[::1]", EVERY_INTERFACE))


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _reaches_other_devices(address: str) -> bool:
    parsed = ip_address(address)
    return not (parsed.is_loopback or parsed.is_link_local)
