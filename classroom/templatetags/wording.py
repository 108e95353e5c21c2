"""Names and times, as they go into the gaps of a translated sentence."""

from datetime import datetime

from django import template
from django.template.defaultfilters import date
from django.utils import timezone
from django.utils.html import format_html

from games.engine.phrases import isolated

register = template.Library()
# For a title, an option or an attribute, which cannot hold a <bdi>.
register.filter("isolated", isolated)


@register.filter
def local_time(time: datetime) -> str:
    """The browser rewrites it for its own time zone."""
    shown = date(timezone.localtime(time), "DATE_FORMAT") + date(
        timezone.localtime(time), ", H:i T"
    )
    return format_html('<local-time datetime="{}">{}</local-time>', time.isoformat(), shown)


@register.filter
def time_of_day(time: datetime) -> str:
    shown = date(timezone.localtime(time), "H:i")
    return format_html(
        '<local-time datetime="{}" time-only>{}</local-time>', time.isoformat(), shown
    )
