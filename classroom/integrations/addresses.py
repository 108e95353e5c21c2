"""The addresses that the server may call, and its own as other systems know it."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def may_call(url: object, issuer: str) -> bool:
    """Only HTTPS. This machine itself, by HTTP too, only for an issuer that is on it."""
    # Libraries disagree on where the host ends in an address with one of these.
    if not isinstance(url, str) or not url.isprintable() or set(url) & set("\\@ "):
        return False
    try:
        parts = urlsplit(url)
        if not parts.hostname or parts.port == 0:
            return False
    except ValueError:
        return False
    if is_loopback(url):
        return parts.scheme in ("http", "https") and is_loopback(issuer)
    return parts.scheme == "https"


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_public(url: str) -> bool:
    """For an address that a visitor gave, which must not lead into the school's own network."""
    try:
        found = socket.getaddrinfo(urlsplit(url).hostname, None)
    except (OSError, UnicodeError):
        return False
    return all(ip_address(address[0]).is_global for *_kind, address in found)


def host_of(url: str) -> str:
    """With its port, unless that is the usual one."""
    return urlsplit(url).netloc.lower().removesuffix(":443")


def own_site(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
