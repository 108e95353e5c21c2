"""Students by skills: math first, and then each game's own skills."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from analytics.learning.catalog import GAME_OF
from analytics.learning.skills import Skill
from analytics.reports.profiles import Profile, skills_among
from analytics.reports.ratings import Rating, figure_of, rating_of
from games.engine.catalog import GAMES


class Cell(NamedTuple):
    skill: Skill
    rating: Rating
    # The figure, or else a word or two in its place.
    text: str
    url: str


@dataclass(frozen=True)
class HeatMap:
    key: str
    title: str
    skills: list[Skill]
    # A cell is None where the skill was not tested.
    rows: list[tuple[Profile, list[Cell | None]]]


def heat_maps_of(profiles: Sequence[Profile]) -> list[HeatMap]:
    tested = skills_among(profiles)
    parts = [("math", _("Math"), [skill for skill in tested if skill.is_math])]
    for key, game in GAMES.items():
        title = _("Game skills in %(game)s") % {"game": game.title}
        skills = [skill for skill in tested if GAME_OF[skill.key] == key and not skill.is_math]
        parts.append((key, title, skills))
    return [
        HeatMap(key, title, skills, [(each, _cells(each, skills)) for each in profiles])
        for key, title, skills in parts
        if skills
    ]


def _cells(profile: Profile, skills: list[Skill]) -> list[Cell | None]:
    return [_cell(profile, skill) if skill.key in profile.skills else None for skill in skills]


def _cell(profile: Profile, skill: Skill) -> Cell:
    report = profile.skills[skill.key]
    rating = rating_of(report.level)
    words = rating.label if report.level.is_known else report.doubt
    return Cell(skill, rating, figure_of(report.level) or str(words), profile.level_url(skill))
