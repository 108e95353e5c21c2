from django import template
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from analytics.learning.evidence import SURE
from analytics.learning.skills import percent
from analytics.reports import ratings
from analytics.reports.heat_maps import Cell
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
def heat_map_cells(cells: list[Cell | None]) -> str:
    """Not in the template, which takes several times as long over a class's thousand cells."""
    return mark_safe("".join(_cell(each) if each else "<td></td>" for each in cells))


def _cell(cell: Cell) -> str:
    rating, text = cell.rating, cell.text
    if rating.symbol:
        text = format_html(
            '<span role="img" aria-label="{}">{}</span> {}', rating.label, rating.symbol, text
        )
    markup = '<td class="level {}" data-skill="{}"><a href="{}">{}</a></td>'
    return format_html(markup, rating.key, cell.skill.key, cell.url, text)


@register.filter
def part_url(scope: Scope, part: str) -> str:
    return scope.part_url(part)


@register.simple_tag
def ratings_with_figures() -> tuple[ratings.Rating, ...]:
    return ratings.WITH_FIGURES
