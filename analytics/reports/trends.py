"""A skill from lesson to lesson, with its likely range, and the shapes that draw it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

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
    is_at_home: bool
    low: float
    estimate: float
    high: float
    is_known: bool
    effort: Effort
    url: str

    @property
    def y(self) -> int:
        return _y(self.estimate)


@dataclass(frozen=True)
class Trend:
    skill: Skill
    growth: Growth
    # With the days of work at home, oldest first.
    points: list[Point]
    url: str
    is_of_class: bool

    @cached_property
    def lessons(self) -> list[Point]:
        return [each for each in self.points if not each.is_at_home]

    @cached_property
    def days_at_home(self) -> list[Point]:
        return [each for each in self.points if each.is_at_home]

    @property
    def effort_at_home(self) -> Effort:
        return Effort.total(each.effort for each in self.days_at_home)

    @cached_property
    def plotted(self) -> list[tuple[int, Point]]:
        """Each with its x. A day at home may be one child's, so a class's line leaves it out."""
        shown = self.lessons if self.is_of_class else self.points
        return [(round(WIDTH * (at + 0.5) / len(shown)), each) for at, each in enumerate(shown)]

    @property
    def first(self) -> Point:
        return self.plotted[0][1]

    @property
    def latest(self) -> Point:
        return self.plotted[-1][1]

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
        if len(self.plotted) > 1:
            return self.plotted
        # One lesson still needs some width for its band.
        return [(x + step, point) for x, point in self.plotted for step in (-30, 30)]


def trend_of(scope: Scope, reports: Sequence[SkillReport]) -> Trend:
    skill = reports[0].skill
    by_session: dict[int, list[Lesson]] = defaultdict(list)
    for report in reports:
        for lesson in report.lessons:
            by_session[lesson.class_session].append(lesson)
    url = f"{scope.moves_url}topic={skill.key}"
    points = []
    for lessons in sorted(by_session.values(), key=lambda each: each[0].held_at):
        effort, first = Effort.total(each.effort(skill) for each in lessons), lessons[0]
        if scope.student:
            level = first.level(skill)
            band, is_known = (level.low, level.estimate, level.high), level.is_known
        else:
            # Students' estimates all start alike, so their mean would rise with no learning.
            band, is_known = effort.band, effort.tested - effort.luck >= LEAST_WEIGHT
        moves_url = f"{url}&lesson={first.class_session}"
        points.append(Point(first.held_at, first.is_at_home, *band, is_known, effort, moves_url))
    growth = growth_of(report.efforts_in_class for report in reports)
    return Trend(skill, growth, points, url, is_of_class=scope.student is None)


def _y(share: float) -> int:
    return round(HEIGHT * (1 - share))
