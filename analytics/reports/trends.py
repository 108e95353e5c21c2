"""A skill from lesson to lesson, with its band, and the shapes that draw it."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean

from analytics.learning.growth import Effort, Growth, growth_of
from analytics.learning.skills import Level, Skill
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
    """For several students, each point is the mean of those whom that lesson tested."""
    skill = reports[0].skill
    by_session: dict[int, list[Lesson]] = defaultdict(list)
    for lesson in sorted(
        (each for report in reports for each in report.lessons), key=lambda each: each.held_at
    ):
        by_session[lesson.class_session].append(lesson)
    url = f"{scope.moves_url}topic={skill.key}"
    points = [
        Point(
            lessons[0].held_at,
            *_mean_band([each.level(skill) for each in lessons]),
            Effort.total(each.effort(skill) for each in lessons),
            f"{url}&lesson={session_id}",
            x=round(WIDTH * (index + 0.5) / len(by_session)),
        )
        for index, (session_id, lessons) in enumerate(by_session.items())
    ]
    return Trend(skill, growth_of(report.efforts for report in reports), points, url)


def _mean_band(levels: Sequence[Level]) -> tuple[float, float, float]:
    mean = fmean(each.estimate for each in levels)
    below = math.hypot(*(each.estimate - each.low for each in levels)) / len(levels)
    above = math.hypot(*(each.high - each.estimate for each in levels)) / len(levels)
    return mean - below, mean, mean + above


def _y(share: float) -> int:
    return round(HEIGHT * (1 - share))
