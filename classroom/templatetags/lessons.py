import re
from typing import Any

from django import template
from django.utils.translation import gettext as _

from classroom import access
from classroom.assignments.progress import Overview, outstanding_in
from classroom.lessons import aids, presets
from classroom.models import AtBell, ClassSession, SchoolClass, Unit
from classroom.units.steps import Step
from games.engine.arithmetic import Card, card_name
from games.engine.catalog import TURN_BASED

register = template.Library()


@register.inclusion_tag("classroom/lessons/_lessons.html", takes_context=True)
def lessons_of(
    context: template.RequestContext,
    school_class: SchoolClass,
    unit: Unit | None,
    next_step: Step | None,
) -> dict[str, Any]:
    """A class's panels for starting a lesson, or going back to one."""
    unended = list(school_class.sessions.lessons().filter(ended_at=None).order_by("-started_at"))
    last = access.last_session(context.request, school_class)
    return {
        "school_class": school_class,
        "open_session": next((each for each in unended if not each.is_suspended), None),
        "kept_sessions": [each for each in unended if each.is_suspended],
        "unit": unit,
        "next_step": next_step,
        "last": last,
        "last_set_up": _set_up_of(last) if last else [],
        "games": TURN_BASED.values(),
    }


@register.filter
def what_was_played(session: ClassSession) -> str:
    return presets.describe(session.rules, session.options)


@register.simple_tag
def checks_in(session: ClassSession) -> list[Overview]:
    """Those that its students can take now."""
    due = outstanding_in([session.school_class_id]) if session.closed_at is None else []
    return [each for each in due if each.assignment.is_check]


def _set_up_of(last: ClassSession) -> list[str]:
    """The game and its length, and then what differs from the usual."""
    length = _("{minutes} minutes").format(minutes=last.minutes) if last.minutes else _("no bell")
    unusual = {
        _("a turn timer of {seconds} s").format(seconds=last.turn_seconds): last.turn_seconds,
        _("games kept at the bell"): last.at_bell == AtBell.SUSPEND,
        _("standings on the projector"): last.shows_standings,
    }
    return [
        presets.describe(last.rules, last.options),
        _("tables of {size}").format(size=last.table_size),
        length,
        *(words for words, applies in unusual.items() if applies),
        *(str(aid.when_changed) for aid in aids.changed_in(last)),
    ]


@register.inclusion_tag("games/_card.html")
def card_face(card: Card, decimal_mark: str, classes: str = "") -> dict[str, str]:
    """As static/games/mystic/cards.js draws it."""
    name = card_name(card, decimal_mark)
    found = re.fullmatch(r"(−?(?:[0-9]+(?=\s))?)\s?([0-9]+)/([0-9]+)", name)
    whole, top, bottom = found.groups() if found else (name, "", "")
    width = len(whole) + whole.count("%") + max(len(top), len(bottom))
    sizes = ["long"] * (width > 2) + ["longer"] * (width > 4)
    return {"whole": whole, "top": top, "bottom": bottom, "classes": " ".join([classes, *sizes])}
