"""Recurring errors, each tested against how often careless slips would look like it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from statistics import fmean

from analytics.learning.evidence import Evidence, Finding, Indicator, Outcome
from analytics.learning.skills import Skill
from games.engine.phrases import Words, phrase

SHOWN = Outcome("shown", phrase("fits"), "bad")
OTHER_SLIP = Outcome("other", phrase("another slip"), "neutral")
CLEAR = Outcome("clear", phrase("no slip"), "good")

# Only a pattern's latest chances count.
WINDOW = 40
# So many successes in a row, and the pattern has lapsed.
LAPSE = 10
# One that is not yet worth checking is tested in practice until so many.
DOUBT = 5
# The share of their slips that fit, for children who have the error: some make few others.
SHARES_THAT_FIT = (0.5, 0.9)
# How many times likelier the slips must be with the error than without. No one answer is enough.
LEAST_ODDS = 100


@dataclass(frozen=True, kw_only=True, eq=False)
class Pattern(Indicator):
    outcomes: tuple[Outcome, ...] = (SHOWN, OTHER_SLIP, CLEAR)
    # The skill whose practice addresses it.
    skill: Skill
    question: Words
    # Completes "A common mix-up: …".
    for_parents: Words
    # A way to teach it in two minutes.
    teaching: Words

    @property
    def at_home(self) -> Words:
        return self.skill.at_home

    @property
    def is_math(self) -> bool:
        return self.skill.is_math

    def chance_to_show(self, *, is_slip: bool, fits: bool, by_accident: float) -> Evidence:
        if not is_slip:
            return {self.key: Finding(CLEAR.key)}
        return {
            self.key: Finding(
                SHOWN.key if fits else OTHER_SLIP.key, max(round(by_accident, 4), 0.0001)
            )
        }


def is_worth_checking(chances: Sequence[Finding]) -> bool:
    """`chances` are the pattern's latest, oldest first."""
    if not any(each.outcome == SHOWN.key for each in chances):
        return False
    return _clear_since_shown(chances) < LAPSE and odds_of_error(chances) >= LEAST_ODDS


def odds_of_error(chances: Sequence[Finding]) -> float:
    """Each slip weighs by its own chance of fitting by accident."""
    slips = [each for each in chances if each.outcome != CLEAR.key]
    return fmean(prod(_odds(each, share) for each in slips) for share in SHARES_THAT_FIT)


def _odds(slip: Finding, share: float) -> float:
    """The error makes this share of the slips, and the rest are as careless as anyone's."""
    return share / slip.chance + 1 - share if slip.outcome == SHOWN.key else 1 - share


def is_suspected(chances: Sequence[Finding]) -> bool:
    """Whether practice should give it more chances to show."""
    has_shown = any(each.outcome == SHOWN.key for each in chances)
    return has_shown and (_clear_since_shown(chances) < DOUBT or is_worth_checking(chances))


def _clear_since_shown(chances: Sequence[Finding]) -> int:
    last = max(index for index, each in enumerate(chances) if each.outcome == SHOWN.key)
    return sum(each.outcome == CLEAR.key for each in chances[last:])
