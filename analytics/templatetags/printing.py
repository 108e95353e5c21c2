import re

from django import template
from django.utils.html import escape
from django.utils.safestring import mark_safe

from games.engine.mystic.naming import COLOR_NAMES
from games.engine.phrases import Words

register = template.Library()
_STACKED = (
    r'<span class="fraction"><span>\1</span>'
    r'<span class="visually-hidden">/</span><span>\2</span></span>'
)


@register.filter
def stacked(text: Words) -> str:
    """With its fractions as a textbook prints them."""
    return mark_safe(re.sub(r"([0-9]+)/([0-9]+)", _STACKED, escape(text)))


@register.filter
def color_name(color: str) -> Words:
    return COLOR_NAMES[color]
