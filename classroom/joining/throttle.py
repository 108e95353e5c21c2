"""Limits on wrong codes. docs/security.md has the arithmetic."""

from collections import Counter
from datetime import datetime, timedelta
from itertools import chain

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from classroom.common.errors import CannotDo
from classroom.models import ClassSession, Try
from games.prepared import prepared
from games.sql import among

WINDOW = timedelta(minutes=1)
MOST_BY_DEVICE = 10
MOST_BY_ADDRESS = 300
# Between lessons no class arrives all at once, and cards work at every hour.
MOST_BY_ADDRESS_FOR_HOME = 30


class TooManyTries(CannotDo):
    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("Too many tries. Wait a minute, then try again."))


class Throttle:
    """One device's tries on one page: the site's first, or else a class session's own."""

    def __init__(self, request: HttpRequest, session: ClassSession | None = None) -> None:
        self._device = device_of(request)
        # A whole school shares an address, so a flood on one page must not shut the others.
        page = session.pk if session else ""
        self._address = _hashed(f"{request.META.get('REMOTE_ADDR')} {page}")
        recent = _tries_since(timezone.now() - WINDOW, self._device, self._address)
        counts = Counter(chain.from_iterable(recent))
        self.stops_device = counts[self._device] >= MOST_BY_DEVICE
        by_address = counts[self._address]
        self.stops_address = by_address >= MOST_BY_ADDRESS
        self.stops_home_practice = by_address >= MOST_BY_ADDRESS_FOR_HOME

    def count_try(self) -> None:
        if not (self.stops_device or self.stops_address):
            Try.objects.create(device=self._device, address=self._address)


def device_of(request: HttpRequest) -> str:
    # The CSRF cookie tells devices apart, and a device without one gets one here.
    get_token(request)
    return _hashed(request.META["CSRF_COOKIE"])


def forget_old_tries() -> None:
    if old := _tries_before(timezone.now() - WINDOW):
        Try.objects.filter(pk__in=among(old)).delete()


@prepared
def _tries_since(start: datetime, device: str, address: str) -> QuerySet[Try, tuple[str, str]]:
    ours = Try.objects.filter(Q(device=device) | Q(address=address), made_at__gt=start)
    return ours.values_list("device", "address")


@prepared
def _tries_before(end: datetime) -> QuerySet[Try, int]:
    return Try.objects.filter(made_at__lte=end).values_list("pk", flat=True)


def _hashed(text: str) -> str:
    return salted_hmac("throttle", text, algorithm="sha256").hexdigest()
