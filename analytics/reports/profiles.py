"""One student's skills and patterns, within a scope."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import orjson
from django.db.models import OuterRef, Subquery, TextField
from django.db.models.functions import Cast

from analytics.learning.catalog import GAME_OF, OVERALL, PATTERNS, SKILLS
from analytics.learning.evidence import MISSED
from analytics.learning.growth import Effort, Growth, growth_of
from analytics.learning.mystic.measures import SUMS
from analytics.learning.mystic.skills import ARITHMETIC, NO_SUMS, NOTICING, SUMS_PASSED_UP
from analytics.learning.patterns import Pattern
from analytics.learning.skills import LEAST_WEIGHT, Level, Skill, Status
from analytics.models import Summary
from analytics.reports.scopes import Scope
from classroom.models import ClassSession, SchoolClass, Student
from games.engine.api import JsonObject
from games.engine.phrases import Words, phrase
from games.sql import among

# From this share on, luck explains why right answers have shown so little.
MUCH_LUCK = 0.25


class Lesson(NamedTuple):
    """The fields of a summary that pages read. It is of a lesson, or of a day's work at home."""

    class_session: int
    held_at: datetime
    is_at_home: bool
    counts: JsonObject
    loads: JsonObject
    # These are most of a summary. For a whole class, only each student's last are read.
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
    # Those in the scope that tested it, oldest first.
    lessons: list[Lesson]
    url: str

    @cached_property
    def efforts_in_class(self) -> list[Effort]:
        """Growth is read from these alone, since nobody knows what help there was at home."""
        return [each.effort(self.skill) for each in self.lessons if not each.is_at_home]

    @cached_property
    def effort(self) -> Effort:
        return Effort.total(each.effort(self.skill) for each in self.lessons)

    @property
    def tested(self) -> int:
        """As `effort` has it, and quicker to ask of every skill."""
        return sum(sum(each.counts[self.skill.key].values()) for each in self.lessons)

    @cached_property
    def growth(self) -> Growth:
        return growth_of([self.efforts_in_class])

    @property
    def doubt(self) -> Words:
        """Why nothing can be said yet, or why a run without a slip is not secure."""
        level = self.level
        if level.status == Status.SECURE:
            return ""
        effort = self.effort
        is_flawless = effort.passed == effort.tested
        if level.is_known and not is_flawless:
            return ""
        if level.is_known and level.weight > effort.tested:
            return phrase("earlier work counts too")
        if not is_flawless and level.weight >= LEAST_WEIGHT:
            return phrase("mixed so far")
        if effort.tested >= LEAST_WEIGHT and effort.luck_share >= MUCH_LUCK:
            return phrase("easy to guess")
        if level.is_known and self.skill.family:
            return phrase("similar skills count too")
        return phrase("too few tries")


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
    # With the days of work at home, oldest first.
    lessons: list[Lesson]
    # The scope is all time, but only its last summary was read. Needs are right, and counts not.
    is_latest_only: bool = False

    @property
    def lessons_in_class(self) -> list[Lesson]:
        return [each for each in self.lessons if not each.is_at_home]

    @property
    def days_at_home(self) -> list[Lesson]:
        return [each for each in self.lessons if each.is_at_home]

    @cached_property
    def skills(self) -> dict[str, SkillReport]:
        """Those that were tested, in the catalog's order."""
        return {
            skill.key: SkillReport(
                skill,
                self.lessons[-1].level(skill),
                self._lessons_with[skill.key],
                f"{self.scope.moves_url}topic={skill.key}",
            )
            for subject in self.scope.subjects.values()
            for skill in subject.skills
            if skill.key in self._lessons_with
        }

    @cached_property
    def levels(self) -> dict[str, Level]:
        """Of the games that were played, with skills that only earlier lessons tested."""
        if not self.lessons:
            return {}
        last = self.lessons[-1]
        played = {GAME_OF[key] for key in (last.levels if self.is_latest_only else self.skills)}
        return {
            key: last.level(skill)
            for key, skill in SKILLS.items()
            if GAME_OF[key] in played and key in last.levels
        }

    @cached_property
    def patterns(self) -> list[PatternReport]:
        flagged = self.lessons[-1].patterns if self.lessons else {}
        reports = [self._pattern(PATTERNS[key]) for key in PATTERNS if key in flagged]
        return [
            each
            for each in reports
            if (each.shown or self.is_latest_only)
            and GAME_OF[each.pattern.skill.key] in self.scope.subjects
        ]

    @cached_property
    def tries_no_sums(self) -> bool:
        """They passed up sum after sum, and tried none: in their latest lesson, or ever."""
        if NOTICING.key not in self.levels:
            return False
        if ARITHMETIC.key not in self.levels:
            return self.levels[NOTICING.key].weight >= SUMS_PASSED_UP
        counts = self.lessons[-1].counts
        passed_up: int = counts.get(NOTICING.key, {}).get(MISSED.key, 0)
        return passed_up >= SUMS_PASSED_UP and SUMS.key not in counts

    @cached_property
    def needs(self) -> list[Level]:
        """Math first, then the weakest. Choices come only when there is nothing else to work on."""
        weak = [each for each in self.levels.values() if each.status == Status.NEEDS_HELP]
        errors = [each for each in weak if not each.skill.is_choice]
        if self.tries_no_sums:
            errors.append(replace(self.levels[NOTICING.key], skill=NO_SUMS))
        if not errors:
            return [] if self.patterns else sorted(weak, key=lambda each: each.estimate)[:1]
        errors.sort(key=lambda each: (not each.skill.is_math, each.estimate))
        # A game's overall figure says less than any finer skill that explains it.
        explained = {GAME_OF[each.skill.key] for each in errors if each.skill.family}
        return [
            each
            for each in errors
            if each.skill not in OVERALL or GAME_OF[each.skill.key] not in explained
        ]

    @property
    def focus(self) -> Pattern | Skill | None:
        """The one thing to start with: math comes first, and a pattern before a skill."""
        found: list[Pattern | Skill] = [each.pattern for each in self.patterns]
        found += [each.skill for each in self.needs]
        return min(found, key=lambda each: not each.is_math, default=None)

    @property
    def overall(self) -> list[SkillReport]:
        return [self.skills[skill.key] for skill in OVERALL if skill.key in self.skills]

    @cached_property
    def changes(self) -> list[SkillReport]:
        """Overall figures only: among many skills, some would seem to change by chance."""
        return [each for each in self.overall if each.growth.is_clear]

    def count(self, indicator_key: str, outcome_key: str) -> int:
        lessons = self._lessons_with.get(indicator_key, ())
        return sum(each.counts[indicator_key].get(outcome_key, 0) for each in lessons)

    def level_url(self, skill: Skill) -> str:
        """The moves that a level rests on, which may go back before the scope."""
        return f"{self._all_moves_url}topic={skill.key}"

    @cached_property
    def _all_moves_url(self) -> str:
        return self.scope.until_its_end().moves_url

    @cached_property
    def _lessons_with(self) -> dict[str, list[Lesson]]:
        """By an indicator's key. A lesson has few of the many indicators."""
        found = defaultdict(list)
        for lesson in self.lessons:
            for key in lesson.counts:
                found[key].append(lesson)
        return dict(found)

    def _pattern(self, pattern: Pattern) -> PatternReport:
        counts = [self.count(pattern.key, outcome.key) for outcome in pattern.outcomes]
        return PatternReport(
            pattern, counts[0], sum(counts), f"{self.scope.moves_url}topic={pattern.key}"
        )


