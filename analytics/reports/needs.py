"""Whom to help with what, and in which groups."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from analytics.learning.catalog import GAME_OF, SUBJECTS
from analytics.learning.patterns import Pattern
from analytics.learning.skills import Skill, Status
from analytics.reports.profiles import Profile
from classroom import presets
from classroom.models import Student
from games.engine.api import AnyGame, Preset


@dataclass(frozen=True)
class Case:
    student: Student
    # Such as "3 of 9 right".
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


@dataclass(frozen=True)
class Group:
    # As classroom.presets.every_preset has it.
    key: str
    game: AnyGame
    preset: Preset
    # Each student, with why they are in it.
    members: list[tuple[Student, str]]

    @property
    def field_value(self) -> str:
        return f"{self.key}={','.join(str(student.pk) for student, _ in self.members)}"


def needs_among(profiles: Sequence[Profile]) -> list[Need]:
    """Errors before choices, and the most widespread first."""
    cases: dict[Pattern | Skill, list[Case]] = defaultdict(list)
    for profile in profiles:
        for each in profile.patterns:
            cases[each.pattern].append(
                Case(profile.student, f"{each.shown} in {each.chances} chances", each.url)
            )
        for weak in profile.needs:
            figure = f"{weak.effort.passed} of {weak.effort.tested} {weak.skill.outcomes[0].label}"
            cases[weak.skill].append(Case(profile.student, figure, weak.url))
    needs = [Need(topic, found) for topic, found in cases.items()]
    return sorted(needs, key=lambda need: (need.is_choice, -len(need.cases), need.topic.key))


def groups_among(profiles: Sequence[Profile], age: int | None) -> list[Group]:
    """Everyone who has played is in one group. Those who need help come first."""
    members: dict[str, list[tuple[Student, str]]] = defaultdict(list)
    for profile in sorted(profiles, key=lambda each: each.focus is None):
        if profile.overall or profile.focus:
            key, reason = _next_step(profile, age)
            members[key].append((profile.student, reason))
    offered = presets.every_preset()
    return [Group(key, *offered[key], found) for key, found in members.items()]


def _next_step(profile: Profile, age: int | None) -> tuple[str, str]:
    if focus := profile.focus:
        skill = focus.skill if isinstance(focus, Pattern) else focus
        return f"{GAME_OF[skill.key]}:{skill.preset}", focus.title.lower()
    weakest = min(profile.overall, key=lambda each: each.level.estimate)
    game = GAME_OF[weakest.skill.key]
    if weakest.level.status != Status.SECURE:
        return f"{game}:{weakest.skill.preset}", "more practice"
    harder = [f"{game}:{key}" for key in SUBJECTS[game].stretch]
    offered = presets.every_preset()
    suitable = (key for key in harder if age is None or offered[key][1].youngest <= age)
    return next(suitable, harder[-1]), "ready for more"
