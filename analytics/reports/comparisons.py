"""Classes side by side, by skill."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from analytics.learning.catalog import SKILLS
from analytics.learning.skills import Skill, Status
from analytics.reports.profiles import Profile, latest_profiles
from analytics.reports.scopes import Scope
from classroom.models import SchoolClass

_IN_A_BAR = (Status.SECURE, Status.NEARLY, Status.NEEDS_HELP)


class Segment(NamedTuple):
    status: Status
    # In students, from the bar's start.
    start: int
    length: int


@dataclass(frozen=True)
class Standing:
    """How one class stands in one skill."""

    students: Counter[Status]
    url: str

    @property
    def tested(self) -> int:
        return self.students.total()

    @property
    def secure(self) -> int:
        return self.students[Status.SECURE]

    @property
    def need_help(self) -> int:
        return self.students[Status.NEEDS_HELP]

    @property
    def judged(self) -> int:
        return self.tested - self.students[Status.UNKNOWN]

    @property
    def segments(self) -> list[Segment]:
        found, start = [], 0
        for status in _IN_A_BAR:
            if length := self.students[status]:
                found.append(Segment(status, start, length))
                start += length
        return found


class Row(NamedTuple):
    skill: Skill
    # One for each class.
    standings: list[Standing]


def comparison_of(classes: Sequence[SchoolClass]) -> list[Row]:
    """The skills that any of them has been tested in. Choices are left out."""
    profiles = latest_profiles(classes)
    urls = {each.pk: Scope(each).moves_url for each in classes}
    rows = [
        Row(skill, [_standing(skill, profiles[each.pk], urls[each.pk]) for each in classes])
        for skill in SKILLS.values()
        if not skill.is_choice
    ]
    return [row for row in rows if any(each.tested for each in row.standings)]


def _standing(skill: Skill, profiles: Sequence[Profile], moves_url: str) -> Standing:
    levels = (each.levels[skill.key] for each in profiles if skill.key in each.levels)
    return Standing(Counter(level.status for level in levels), f"{moves_url}topic={skill.key}")
