"""One student's skills and patterns, within a scope."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import orjson
from django.db.models import TextField
from django.db.models.functions import Cast

from analytics.learning.catalog import GAME_OF, OVERALL, PATTERNS, SKILLS
from analytics.learning.growth import Effort, Growth, growth_of
from analytics.learning.patterns import Pattern
from analytics.learning.skills import Level, Skill, Status
from analytics.reports.scopes import Scope
from classroom.models import Student
from games.engine.api import JsonObject


class Lesson(NamedTuple):
    """The fields of a summary that pages read."""

    class_session: int
    held_at: datetime
    counts: JsonObject
    loads: JsonObject
    levels: JsonObject
    patterns: JsonObject

    def effort(self, skill: Skill) -> Effort:
        counts = self.counts[skill.key]
        passed = counts.get(skill.outcomes[0].key, 0)
        return Effort(sum(counts.values()), passed, *self.loads[skill.key])

    def level(self, skill: Skill) -> Level:
        return Level(skill, *self.levels[skill.key])

    def with_counts_only(self) -> "Lesson":
        """A level with no weight is shown as unknown."""
        return self._replace(levels=dict.fromkeys(self.levels, (0, 1, 0)), patterns={})


@dataclass(frozen=True)
class SkillReport:
    """The level is as of the scope's last lesson, and so rests on earlier lessons too."""

    skill: Skill
    level: Level
    # The lessons in the scope that tested it, oldest first.
    lessons: list[Lesson]
    url: str

    @cached_property
    def efforts(self) -> list[Effort]:
        return [lesson.effort(self.skill) for lesson in self.lessons]

    @cached_property
    def effort(self) -> Effort:
        return Effort.total(self.efforts)

    @cached_property
    def growth(self) -> Growth:
        return growth_of([self.efforts])


@dataclass(frozen=True)
class PatternReport:
    pattern: Pattern
    # Within the scope.
    shown: int
    chances: int
    url: str


@dataclass(frozen=True)
class Profile:
    scope: Scope
    student: Student
    lessons: list[Lesson]

    @cached_property
    def skills(self) -> dict[str, SkillReport]:
        """Those that were tested, in the catalog's order."""
        found = {}
        for subject in self.scope.subjects.values():
            for skill in subject.skills:
                if tested := [each for each in self.lessons if skill.key in each.counts]:
                    url = f"{self.scope.moves_url}topic={skill.key}"
                    found[skill.key] = SkillReport(
                        skill, self.lessons[-1].level(skill), tested, url
                    )
        return found

    @cached_property
    def patterns(self) -> list[PatternReport]:
        flagged = self.lessons[-1].patterns if self.lessons else {}
        reports = [self._pattern(PATTERNS[key]) for key in PATTERNS if key in flagged]
        return [
            each
            for each in reports
            if each.shown and GAME_OF[each.pattern.skill.key] in self.scope.subjects
        ]

    @cached_property
    def needs(self) -> list[Level]:
        """The weakest first. Choices come only when there is no error to work on."""
        weak = [each for each in self._levels() if each.status == Status.NEEDS_HELP]
        weak.sort(key=lambda each: each.estimate)
        errors = [each for each in weak if not each.skill.is_choice]
        if not errors:
            return [] if self.patterns else weak[:1]
        # A game's overall figure says less than any finer skill that explains it.
        explained = {GAME_OF[each.skill.key] for each in errors if each.skill.family}
        return [
            each
            for each in errors
            if each.skill not in OVERALL or GAME_OF[each.skill.key] not in explained
        ]

    @property
    def focus(self) -> Pattern | Skill | None:
        """The one thing to start with."""
        if self.patterns:
            return self.patterns[0].pattern
        return self.needs[0].skill if self.needs else None

    @property
    def overall(self) -> list[SkillReport]:
        return [self.skills[skill.key] for skill in OVERALL if skill.key in self.skills]

    @property
    def changes(self) -> list[SkillReport]:
        """Overall figures only: among many skills, some would seem to change by chance."""
        return [each for each in self.overall if each.growth.is_clear]

    def count(self, indicator_key: str, outcome_key: str) -> int:
        return sum(each.counts.get(indicator_key, {}).get(outcome_key, 0) for each in self.lessons)

    def _levels(self) -> list[Level]:
        """Of the games that were played, with skills that only earlier lessons tested."""
        played = {GAME_OF[key] for key in self.skills}
        return [
            self.lessons[-1].level(skill)
            for key, skill in SKILLS.items()
            if GAME_OF[key] in played and key in self.lessons[-1].levels
        ]

    def _pattern(self, pattern: Pattern) -> PatternReport:
        counts = [self.count(pattern.key, outcome.key) for outcome in pattern.outcomes]
        return PatternReport(
            pattern, counts[0], sum(counts), f"{self.scope.moves_url}topic={pattern.key}"
        )


def profiles_in(scope: Scope) -> list[Profile]:
    """One for each student, by name, whether or not they played."""
    lessons = defaultdict(list)
    in_order = scope.summaries().order_by("held_at", "class_session")
    # As text, since orjson decodes a year's summaries several times faster than a JSONField.
    as_text = [Cast(name, TextField()) for name in Lesson._fields[2:]]
    rows = in_order.values_list("student", "class_session", "held_at", *as_text)
    for student_id, session_id, held_at, *texts in rows:
        lessons[student_id].append(Lesson(session_id, held_at, *map(orjson.loads, texts)))
    of_those_gone = scope.summaries().filter(student__in=scope.moved_away)
    for student_id in of_those_gone.resting_on_later_work_elsewhere().values_list(
        "student", flat=True
    ):
        lessons[student_id] = [each.with_counts_only() for each in lessons[student_id]]
    return [Profile(scope.of(each), each, lessons[each.pk]) for each in scope.students]


def skills_among(profiles: list[Profile]) -> list[Skill]:
    return [skill for key, skill in SKILLS.items() if any(key in each.skills for each in profiles)]
