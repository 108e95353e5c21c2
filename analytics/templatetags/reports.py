from django import template

from analytics.learning.evidence import SURE
from analytics.learning.skills import percent
from analytics.reports import ratings
from analytics.reports.scopes import Scope
from games.engine.phrases import Words, phrase

register = template.Library()

# In steps beyond the skill's simplest problem, on average.
MEDIUM_FROM = 0.75
HARD_FROM = 2

register.filter("rating", ratings.rating_of)


@register.filter(name="percent")
def as_percent(share: float) -> str:
    return f"{percent(share)}%"


@register.filter
def odds(share: float) -> str:
    return str(SURE.label) if share == 1 else as_percent(share)


@register.filter
def how_hard(difficulty: float) -> Words:
    if difficulty < MEDIUM_FROM:
        return phrase("mostly easy")
    return phrase("middling") if difficulty < HARD_FROM else phrase("mostly hard")


@register.filter
def part_url(scope: Scope, part: str) -> str:
    return scope.part_url(part)


@register.simple_tag
def ratings_with_figures() -> tuple[ratings.Rating, ...]:
    return ratings.WITH_FIGURES
