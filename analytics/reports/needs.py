"""Whom to help with what."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from analytics.learning.mystic.skills import NO_SUMS
from analytics.learning.patterns import SHOWN, Pattern
from analytics.learning.skills import Level, Skill
from analytics.reports.profiles import Profile, latest_profiles
from analytics.reports.ratings import figure_of, rating_of
from classroom.common.insights import TopNeed
from classroom.models import SchoolClass, Student
from games.engine.phrases import Words, counted


@dataclass(frozen=True)
class Case:
    profile: Profile
    indicator: Pattern | Skill
    # None for a pattern.
    level: Level | None = None

    @property
    def student(self) -> Student:
        return self.profile.student

    @property
    def figure(self) -> Words:
        """Such as "40%" or "3 times"."""
        if self.level is None:
            times = self.profile.count(self.indicator.key, SHOWN.key)
            return counted("{count} time", "{count} times", times)
        if self.indicator is NO_SUMS:
            return ""
        return figure_of(self.level) or rating_of(self.level).label

    @property
    def url(self) -> str:
        if self.level is None:
            return f"{self.profile.scope.moves_url}topic={self.indicator.key}&outcome={SHOWN.key}"
        return self.profile.level_url(self.level.skill)

    @property
    def estimate(self) -> float:
        return self.level.estimate if self.level else 0

    @property
    def is_in_scope(self) -> bool:
        """False for a weak skill that only earlier lessons tested."""
        profile = self.profile
        return self.level is None or profile.is_latest_only or self.indicator.key in profile.skills


@dataclass(frozen=True)
class Need:
    indicator: Pattern | Skill
    # The weakest first.
    cases: list[Case]

    @property
    def is_pattern(self) -> bool:
        return isinstance(self.indicator, Pattern)

    @property
    def skill(self) -> Skill:
        """The one whose practice addresses it."""
        return self.indicator.skill if isinstance(self.indicator, Pattern) else self.indicator

    @property
    def is_choice(self) -> bool:
        return self.skill.is_choice and not self.skill.is_math

    @property
    def needs_explaining(self) -> bool:
        """Its title alone would not say what is wrong."""
        return self.is_pattern or self.indicator is NO_SUMS or not self.skill.is_math


def needs_among(profiles: Sequence[Profile]) -> list[Need]:
    """The most pressing first."""
    cases: dict[Pattern | Skill, list[Case]] = defaultdict(list)
    for profile in profiles:
        for each in profile.patterns:
            cases[each.pattern].append(Case(profile, each.pattern))
        for weak in profile.needs:
            cases[weak.skill].append(Case(profile, weak.skill, weak))
    needs = [
        Need(indicator, sorted(found, key=lambda case: case.estimate))
        for indicator, found in cases.items()
    ]
    return sorted(needs, key=_rank)


def _rank(need: Need) -> tuple[bool, bool, int, int, float, str]:
    return (
        not need.skill.is_math,
        need.is_choice,
        -sum(case.is_in_scope for case in need.cases),
        -len(need.cases),
        # Among equals a pattern comes first, since it may explain the weak skills.
        need.cases[0].estimate,
        need.indicator.key,
    )


def top_needs(classes: Sequence[SchoolClass]) -> dict[int, TopNeed]:
    """What each class's progress page opens with. A class without a need is left out."""
    found = {}
    for class_id, profiles in latest_profiles(classes).items():
        if needs := needs_among(profiles):
            names = [case.student.label for case in needs[0].cases]
            found[class_id] = TopNeed(needs[0].indicator.title, names)
    return found
