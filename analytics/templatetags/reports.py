from django import template

from analytics.learning.evidence import SURE
from analytics.learning.skills import Status, percent

register = template.Library()

# A shape for each status, so that none depends on color.
_SYMBOLS = {Status.SECURE: "●", Status.NEARLY: "◐", Status.NEEDS_HELP: "▲", Status.UNKNOWN: "·"}


@register.filter(name="percent")
def as_percent(share: float) -> str:
    return f"{percent(share)}%"


@register.filter
def odds(share: float) -> str:
    return str(SURE.label) if share == 1 else as_percent(share)


@register.filter
def steps(difficulty: float) -> str:
    return f"+{difficulty:.1f}"


@register.filter
def symbol(status: Status) -> str:
    return _SYMBOLS[status]


@register.simple_tag
def statuses() -> list[Status]:
    return list(_SYMBOLS)
