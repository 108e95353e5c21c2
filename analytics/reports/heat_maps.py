"""Students by skills, for each game."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from analytics.learning.catalog import GAME_OF
from analytics.learning.skills import Skill, Status
from analytics.reports.profiles import Profile, SkillReport, skills_among
from games.engine.api import AnyGame
from games.engine.catalog import GAMES


@dataclass(frozen=True)
class Cell:
    """Its words come ready, as translating them in each of 500 cells would slow the page."""

    skill: Skill
    report: SkillReport | None
    status: str = ""
    count: str = ""


@dataclass(frozen=True)
class HeatMap:
    game: AnyGame
    skills: list[Skill]
    rows: list[tuple[Profile, list[Cell]]]


def heat_maps_of(profiles: list[Profile]) -> list[HeatMap]:
    statuses = {status: str(status.label) for status in Status}
    count = _("%(passed)s of %(tested)s")

    def cell(skill: Skill, profile: Profile) -> Cell:
        report = profile.skills.get(skill.key)
        if report is None:
            return Cell(skill, None)
        return Cell(skill, report, statuses[report.level.status], count % report.effort._asdict())

    tested = skills_among(profiles)
    maps = []
    for key, game in GAMES.items():
        if skills := [skill for skill in tested if GAME_OF[skill.key] == key]:
            rows = [(each, [cell(skill, each) for skill in skills]) for each in profiles]
            maps.append(HeatMap(game, skills, rows))
    return maps
