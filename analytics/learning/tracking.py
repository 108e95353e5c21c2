"""Following one student from lesson to lesson."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from analytics.learning.catalog import PATTERNS, SKILLS
from analytics.learning.evidence import Evidence, Finding
from analytics.learning.model import Belief, Learner, SkillTerm
from analytics.learning.patterns import SHOWN, WINDOW, is_worth_checking
from analytics.learning.skills import Skill
from games.engine.api import JsonObject

# How much each step of difficulty lowers the log-odds of a right answer. It is an assumption.
EASE_A_STEP = -0.3


@dataclass
class LessonResult:
    """All of it is plain JSON."""

    # In this lesson, by indicator: the number of each outcome.
    counts: dict[str, dict[str, int]]
    # In this lesson, by skill: the sums of its findings' chances and steps.
    loads: dict[str, list[float]]
    # After this lesson, by skill: the fields of its level.
    levels: dict[str, list[float]]
    # After this lesson, the patterns to check: how often each showed, and in how many chances.
    patterns: dict[str, list[int]]


@dataclass
class Tracker:
    learners: dict[str, Learner] = field(default_factory=dict)
    weights: dict[str, float] = field(default_factory=dict)
    chances: dict[str, list[Finding]] = field(default_factory=dict)

    @classmethod
    def from_json(cls, saved: JsonObject) -> "Tracker":
        learners = {
            family: Learner(
                Belief(*general), {key: SkillTerm(*term) for key, term in terms.items()}
            )
            for family, (general, terms) in saved["learners"].items()
        }
        chances = {
            key: [Finding(*each) for each in found] for key, found in saved["chances"].items()
        }
        return cls(learners, dict(saved["weights"]), chances)

    def as_json(self) -> JsonObject:
        learners = {
            family: (
                _fields(each.general),
                {key: _fields(term) for key, term in each.skills.items()},
            )
            for family, each in self.learners.items()
        }
        chances = {key: list(found) for key, found in self.chances.items()}
        return {"learners": learners, "weights": dict(self.weights), "chances": chances}

    def take_lesson(
        self, decisions: Iterable[Evidence], so_far: LessonResult | None = None
    ) -> LessonResult:
        """With `so_far`, these are more decisions of the lesson that was taken last."""
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        loads: dict[str, list[float]] = {}
        if so_far is not None:
            counts |= {key: Counter(each) for key, each in so_far.counts.items()}
            loads |= so_far.loads
        for evidence in decisions:
            # Sorted, since a database need not keep the order of a JSON object.
            for key, finding in sorted(evidence.items()):
                counts[key][finding.outcome] += 1
                if key in PATTERNS:
                    self.chances[key] = [*self.chances.get(key, []), finding][-WINDOW:]
                if key in SKILLS:
                    self._learn(SKILLS[key], finding, is_first_today=key not in loads)
                    luck, steps = loads.get(key, [0, 0])
                    loads[key] = [round(luck + finding.chance, 4), steps + finding.steps]
        plain_counts = {key: dict(each) for key, each in counts.items()}
        return LessonResult(plain_counts, loads, self._levels(), self._patterns())

    def _learner(self, skill: Skill) -> Learner:
        return self.learners.setdefault(skill.family or skill.key, Learner())

    def _learn(self, skill: Skill, finding: Finding, *, is_first_today: bool) -> None:
        learner = self._learner(skill)
        if is_first_today:
            learner.rest(skill.key)
        passed = finding.outcome == skill.outcomes[0].key
        learner.learn(skill.key, passed, [Belief(EASE_A_STEP * finding.steps, 0)], finding.chance)
        self.weights[skill.key] = self.weights.get(skill.key, 0) + 1 - finding.chance

    def _levels(self) -> dict[str, list[float]]:
        levels = {}
        for key, weight in self.weights.items():
            level = self._learner(SKILLS[key]).level(key)
            levels[key] = [round(each, 4) for each in (level.mean, level.variance, weight)]
        return levels

    def _patterns(self) -> dict[str, list[int]]:
        return {
            key: [sum(each.outcome == SHOWN.key for each in chances), len(chances)]
            for key, chances in self.chances.items()
            if is_worth_checking(chances)
        }


def _fields(belief: Belief | SkillTerm) -> list[float]:
    return list(vars(belief).values())
