from functools import lru_cache

import segno
from django.urls import reverse
from django.utils.translation import gettext as _

from classroom.models import ClassSession


def qr_code(url: str, title: str) -> str:
    """Inline SVG, which takes the size of its container."""
    return segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff", title=title)


# Boards and projectors ask for the same one every second.
_remembered_qr_code = lru_cache(maxsize=512)(qr_code)


def join_qr_code(site: str, session: ClassSession) -> str:
    return _remembered_qr_code(
        site + reverse("join", args=[session.join_code]), _("QR code to join")
    )