def profiles_in(scope: Scope) -> list[Profile]:
    """One for each student, by name, whether or not they played."""
    lessons = _lessons_by_student(scope)
    of_those_gone = scope.summaries().filter(student__in=scope.moved_away)
    for student_id in of_those_gone.resting_on_later_work_elsewhere().values_list(
        "student", flat=True
    ):
        lessons[student_id] = [each.with_counts_only() for each in lessons[student_id]]
    return [Profile(scope.of(each), each, lessons[each.pk]) for each in scope.students]


def _lessons_by_student(scope: Scope) -> dict[int, list[Lesson]]:
    """A class's year has thousands of summaries, so no more is read of each than pages need."""
    texts = _text("counts", "loads")
    rows = list(scope.summaries().values_list("pk", "student", "class_session", *texts))
    held = ClassSession.objects.filter(pk__in=among({row[2] for row in rows}))
    sessions = {
        session_id: (began, is_at_home)
        for session_id, began, is_at_home in held.values_list(
            "pk", "started_at", "is_home_practice"
        )
    }
    # A session may have been erased since the first query.
    rows = [row for row in rows if row[2] in sessions]
    rows.sort(key=lambda row: (sessions[row[2]][0], row[2]))
    last_ids = {student_id: pk for pk, student_id, *_ in rows}.values()
    wanted = [row[0] for row in rows] if scope.student else list(last_ids)
    found = Summary.objects.filter(pk__in=among(wanted))
    estimates = {
        pk: (orjson.loads(levels), orjson.loads(patterns))
        for pk, levels, patterns in found.values_list("pk", *_text("levels", "patterns"))
    }
    if len(estimates) < len(wanted):
        # The worker has replaced a summary since the first query.
        return _lessons_by_student(scope)

    lessons = defaultdict(list)
    for pk, student_id, session_id, counts, loads in rows:
        decoded = orjson.loads(counts), orjson.loads(loads), *estimates.get(pk, ({}, {}))
        lessons[student_id].append(Lesson(session_id, *sessions[session_id], *decoded))
    return lessons


def latest_profiles(classes: Sequence[SchoolClass]) -> dict[int, list[Profile]]:
    """Where each current student stands now, by the class's id. It reads one summary of each."""
    own = Summary.objects.filter(student=OuterRef("pk"))
    # A summary's time is its session's, which is the cheaper to read.
    newest_first = own.order_by("-class_session__started_at", "-class_session")
    current = Student.objects.in_classes(classes).filter(archived_at=None)
    last_ids = current.values_list(Subquery(newest_first.values("pk")[:1]))
    rows = Summary.objects.filter(pk__in=last_ids).values_list(
        "student",
        "class_session",
        "held_at",
        "class_session__is_home_practice",
        *_text("counts", "loads", "levels", "patterns"),
    )
    lessons = {
        student_id: [Lesson(session_id, held_at, is_at_home, *map(orjson.loads, texts))]
        for student_id, session_id, held_at, is_at_home, *texts in rows
    }
    scopes = {each.pk: Scope(each) for each in classes}
    found: dict[int, list[Profile]] = {class_id: [] for class_id in scopes}
    for class_id, student in Student.objects.filter(archived_at=None).by_class(classes):
        scope = scopes[class_id].of(student)
        profile = Profile(scope, student, lessons.get(student.pk, []), is_latest_only=True)
        found[class_id].append(profile)
    return found


def skills_among(profiles: Sequence[Profile]) -> list[Skill]:
    return [skill for key, skill in SKILLS.items() if any(key in each.skills for each in profiles)]


def _text(*fields: str) -> list[Cast]:
    """orjson decodes a year's summaries several times faster than a JSONField does."""
    return [Cast(name, TextField()) for name in fields]
