"""From a decision in Mystic Codes to evidence."""

from analytics.learning import standards
from analytics.learning.evidence import Assessment, Decision, Evidence
from analytics.learning.mystic import measures, mistakes, skills, sums
from games.engine.mystic.cards import numbers_in
from games.engine.mystic.codes import CODE_LENGTH, codes_left_after
from games.engine.mystic.view import View
from games.engine.phrases import phrase

GOOD_QUESTION = phrase(
    "Not marked down: it could not be the code, but no code that could was a better question."
)


def assess(decision: Decision[View]) -> Assessment:
    assessment = _guess(decision) if decision.verdict.kind == "guess" else _turn(decision)
    assessment.evidence |= measures.counted(decision.verdict)
    return assessment


def _turn(decision: Decision[View]) -> Assessment:
    facts = decision.verdict.facts
    assessment = Assessment(_noticing(decision))
    if decision.verdict.kind == "play":
        return assessment
    is_sum = len(facts["cards"]) > 1
    # Matching a card with its twin says nothing of whether the sums are going well.
    if is_sum or not facts["correct"]:
        assessment.strand, assessment.is_slip = "sums", not facts["correct"]
    if is_sum and facts["try"] == 1:
        made = sums.Sum.of(tuple(facts["cards"]), facts["target"])
        assessment.evidence |= _arithmetic(made, decision.view)
        # Under 1, so that any real deduction comes first.
        assessment.merit = 1 - 1 / (1 + made.difficulty) if facts["correct"] else 0
    return assessment


def _noticing(decision: Decision[View]) -> Evidence:
    """A wrong sum says nothing of this: the student may have been looking at the right cards."""
    facts = decision.verdict.facts
    had_short_sum = 1 < facts["shortest"] <= measures.SHORT_MATCH_CARDS
    if not had_short_sum or decision.view.tries_used or facts.get("correct") is False:
        return {}
    return skills.NOTICING.test(passed=decision.verdict.kind == "match")


def _arithmetic(made: sums.Sum, view: View) -> Evidence:
    passed = made.total == made.target
    chance = sums.chance_of_hitting(made, numbers_in(view.hand))
    evidence = skills.ARITHMETIC.test(passed=passed, chance=chance, steps=made.difficulty)
    for skill in sums.skills_tested(made):
        fewest_steps = 2 if skill == skills.MORE_ADDENDS else 1
        evidence |= skill.test(passed=passed, chance=chance, steps=len(made.steps) - fewest_steps)
    evidence |= standards.exercised(*sums.standards_exercised(made), passed=passed)
    return evidence | mistakes.patterns_in(made)


def _guess(decision: Decision[View]) -> Assessment:
    fitting = decision.verdict.working
    passed = decision.verdict.facts["consistent"]
    if not passed and not decision.is_private:
        left = codes_left_after(tuple(decision.move["colors"]), fitting)
        if all(left <= codes_left_after(code, fitting) for code in fitting):
            return Assessment(note=GOOD_QUESTION)
    chance = len(fitting) / len(decision.view.palette) ** CODE_LENGTH
    evidence = skills.CODES.test(passed=passed, chance=chance)
    if evidence:
        evidence |= standards.exercised(standards.PERSEVERING, passed=passed)
    merit = 2 if passed and len(fitting) == 1 else 0
    return Assessment(evidence, "guesses", is_slip=not passed, merit=merit)
