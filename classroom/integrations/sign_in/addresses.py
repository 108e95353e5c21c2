"""The addresses that the server may call, and the one to which a provider sends people back."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse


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
    if _is_loopback(url):
        return parts.scheme in ("http", "https") and _is_loopback(issuer)
    return parts.scheme == "https"


def _is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def redirect_uri(request: HttpRequest) -> str:
    path = reverse("back-from-provider")
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
