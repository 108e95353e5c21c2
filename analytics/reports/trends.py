"""A skill from lesson to lesson, with its band, and the shapes that draw it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from analytics.learning.growth import Effort, Growth, growth_of
from analytics.learning.skills import LEAST_WEIGHT, Skill
from analytics.reports.profiles import Lesson, SkillReport
from analytics.reports.scopes import Scope

# The plot's area, in the SVG's own units.
WIDTH = 400
HEIGHT = 150


@dataclass(frozen=True)
class Point:
    held_at: datetime
    low: float
    estimate: float
    high: float
    is_known: bool
    effort: Effort
    url: str
    x: int

    @property
    def y(self) -> int:
        return _y(self.estimate)


@dataclass(frozen=True)
class Trend:
    skill: Skill
    growth: Growth
    points: list[Point]
    url: str

    @property
    def line(self) -> str:
        return " ".join(f"{x},{_y(each.estimate)}" for x, each in self._drawn)

    @property
    def band(self) -> str:
        top = [f"{x},{_y(each.high)}" for x, each in self._drawn]
        bottom = [f"{x},{_y(each.low)}" for x, each in reversed(self._drawn)]
        return " ".join(top + bottom)

    @property
    def _drawn(self) -> list[tuple[int, Point]]:
        if len(self.points) > 1:
            return [(each.x, each) for each in self.points]
        # One lesson still needs some width for its band.
        return [(self.points[0].x + step, self.points[0]) for step in (-30, 30)]


def trend_of(scope: Scope, reports: Sequence[SkillReport]) -> Trend:
    skill = reports[0].skill
    by_session: dict[int, list[Lesson]] = defaultdict(list)
    every_lesson = (lesson for report in reports for lesson in report.lessons)
    for lesson in sorted(every_lesson, key=lambda each: each.held_at):
        by_session[lesson.class_session].append(lesson)
    url = f"{scope.moves_url}topic={skill.key}"
    points = []
    for index, (session_id, lessons) in enumerate(by_session.items()):
        effort = Effort.total(each.effort(skill) for each in lessons)
        if scope.student:
            level = lessons[0].level(skill)
            band, is_known = (level.low, level.estimate, level.high), level.is_known
        else:
            # Students' estimates all start alike, so their mean would rise with no learning.
            band, is_known = effort.band, effort.tested - effort.luck >= LEAST_WEIGHT
        x = round(WIDTH * (index + 0.5) / len(by_session))
        moves_url = f"{url}&lesson={session_id}"
        points.append(Point(lessons[0].held_at, *band, is_known, effort, moves_url, x))
    return Trend(skill, growth_of(report.efforts for report in reports), points, url)


def _y(share: float) -> int:
    return round(HEIGHT * (1 - share))
