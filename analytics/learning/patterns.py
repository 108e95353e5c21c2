"""Recurring errors, each tested against how often careless slips would look like it."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.learning.evidence import Evidence, Finding, Outcome, Topic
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
FEWEST_SHOWN = 3
# For each pattern, so that all of them together flag under 1 careless student in 20.
SIGNIFICANCE = 0.005


@dataclass(frozen=True, kw_only=True, eq=False)
class Pattern(Topic):
    outcomes: tuple[Outcome, ...] = (SHOWN, OTHER_SLIP, CLEAR)
    # The skill whose practice addresses it.
    skill: Skill
    question: Words
    # Completes "A common mix-up: …".
    for_parents: Words

    @property
    def at_home(self) -> Words:
        return self.skill.at_home

    def chance_to_show(self, *, is_slip: bool, fits: bool, by_accident: float) -> Evidence:
        if not is_slip:
            return {self.key: Finding(CLEAR.key)}
        return {self.key: Finding(SHOWN.key if fits else OTHER_SLIP.key, round(by_accident, 4))}


def is_worth_checking(chances: Sequence[Finding]) -> bool:
    """`chances` are the pattern's latest, oldest first."""
    slips = [each for each in chances if each.outcome != CLEAR.key]
    shown = sum(each.outcome == SHOWN.key for each in slips)
    if shown < FEWEST_SHOWN or _clear_since_shown(chances) >= LAPSE:
        return False
    return _odds_of_at_least(shown, [each.chance for each in slips]) <= SIGNIFICANCE


def is_suspected(chances: Sequence[Finding]) -> bool:
    """Whether practice should give it more chances to show."""
    has_shown = any(each.outcome == SHOWN.key for each in chances)
    return has_shown and (_clear_since_shown(chances) < DOUBT or is_worth_checking(chances))


def _clear_since_shown(chances: Sequence[Finding]) -> int:
    last = max(index for index, each in enumerate(chances) if each.outcome == SHOWN.key)
    return sum(each.outcome == CLEAR.key for each in chances[last:])


def _odds_of_at_least(count: int, probabilities: Sequence[float]) -> float:
    # exactly[n] is the probability that n of the events so far happened.
    exactly = [1.0]
    for probability in probabilities:
        pairs = zip([*exactly, 0.0], [0.0, *exactly], strict=True)
        exactly = [same * (1 - probability) + fewer * probability for same, fewer in pairs]
    return sum(exactly[count:])
