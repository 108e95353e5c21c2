"""What a parent is told."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from django.db.models import F, Window
from django.db.models.functions import RowNumber
from django.utils.html import escape
from django.utils.translation import get_language

from analytics.learning.catalog import GAME_OF, OVERALL
from analytics.learning.mystic.skills import NOTICING
from analytics.learning.patterns import Pattern
from analytics.learning.skills import Level, Skill, Status
from analytics.reports.profiles import Profile, SkillReport
from analytics.reports.ratings import Rating, rating_of
from analytics.reports.scopes import Scope
from classroom.assignments.progress import Progress, progress_in
from classroom.models import Task
from games.engine.phrases import Words, phrase

MOST_NAMED = 2
MOST_CHECKS = 2
# As many as leave the letter on one page.
MOST_SKILLS_LISTED = 16


@dataclass(frozen=True)
class Letter:
    profile: Profile
    # Their latest, in the order in which they were given.
    checks: Sequence[Progress] = ()

    @cached_property
    def strengths(self) -> list[Skill]:
        """Each game's most advanced secure skill, if no error puts it in doubt."""
        doubted = {each.pattern.skill for each in self.profile.patterns}
        doubted |= {each for each in OVERALL if GAME_OF[each.key] in self._games_with_errors}
        secure = [each.skill for each in self._known if each.status == Status.SECURE]
        # The last of a game wins. A family is listed from simple to advanced, and says most.
        secure.sort(key=lambda skill: (skill.is_math, not skill.is_choice, bool(skill.family)))
        by_game = {GAME_OF[skill.key]: skill for skill in secure if skill not in doubted}
        return list(by_game.values())[:MOST_NAMED]

    @property
    def next_steps(self) -> list[Skill]:
        return [each.skill for each in self.profile.needs[:MOST_NAMED]]

    @property
    def able_to(self) -> Words:
        return _both(self.strengths)

    @property
    def learning_to(self) -> Words:
        return _both(self.next_steps)

    @cached_property
    def most_practiced(self) -> SkillReport | None:
        """Its count is true and specific, however little can be estimated yet."""

        def rank(report: SkillReport) -> tuple[bool, bool, bool]:
            return not report.skill.is_choice, report.skill.is_math, report.skill not in OVERALL

        reports = self.profile.skills.values()
        best = max(map(rank, reports), default=None)
        # Counting a year's answers is slow, so only those that could win are counted.
        candidates = [each for each in reports if rank(each) == best]
        return max(candidates, key=lambda each: each.tested, default=None)

    @property
    def to_try_at_home(self) -> Pattern | Skill | None:
        return self.profile.focus or (self.most_practiced.skill if self.most_practiced else None)

    @property
    def skills(self) -> list[tuple[str, str]]:
        """Math first. Of too many, those that were tested most recently."""
        by_worth = sorted(
            self._judged, key=lambda each: (each.skill.is_math, each.lessons[-1].held_at)
        )
        kept = {each.skill for each in by_worth[-MOST_SKILLS_LISTED:]}
        levels = [each.level for each in self._judged if each.skill in kept]
        return [_row(each) for each in sorted(levels, key=lambda each: not each.skill.is_math)]

    @property
    def is_shortened(self) -> bool:
        return len(self._judged) > MOST_SKILLS_LISTED

    @property
    def choices(self) -> list[tuple[str, str]]:
        """Trying no sum at all is more than a choice, and the letter says so in its own words."""
        said_above = NOTICING if self.profile.tries_no_sums else None
        levels = [each for each in self._known if each.skill.is_choice]
        return [_row(each) for each in levels if each.skill is not said_above]

    @property
    def undecided(self) -> int:
        return len(self.profile.skills) - len(self._known)

    @cached_property
    def _judged(self) -> list[SkillReport]:
        reports = self.profile.skills.values()
        return [each for each in reports if each.level.is_known and not each.skill.is_choice]

    @cached_property
    def _known(self) -> list[Level]:
        return [each.level for each in self.profile.skills.values() if each.level.is_known]

    @cached_property
    def _games_with_errors(self) -> set[str]:
        skills = [each.pattern.skill for each in self.profile.patterns]
        skills += [each.skill for each in self.profile.needs if not each.skill.is_choice]
        return {GAME_OF[skill.key] for skill in skills}


def letters_for(scope: Scope, profiles: Sequence[Profile]) -> list[Letter]:
    finished = scope.assigned_work().filter(
        assignment__task=Task.CHECK, is_excused=False, answers__gte=F("assignment__amount")
    )
    from_last = Window(RowNumber(), partition_by="student", order_by="-pk")
    latest = finished.annotate(from_last=from_last).filter(from_last__lte=MOST_CHECKS)
    checks = defaultdict(list)
    for each in progress_in(latest):
        checks[each.work.student_id].append(each)
    return [Letter(each, checks[each.student.pk]) for each in profiles]


def _row(level: Level) -> tuple[str, str]:
    """Its words come ready, as a template takes long over a class's thousand rows."""
    return words_of_row(level.skill, rating_of(level), get_language())


@cache
def words_of_row(skill: Skill, rating: Rating, language: str | None) -> tuple[str, str]:
    """They are in the active language, which is given only to tell the cached ones apart."""
    standing = f"{rating.symbol} {_capitalized(rating.label)}"
    return escape(_capitalized(skill.for_parents)), escape(standing.strip())


def _capitalized(words: Words) -> str:
    text = str(words)
    return text[:1].upper() + text[1:]


def _both(skills: list[Skill]) -> Words:
    if len(skills) < MOST_NAMED:
        return skills[0].for_parents if skills else ""
    one, other = skills
    return phrase("{one}, and to {other}", one=one.for_parents, other=other.for_parents)
