from typing import Any

from django import template
from django.db.models import Count

from classroom import access, presets
from classroom.models import SchoolClass
from games.engine.catalog import GAMES

register = template.Library()


@register.inclusion_tag("classroom/teacher/_lessons.html", takes_context=True)
def lessons_of(context: template.RequestContext, school_class: SchoolClass) -> dict[str, Any]:
    """A class's panel for starting a lesson and finding earlier ones."""
    sessions = list(school_class.sessions.annotate(games=Count("tables")).order_by("-started_at"))
    open_lessons = [each for each in sessions if not (each.closed_at or each.is_home_practice)]
    last = access.last_session(context.request, school_class)
    return {
        "school_class": school_class,
        "open_session": next(iter(open_lessons), None),
        "kept_sessions": [each for each in sessions if each.is_suspended],
        "past_sessions": [each for each in sessions if each.ended_at or each.is_home_practice],
        "last": last,
        "last_game": presets.describe(last.rules, last.options) if last else "",
        "games": GAMES.values(),
    }
