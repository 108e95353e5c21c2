"""Plain counts: a class session's measures, and the standards that were exercised."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from analytics.learning import exercises
from analytics.learning.catalog import SUBJECTS
from analytics.learning.evidence import Indicator, Measure, Outcome
from analytics.learning.standards import STANDARDS
from analytics.reports.profiles import Profile
from analytics.reports.scopes import Scope
from games.engine.catalog import GAMES


@dataclass(frozen=True)
class Tally:
    indicator: Indicator
    counts: dict[Outcome, int]
    url: str

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def percent(self) -> int | None:
        if (
            not isinstance(self.indicator, Measure)
            or self.indicator.accuracy_of is None
            or not self.total
        ):
            return None
        good = self.counts[self.indicator.accuracy_of]
        rounded = (200 * good + self.total) // (2 * self.total)
        # Rounding must not hide the one wrong answer, or the one right one.
        return min(max(rounded, 1), 99) if 0 < good < self.total else rounded


@dataclass(frozen=True)
class Counts:
    key: str
    title: str
    whole_class: list[Tally]
    rows: list[tuple[Profile, list[Tally]]]


def tally(indicator: Indicator, scope: Scope, profiles: Sequence[Profile]) -> Tally:
    counts = {
        outcome: sum(each.count(indicator.key, outcome.key) for each in profiles)
        for outcome in indicator.outcomes
    }
    return Tally(indicator, counts, f"{scope.moves_url}topic={indicator.key}")


def game_counts(game: str, scope: Scope, profiles: Sequence[Profile]) -> Counts:
    return _counts(game, GAMES[game].title, SUBJECTS[game].measures, scope, profiles)


def exercises_in(scope: Scope, profiles: Sequence[Profile]) -> list[Tally]:
    """Empty under a game filter, since summaries do not count exercises by game."""
    return _that_occur(exercises.MEASURES, scope, profiles)


def exercise_counts(scope: Scope, profiles: Sequence[Profile]) -> list[Counts]:
    """One table, or none if there were no exercises."""
    used = [each.indicator for each in exercises_in(scope, profiles)]
    return [_counts("exercises", _("Beside the games"), used, scope, profiles)] if used else []


def _counts(
    key: str, title: str, measures: Sequence[Indicator], scope: Scope, profiles: Sequence[Profile]
) -> Counts:
    rows = [
        (each, [tally(indicator, each.scope, [each]) for indicator in measures])
        for each in profiles
    ]
    return Counts(key, title, [tally(indicator, scope, profiles) for indicator in measures], rows)


def standards_in(scope: Scope, profiles: Sequence[Profile]) -> list[Tally]:
    """Empty under a game filter, since summaries do not count standards by game."""
    return _that_occur(STANDARDS, scope, profiles)


def _that_occur(
    indicators: Sequence[Indicator], scope: Scope, profiles: Sequence[Profile]
) -> list[Tally]:
    if scope.game:
        return []
    return [each for indicator in indicators if (each := tally(indicator, scope, profiles)).total]
