"""The address at which students' devices reach this server."""

import socket
from ipaddress import ip_address

import psutil
from django.conf import settings
from django.http import HttpRequest

EVERY_INTERFACE = "0.0.0.0"
_VIRTUAL_INTERFACES = ("br-", "docker", "tailscale", "tun", "utun", "vbox", "veth", "virbr", "vm")

# The host and port on which `serve` listens, once it does.
listening_on: tuple[str, int] | None = None


def lan_addresses() -> list[str]:
    """This machine's addresses, read from its interfaces, with the likeliest first."""
    stats = psutil.net_if_stats()
    found = [
        (name.lower().startswith(_VIRTUAL_INTERFACES), address.address)
        for name, addresses in psutil.net_if_addrs().items()
        if name in stats and stats[name].isup
        for address in addresses
        if address.family == socket.AF_INET and _reaches_other_devices(address.address)
    ]
    return [address for _, address in sorted(found, key=lambda entry: entry[0])]


def student_urls() -> list[str]:
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    if listening_on is None:
        return []
    host, port = listening_on
    hosts = lan_addresses() if ip_address(host).is_unspecified else [host]
    return [_url(each, port) for each in hosts]


def teacher_url() -> str:
    """An address that works on this machine, even with no network."""
    if settings.PUBLIC_URL or listening_on is None:
        return settings.PUBLIC_URL
    host, port = listening_on
    return _url("localhost" if ip_address(host).is_unspecified else host, port)


def student_url(request: HttpRequest) -> str:
    """The teacher's own address, unless that only works on the teacher's machine."""
    own = request.build_absolute_uri("/").rstrip("/")
    if settings.PUBLIC_URL or is_local(own):
        return next(iter(student_urls()), own)
    return own


def is_local(url: str) -> bool:
    return url.partition("//")[2].startswith(("localhost", "127.", "[::1]", EVERY_INTERFACE))


def _reaches_other_devices(address: str) -> bool:
    parsed = ip_address(address)
    return not (parsed.is_loopback or parsed.is_link_local)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
