"""Whom to help with what."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from analytics.learning.patterns import Pattern
from analytics.learning.skills import Skill, percent
from analytics.reports.profiles import Profile
from classroom.models import Student


@dataclass(frozen=True)
class Case:
    student: Student
    # Such as "about 40%".
    figure: str
    url: str


@dataclass(frozen=True)
class Need:
    topic: Pattern | Skill
    cases: list[Case]

    @property
    def is_pattern(self) -> bool:
        return isinstance(self.topic, Pattern)

    @property
    def is_choice(self) -> bool:
        return isinstance(self.topic, Skill) and self.topic.is_choice


def needs_among(profiles: Sequence[Profile]) -> list[Need]:
    """Errors before choices, and the most widespread first."""
    cases: dict[Pattern | Skill, list[Case]] = defaultdict(list)
    for profile in profiles:
        for each in profile.patterns:
            cases[each.pattern].append(
                Case(profile.student, f"{each.shown} in {each.chances} chances", each.url)
            )
        for weak in profile.needs:
            url = f"{profile.scope.until_its_end().moves_url}topic={weak.skill.key}"
            cases[weak.skill].append(Case(profile.student, f"about {percent(weak.estimate)}%", url))
    needs = [Need(topic, found) for topic, found in cases.items()]
    # Among equals a pattern comes first, since it may explain the weak skills.
    return sorted(needs, key=lambda need: (need.is_choice, -len(need.cases), not need.is_pattern))
