"""The skill model: log-odds of success, each with a mean and a variance.

A learner has a general level, and a level in each skill that starts near it. An answer passes by
skill with probability logistic(level + ease), or else by chance. After each answer the beliefs
are replaced by the normal ones with the exact posterior's means and variances.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

STARTING_LEVEL = 0.7
GENERAL_VARIANCE = 1.5
SKILL_VARIANCE = 1.0
# Children learn and forget, so certainty fades between lessons.
DRIFT = 0.08

_POINTS = [step / 2 for step in range(-8, 9)]
_DENSITIES = [math.exp(-point * point / 2) for point in _POINTS]
_NORMAL = [(point, each / sum(_DENSITIES)) for point, each in zip(_POINTS, _DENSITIES, strict=True)]


@dataclass
class Belief:
    mean: float
    variance: float


@dataclass
class SkillTerm:
    """Given the general level g, the skill's level is offset + slope × g, with this variance."""

    offset: float = 0
    slope: float = 1
    variance: float = SKILL_VARIANCE


@dataclass
class Learner:
    general: Belief = field(default_factory=lambda: Belief(STARTING_LEVEL, GENERAL_VARIANCE))
    skills: dict[str, SkillTerm] = field(default_factory=dict)

    def level(self, skill: str) -> Belief:
        term = self.skills.get(skill, SkillTerm())
        mean = term.offset + term.slope * self.general.mean
        return Belief(mean, term.variance + term.slope**2 * self.general.variance)

    def predict(self, skill: str, eases: Sequence[Belief], chance: float = 0) -> float:
        total = _sum_of([self.level(skill), *eases])
        return sum(weight * passes for _, weight, passes in _quadrature(total, chance))

    def learn(self, skill: str, passed: bool, eases: Sequence[Belief], chance: float = 0) -> None:
        """An ease that is not known exactly is learned too."""
        term = self.skills.setdefault(skill, SkillTerm())
        level, general = self.level(skill), self.general
        pull, shrink = _lesson_of(passed, _sum_of([level, *eases]), chance)
        shared = term.slope * general.variance
        shared_after = shared * (1 - level.variance * shrink)
        _update(general, shared, pull, shrink)
        for belief in (level, *eases):
            _update(belief, belief.variance, pull, shrink)
        term.slope = shared_after / general.variance
        term.offset = level.mean - term.slope * general.mean
        term.variance = level.variance - term.slope * shared_after

    def rest(self, skill: str) -> None:
        """Time passes between two lessons in a skill."""
        if skill in self.skills:
            self.skills[skill].variance += DRIFT


def logistic(log_odds: float) -> float:
    return 0.5 + math.tanh(log_odds / 2) / 2


def _sum_of(beliefs: Sequence[Belief]) -> Belief:
    return Belief(sum(each.mean for each in beliefs), sum(each.variance for each in beliefs))


def _quadrature(total: Belief, chance: float) -> list[tuple[float, float, float]]:
    """Distances from the mean, each with its weight and the probability of a pass there."""
    spread = math.sqrt(total.variance)
    return [
        (point * spread, weight, chance + (1 - chance) * logistic(total.mean + point * spread))
        for point, weight in _NORMAL
    ]


def _lesson_of(passed: bool, total: Belief, chance: float) -> tuple[float, float]:
    """How the answer moves the total's mean and variance, for each unit of covariance."""
    mass = first = second = 0.0
    for distance, weight, passes in _quadrature(total, chance):
        likelihood = weight * (passes if passed else 1 - passes)
        mass += likelihood
        first += likelihood * distance
        second += likelihood * distance * distance
    shift = first / mass
    variance = second / mass - shift * shift
    return shift / total.variance, (total.variance - variance) / total.variance**2


def _update(belief: Belief, covariance: float, pull: float, shrink: float) -> None:
    belief.mean += covariance * pull
    belief.variance -= covariance * covariance * shrink
