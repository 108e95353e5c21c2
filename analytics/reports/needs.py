"""Whom to help with what."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from analytics.learning.patterns import Pattern
from analytics.learning.skills import Skill, percent
from analytics.reports.profiles import Profile
from classroom.models import Student
from games.engine.phrases import Words, counted, phrase


@dataclass(frozen=True)
class Case:
    student: Student
    # Such as "about 40%".
    figure: Words
    url: str


@dataclass(frozen=True)
class Need:
    indicator: Pattern | Skill
    cases: list[Case]

    @property
    def is_pattern(self) -> bool:
        return isinstance(self.indicator, Pattern)

    @property
    def is_choice(self) -> bool:
        return isinstance(self.indicator, Skill) and self.indicator.is_choice


def needs_among(profiles: Sequence[Profile]) -> list[Need]:
    """Errors before choices, and the most widespread first."""
    cases: dict[Pattern | Skill, list[Case]] = defaultdict(list)
    for profile in profiles:
        for each in profile.patterns:
            figure = counted(
                "{shown} in {count} chance",
                "{shown} in {count} chances",
                each.chances,
                shown=each.shown,
            )
            cases[each.pattern].append(Case(profile.student, figure, each.url))
        for weak in profile.needs:
            url = f"{profile.scope.until_its_end().moves_url}topic={weak.skill.key}"
            figure = phrase("about {percent}%", percent=percent(weak.estimate))
            cases[weak.skill].append(Case(profile.student, figure, url))
    needs = [Need(indicator, found) for indicator, found in cases.items()]
    # Among equals a pattern comes first, since it may explain the weak skills.
    return sorted(needs, key=lambda need: (need.is_choice, -len(need.cases), not need.is_pattern))
