"""A student's own bests and badges. They are worked out from their play, and not stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from analytics.coach.avatars import EXTRA, HAT, Choice
from analytics.coach.progress import OwnProgress
from analytics.learning.evidence import RIGHT, WRONG, Measure, Outcome
from analytics.learning.exercises import PRACTICE, RIGHT_AND_SURE, RIGHT_BUT_UNSURE, VOTES
from analytics.learning.mystic.measures import SUMS
from classroom.models import Seat
from games.engine.api import TeamScore
from games.engine.phrases import Words, phrase


@dataclass(frozen=True)
class Deeds:
    progress: OwnProgress
    # Those in which they played, at tables that have ended.
    seats: QuerySet[Seat]

    @cached_property
    def _last_held(self) -> list[Seat]:
        return list(self.seats.filter(last_move=None))

    @property
    def wins(self) -> int:
        places = [(each.table.standings, each.number) for each in self._last_held]
        return sum(all_places.count(1) == all_places[own] == 1 for all_places, own in places)

    @property
    def best_team_codes(self) -> int:
        scores = [each.table.team_score for each in self._last_held]
        return max((TeamScore(*score).codes for score in scores if score), default=0)

    @property
    def best_sums(self) -> int:
        return max((each.right_sums for each in self._by_lesson), default=0)

    @property
    def best_guesses(self) -> int:
        return max((each.fitting_guesses + each.deductions for each in self._by_lesson), default=0)

    @property
    def best_puzzles(self) -> int:
        return max((each.puzzles_solved for each in self._by_lesson), default=0)

    @cached_property
    def _by_lesson(self) -> list[OwnProgress]:
        profile = self.progress.profile
        return [OwnProgress(replace(profile, lessons=[each])) for each in profile.lessons_in_class]

    @property
    def retries(self) -> int:
        done = self.progress.profile.student.exercises.exclude(is_right=None)
        return done.filter(details__source="retry", answer__isnull=False).count()

    def count(self, measure: Measure, outcomes: Sequence[Outcome]) -> int:
        return sum(self.progress.profile.count(measure.key, each.key) for each in outcomes)


class Badge(NamedTuple):
    title: Words
    # With a gap for the goal.
    task: Callable[[int], Words]
    goal: int
    so_far: Callable[[Deeds], int]
    prize: Choice


class Earning(NamedTuple):
    badge: Badge
    so_far: int

    @property
    def task(self) -> Words:
        return self.badge.task(self.badge.goal)

    @property
    def is_earned(self) -> bool:
        return self.so_far >= self.badge.goal


FOR_REASONING = (
    Badge(
        phrase("Clue reader"),
        lambda goal: phrase("Make {goal} guesses that fit the clues.", goal=goal),
        10,
        lambda deeds: deeds.progress.fitting_guesses + deeds.progress.deductions,
        Choice(EXTRA, 1),
    ),
    Badge(
        phrase("Detective"),
        lambda goal: phrase("Work out {goal} secrets for sure.", goal=goal),
        3,
        lambda deeds: deeds.progress.deductions,
        Choice(HAT, 3),
    ),
    Badge(
        phrase("Number wizard"),
        lambda goal: phrase("Get {goal} sums right on the first try.", goal=goal),
        100,
        lambda deeds: deeds.progress.right_sums,
        Choice(HAT, 4),
    ),
    Badge(
        phrase("Own thinker"),
        lambda goal: phrase("Give {goal} answers that work in a class game.", goal=goal),
        5,
        lambda deeds: deeds.count(VOTES, (RIGHT_AND_SURE, RIGHT_BUT_UNSURE)),
        Choice(EXTRA, 2),
    ),
    Badge(
        phrase("Master sleuth"),
        lambda goal: phrase("Work out {goal} secrets for sure.", goal=goal),
        25,
        lambda deeds: deeds.progress.deductions,
        Choice(HAT, 5),
    ),
)
# A wrong answer counts toward these as much as a right one.
FOR_STICKING_AT_IT = (
    Badge(
        phrase("Off to a start"),
        lambda goal: phrase("Try {goal} sums.", goal=goal),
        10,
        lambda deeds: deeds.count(SUMS, SUMS.outcomes),
        Choice(HAT, 1),
    ),
    Badge(
        phrase("Puzzler"),
        lambda goal: phrase("Try {goal} puzzles.", goal=goal),
        25,
        lambda deeds: deeds.count(PRACTICE, (RIGHT, WRONG)),
        Choice(HAT, 2),
    ),
    Badge(
        phrase("Second look"),
        lambda goal: phrase("Look back at your games, and try {goal} moments again.", goal=goal),
        3,
        lambda deeds: deeds.retries,
        Choice(EXTRA, 3),
    ),
    Badge(
        phrase("Keeps going"),
        lambda goal: phrase("Play in {goal} lessons. They need not be in a row.", goal=goal),
        8,
        lambda deeds: len(deeds.progress.profile.lessons_in_class),
        Choice(EXTRA, 4),
    ),
)


def earnings(badges: Sequence[Badge], deeds: Deeds) -> list[Earning]:
    return [Earning(badge, badge.so_far(deeds)) for badge in badges]
