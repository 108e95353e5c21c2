"""One student's own progress. It rests on the tests that their teacher's reports use."""

from dataclasses import dataclass

from analytics.coach.skill_words import SKILL_WORDS, SkillWords
from analytics.learning.davinci.measures import TILE_GUESSES
from analytics.learning.evidence import POSSIBLE, RIGHT, SURE, Outcome
from analytics.learning.exercises import PRACTICE
from analytics.learning.growth import Effort, Growth, halves_of
from analytics.learning.mystic.measures import CODE_GUESSES, SUMS
from analytics.learning.patterns import Pattern
from analytics.learning.skills import Skill, Status
from analytics.reports.letters import Letter
from analytics.reports.profiles import Profile, SkillReport, profiles_in
from analytics.reports.scopes import Scope
from classroom.models import Student

# The height of a plant's flower, in the SVG's own units, with no skill and with all.
SEEDLING = 78
FULL_GROWN = 16


@dataclass(frozen=True)
class Strength:
    words: SkillWords
    times: int


@dataclass(frozen=True)
class Grown:
    words: SkillWords
    # The tops of two plants: for the earlier lessons, and for the later ones.
    before: int
    now: int


@dataclass(frozen=True)
class OwnProgress:
    profile: Profile

    @property
    def right_sums(self) -> int:
        return self.profile.count(SUMS.key, RIGHT.key)

    @property
    def deductions(self) -> int:
        return self._guesses(SURE)

    @property
    def fitting_guesses(self) -> int:
        return self._guesses(POSSIBLE)

    @property
    def puzzles_solved(self) -> int:
        return self.profile.count(PRACTICE.key, RIGHT.key)

    @property
    def has_done_anything(self) -> bool:
        return any((self.right_sums, self.deductions, self.fitting_guesses, self.puzzles_solved))

    @property
    def strengths(self) -> list[Strength]:
        return [
            Strength(SKILL_WORDS[skill.key], self.profile.skills[skill.key].effort.passed)
            for skill in Letter(self.profile).strengths
        ]

    @property
    def grown(self) -> list[Grown]:
        return [_grown(each) for each in self.profile.changes if each.growth == Growth.UP]

    @property
    def next_skill(self) -> Skill | None:
        if focus := self.profile.focus:
            return focus.skill if isinstance(focus, Pattern) else focus
        levels = [each.level for each in self.profile.skills.values()]
        nearly = [each for each in levels if each.status == Status.NEARLY]
        nearly.sort(key=lambda each: (not each.skill.is_math, each.estimate))
        return nearly[0].skill if nearly else None

    @property
    def next_words(self) -> SkillWords | None:
        return SKILL_WORDS[self.next_skill.key] if self.next_skill else None

    def _guesses(self, outcome: Outcome) -> int:
        return sum(
            self.profile.count(each.key, outcome.key) for each in (CODE_GUESSES, TILE_GUESSES)
        )


def progress_of(student: Student) -> OwnProgress:
    (profile,) = profiles_in(Scope(student.school_class, student=student))
    return OwnProgress(profile)


def _grown(report: SkillReport) -> Grown:
    halves = halves_of(report.efforts_in_class)
    assert halves is not None
    return Grown(SKILL_WORDS[report.skill.key], *map(_plant_top, halves))


def _plant_top(effort: Effort) -> int:
    return round(SEEDLING + (FULL_GROWN - SEEDLING) * max(effort.by_skill, 0))
